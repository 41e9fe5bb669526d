"""Reads records from the rows of a table, whichever kind of file held it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from kg.loader.errors import UnreadableError
from kg.loader.records import Problem, Record
from kg.loader.sources.fields import field_of, to_record

HEADER_ROWS = 30  # how far down the header may be
WEB_OF_SCIENCE_TAGS = {
    "kind": "DT PT",
    "title": "TI",
    "authors": "AF AU CA",
    "year": "PY EA",
    "venue": "SO",
    "volume": "VL",
    "issue": "IS",
    "first_page": "BP",
    "last_page": "EP",
    "doi": "DI",
    "pmid": "PM",
    "abstract": "AB",
    "keywords": "DE",
    "keywords_plus": "ID",
    "references": "CR",
}
_PREFIX = re.compile(r"\b(?:Ma?c|D[aei]|La|Van|Fitz)$")


def header_score(cells: Sequence[str]) -> int:
    """How many fields a row names, or 0 if it cannot be the header."""
    fields = {field_of(name) for name in _columns(cells).values()}
    return len(fields) if fields & {"title", "abstract", "text"} else 0


def no_header(first_row: Sequence[str]) -> UnreadableError:
    """The error for a table in which no row can be the header."""
    found = ", ".join(filter(None, first_row))
    return UnreadableError(f"no column is headed Title, Abstract or Text; the first row has {found[:120]!r}")


def records(
    header: Sequence[str], rows: Iterable[tuple[int, Sequence[str]] | Problem], path: Path
) -> Iterator[Record | Problem]:
    """The records of the numbered `rows` below `header`."""
    columns = _columns(header)
    for row in rows:
        if isinstance(row, Problem):
            yield row
            continue
        line, cells = row
        if cells == header or not any(map(str.strip, cells)):
            continue
        if any(map(str.strip, cells[len(header) :])):
            cause = f"the row has {len(cells)} cells and the header {len(header)}; quote cells that hold the separator"
            yield Problem(cause, line)
            continue
        named = {name: cells[index] for index, name in columns.items() if index < len(cells) and cells[index]}
        if "item title" in named and "authors" in named:
            named["authors"] = _separated(named["authors"])
        yield to_record(named, line, path)


def _columns(header: Sequence[str]) -> dict[int, str]:
    """The name of each useful column by position. Of two with one name, the better comes last."""
    names = [cell.strip().lower() for cell in header]
    if "ti" in names:
        tags = [(tag, field) for field, tags in WEB_OF_SCIENCE_TAGS.items() for tag in tags.lower().split()]
        return {names.index(tag): field for tag, field in reversed(tags) if tag in names}
    return {index: name for index, name in reversed(list(enumerate(names))) if field_of(name)}


def _separated(authors: str) -> str:
    """Springer puts nothing between authors, as in `Ann McCoyBo Li`."""
    if re.search("[,;]", authors):
        return authors
    people = [""]
    for letter in authors:
        person = people[-1]
        if letter.isupper() and person[-1:].islower() and " " in person and not _PREFIX.search(person):
            people.append("")
        people[-1] += letter
    return "; ".join(people)
