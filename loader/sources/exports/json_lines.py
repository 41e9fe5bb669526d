"""JSON Lines: an object on each line, in UTF-8. The file is streamed."""

import codecs
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from kg.loader.errors import UnreadableError
from kg.loader.records import Problem, Record
from kg.loader.sources.fields import to_record


def read(path: Path) -> Iterator[Record | Problem]:
    with path.open("rb", buffering=1 << 20) as file:
        if b"\0" in file.read(8):
            raise UnreadableError("JSON Lines must be UTF-8, and this file is not; save it as UTF-8")
        file.seek(0)
        for number, line in enumerate(file, 1):
            if line.removeprefix(codecs.BOM_UTF8).isspace():
                continue
            try:
                yield from_json(_decode(line), number, path)
            except UnicodeDecodeError:
                yield Problem("the line is not UTF-8; save the file as UTF-8", number)
            except json.JSONDecodeError as error:
                yield Problem(f"the line is not valid JSON: {error.msg} (column {error.colno})", number)
            except (ValueError, RecursionError):
                yield Problem("the line has a number too long, or lists nested too deeply", number)


def from_json(value: Any, line: int, source: Path) -> Record | Problem:
    """The record of one decoded JSON value."""
    if not isinstance(value, dict):
        return Problem("a record must be a JSON object, in braces", line)
    return to_record(value, line, source)


def _decode(line: bytes) -> Any:
    try:
        return msgspec.json.decode(line)
    except msgspec.DecodeError:
        # Slower, but it takes what Python itself writes (NaN, lone surrogates) and a byte-order mark.
        return json.loads(line, strict=False)
