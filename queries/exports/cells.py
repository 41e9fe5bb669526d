"""Values as text that stays text: no terminal escape or spreadsheet formula gets through."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

# Control characters but the line break, overrides of the writing direction, and lone surrogates.
UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# Text that has an apostrophe there already gets another, so that `kg load` can take one off.
_FORMULA = re.compile(r"'*\s*[=+@-]")


class Guarded(str):
    """Text that gets a leading apostrophe in any case."""


def printable(text: str) -> str:
    return text if text.isprintable() else UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def as_text(value: Any) -> str:
    if isinstance(value, list) and not any(isinstance(item, list | dict) for item in value):
        return "; ".join(map(as_text, value))
    if isinstance(value, list | dict | bool):
        return json.dumps(value, ensure_ascii=False)
    return "" if value is None else str(value)


def csv_text(rows: Iterable[Mapping[str, Any]]) -> str:
    """The first row's keys are the header."""
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    for number, row in enumerate(rows):
        if not number:
            writer.writerow(map(_cell, row))
        writer.writerow(map(_cell, row.values()))
    return text.getvalue()


def _cell(value: Any) -> str:
    if value is None or value == "":
        return ""
    text = printable(value if isinstance(value, str) else as_text(value))
    is_formula = not isinstance(value, int | float) and _FORMULA.match(text)
    return f"'{text}" if is_formula or isinstance(value, Guarded) else text
