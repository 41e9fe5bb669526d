"""Turns decoded JSON into records, whichever kind of file held it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kg.loader.records import Problem, Record
from kg.loader.sources.exports.json_formats import FORMATS, WRAPPERS
from kg.loader.sources.exports.paths import Picker
from kg.loader.sources.field_names import field_of
from kg.loader.sources.fields import ZOTERO_EXTRAS, to_record

_PICKERS = {key: Picker(form.fields) for form in FORMATS for key in form.sign.split()}
_WRAPPED = Picker({"records": WRAPPERS})


def records(value: Any, line: int, source: Path) -> Iterator[Record | Problem]:
    """The record that a value is, or those that it holds, as the answer of an API does."""
    for item in _unwrapped(value):
        for paper in _unwrapped(item):
            if not isinstance(paper, dict):
                yield Problem("a record must be a JSON object, in braces", line)
            elif paper.get("itemType") not in ZOTERO_EXTRAS:
                yield _record(paper, line, source)


def _unwrapped(value: Any) -> list[Any]:
    inner = _WRAPPED(value).get("records", []) if isinstance(value, dict) else []
    if not any(isinstance(item, dict) for item in inner):
        return [value]
    # A list of papers may have a title too, and a paper its own `results` or `data`.
    fields = set(map(field_of, value))
    return [value] if "title" in fields and fields & {"authors", "abstract", "text"} else inner


def _record(paper: dict[str, Any], line: int, source: Path) -> Record:
    if pick := next((_PICKERS[key] for key in paper if key in _PICKERS), None):
        picked = pick(paper)
        paper = paper | picked
        if "times_cited" in picked:  # a list would be that of the citing papers
            paper["times_cited"] = picked["times_cited"][0]
    record = to_record(paper, line, source)
    if "zotero.org/" in record.id:
        record.id = ""  # an address in the user's account, which nobody would type
    return record
