"""Questions to the embedded engine."""

import re
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import kuzu

from kg.loader.errors import DamagedError, KgError
from kg.loader.graph import values
from kg.loader.graph.cypher_tokens import UserCypher, parameter_name, tokens
from kg.loader.graph.embedded.database import open_to_read
from kg.loader.graph.embedded.refusal import refusal
from kg.loader.graph.schema import PAPER
from kg.loader.library.tags import Tags

INTERNAL = {"_id", "_label", "_src", "_dst"}
PLAIN_TYPES = {"STRING", "STRING[]", "INT64", "INT64[]"}
SIGNS_OF_DAMAGE = ("IO exception", "Storage exception")
_AMONG_IDS = re.compile(r"(?://.*\n)*(?P<match>MATCH .*:PaperDetails\) WHERE \w+\.id) IN \$(?P<name>\w+)(?=\nRETURN)")
_LONG_LIST = 200


class EmbeddedGraph:
    where = "embedded"

    def __init__(self, file: Path, tags: Callable[[], Tags] = Tags) -> None:
        """The file holds the sources' keywords, and `tags` gives what the user has made of them by now."""
        self._tags = tags
        self._damaged = f"The graph in {file} is missing or damaged. Run `kg load` to rebuild it."
        # Kuzu spreads one query over all cores itself, and closing it under a query would crash.
        self._lock = threading.Lock()
        try:
            if not file.stat().st_size:
                raise DamagedError(self._damaged)
            self._database = open_to_read(file)
        except (OSError, RuntimeError, IndexError, MemoryError, ValueError) as error:
            raise DamagedError(self._damaged) from error
        self._connection = kuzu.Connection(self._database)

    def rows(self, text: str, parameters: Mapping[str, object] | None = None) -> list[dict[str, Any]]:
        if isinstance(text, UserCypher):
            from kg.loader.graph.embedded.interpreter.statement import answer

            return answer(text, parameters or {}, self._read, self._tags())
        names, kinds, rows = self._execute(*_bind(*_with_join(text, parameters or {})), KgError)
        for at in (at for at, kind in enumerate(kinds) if kind not in PLAIN_TYPES):
            for row in rows:
                row[at] = values.plain(row[at], self._tagged_element)
        found = [dict(zip(names, row, strict=True)) for row in rows]
        if "tags" in names:
            tags = self._tags()
            for row in found:
                row["tags"] = tags.of(row["id"], row["tags"])
        return found

    def _tagged_element(self, value: Any) -> Any:
        if isinstance(value, dict) and value.get("_label") == PAPER.label:
            tags = self._tags().of(value["id"], value["tags"])
            value = value | {"tags": tags, "folded_tags": [tag.casefold() for tag in tags]}
        return _element(value)

    def close(self) -> None:
        with self._lock:
            self._connection.close()
            self._database.close()

    def _read(self, text: str, parameters: dict[str, object]) -> list[list[Any]]:
        return self._execute(text, parameters, refusal)[2]

    def _execute(
        self, text: str, parameters: dict[str, object], failure: Callable[[str], KgError]
    ) -> tuple[list[str], list[str], list[Any]]:
        """The names and types of the columns, and the rows."""
        try:
            with self._lock:
                result = self._connection.execute(text, parameters)
                if isinstance(result, list):
                    raise KgError("Give one statement at a time.")
                with result:
                    return result.get_column_names(), result.get_column_data_types(), result.get_all()
        except (RuntimeError, IndexError, TypeError, ValueError) as error:
            if str(error).startswith(SIGNS_OF_DAMAGE):
                raise DamagedError(self._damaged) from error
            raise failure(values.one_line(error)) from error


def _with_join(text: str, parameters: Mapping[str, object]) -> tuple[str, Mapping[str, object]]:
    """Kuzu searches an `IN` list item by item for every node. A long list of ids is joined instead.

    Only where each id gives one row: along other edges, the join reads them all and runs out of memory.
    """
    if found := _AMONG_IDS.match(text):
        ids = parameters.get(found["name"])
        if isinstance(ids, list) and len(ids) > _LONG_LIST:
            joined = f"UNWIND $each_id AS each_id {found['match']} = each_id{text[found.end() :]}"
            return joined, {**parameters, "each_id": list(dict.fromkeys(ids))}
    return text, parameters


def _bind(text: str, parameters: Mapping[str, object]) -> tuple[str, dict[str, object]]:
    """The text and parameters as Kuzu takes them: it refuses unused ones, and ends comments its own way."""
    pieces, used, before = [], {}, ""
    for token in tokens(text):
        if token.kind == "blank":
            pieces.append(" ")
            continue
        literal = None
        if token.kind == "parameter":
            if (name := parameter_name(token)) not in parameters:
                raise KgError(f"Expected parameter(s): {name}")
            if (literal := _literal(parameters[name], is_list=before == "IN")) is None:
                used[name] = parameters[name]
        pieces.append(literal or token.text)
        before = token.text.upper()
    return "".join(pieces).strip(), used


def _literal(value: object, is_list: bool) -> str | None:
    """The literal for a value whose type Kuzu would guess wrongly in a parameter, and crash on. Else None."""
    if value is None:
        return "CAST(NULL AS STRING[])" if is_list else "NULL"
    if type(value) is int:
        return str(value) if value >= 0 else f"({value})"
    return "CAST([] AS STRING[])" if value in ([], ()) else None


def _element(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    if value.keys() == {"_nodes", "_rels"}:
        # A relationship of variable length has only its inner nodes, and is a list in Neo4j.
        is_path = len(value["_nodes"]) > len(value["_rels"])
        return values.path(value["_nodes"], value["_rels"]) if is_path else value["_rels"]
    if "_label" not in value or "_id" not in value:
        return value
    properties = {name: item for name, item in value.items() if item is not None and name not in INTERNAL}
    return (values.relationship if "_src" in value else values.node)(value["_label"], properties)
