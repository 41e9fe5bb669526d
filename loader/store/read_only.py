"""Refuses Cypher that could change a graph or reach a file."""

from kg.loader.errors import UsageError
from kg.loader.store.cypher import tokens

FORBIDDEN = {"CREATE", "MERGE", "SET", "DELETE", "REMOVE", "DROP", "COPY", "LOAD", "EXPORT", "IMPORT", "CALL"}


def check_read_only(text: str) -> None:
    for token in tokens(text):
        if token.kind == "word" and token.text.upper() in FORBIDDEN | {"ATTACH", "INSTALL"}:
            raise UsageError(f"Only reading is allowed here, so {token.text.upper()} is not.")
