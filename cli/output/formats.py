"""Answers as tables, JSON or CSV on standard output, and messages on standard error.

Whatever a title holds stays text: no terminal escape or spreadsheet formula gets through.
"""

import json
import shutil
import sys
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

import typer

from kg.queries.exports.cells import UNPRINTABLE, csv_text
from kg.queries.exports.cells import as_text as as_text
from kg.queries.exports.cells import printable as printable

Rows = Sequence[Mapping[str, Any]]
_NARROWEST = 12


def tell(message: str) -> None:
    typer.echo(printable(message), err=True)


def say(text: str = "", *, bold: bool = False, dim: bool = False) -> None:
    text = printable(text)
    typer.echo(typer.style(text, bold=bold, dim=dim) if bold or dim else text)


def screen_width() -> int | None:
    """The terminal's width, or None when the output goes to a file or pipe, where nothing should be cut or wrapped."""
    return max(40, shutil.get_terminal_size().columns) if sys.stdout.isatty() else None


def print_json(value: object) -> None:
    text = json.dumps(value, ensure_ascii=False, indent=2 if sys.stdout.isatty() else None)
    typer.echo(UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text))


def print_text(text: str) -> None:
    """Text that ends in a line break, or is empty."""
    sys.stdout.write("\n".join(map(printable, text.split("\n"))))


def print_csv(rows: Rows) -> None:
    sys.stdout.write(csv_text(rows))


def _width(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in text)


def _fitted(text: str, width: int, to_the_right: bool) -> str:
    if _width(text) > width:
        text = text[: width - 1]
        while _width(text) >= width:
            text = text[:-1]
        text += "…"
    padding = " " * (width - _width(text))
    return padding + text if to_the_right else text + padding


def _column(values: list[Any]) -> list[str]:
    texts = [printable(" ".join(as_text(value).split())) for value in values]
    if not all(
        isinstance(value, float) and text[-1].isdigit() and "e" not in text
        for value, text in zip(values, texts, strict=True)
    ):
        return texts
    decimals = max(len(text.partition(".")[2]) for text in texts)
    return [text.ljust(text.index(".") + 1 + decimals, "0") for text in texts]


def print_table(rows: Rows, columns: Sequence[str] | None = None) -> None:
    """A plain table. Rich takes longer to import than a question takes, and seconds for a long list."""
    if not rows:
        return
    names = list(columns or rows[0])
    lines = list(zip(*([name, *_column([row[name] for row in rows])] for name in names), strict=True))
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    is_number = [all(type(row[name]) in (int, float, type(None)) for row in rows) for name in names]
    # Ids are never cut, since they are there to be copied.
    cuttable = [at for at, name in enumerate(names) if name != "id"]
    excess = sum(widths) + 2 * len(widths) - 1 - (screen_width() or sys.maxsize)
    while excess > 0 and cuttable and widths[widest := max(cuttable, key=widths.__getitem__)] > _NARROWEST:
        widths[widest] -= 1
        excess -= 1
    header, *body = ("  ".join(map(_fitted, line, widths, is_number)).rstrip() for line in lines)
    say(header, dim=True)
    say("\n".join(body))


def print_rows(rows: Rows, format: str, columns: Sequence[str] | None = None) -> None:
    """A table may show only some `columns`; JSON and CSV have them all."""
    if format == "json":
        print_json(rows)
    elif format == "csv":
        print_csv(rows)
    elif rows:
        print_table(rows, columns)
    else:
        tell("Nothing matches.")


def print_object(fields: Mapping[str, Any], format: str) -> None:
    if format == "json":
        print_json(fields)
    elif format == "csv":
        print_csv([fields])
    else:
        shown = {name.replace("_", " "): text for name, value in fields.items() if (text := as_text(value))}
        width = max(map(len, shown), default=0)
        for name, text in shown.items():
            say(f"{name:<{width}}  {text}")
