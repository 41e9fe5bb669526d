"""Reads records from the rows of a table, whichever kind of file held it."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from kg.loader.records import Problem, Record
from kg.loader.sources import screening_marks
from kg.loader.sources.exports import headers
from kg.loader.sources.exports.spreadsheet_damage import REPAIRS, restored
from kg.loader.sources.field_names import field_of
from kg.loader.sources.fields import ZOTERO_EXTRAS, to_record
from kg.loader.text.names import has_foreign_separator

Row = tuple[int, Sequence[str]]  # with its line
# A column that only Zotero, Scopus or Web of Science has. They put family names first.
_INVERTING_EXPORTS = ("abstract note", "author full names", "tags 2")
_INVERTED = re.compile(r"[^\s,]+, \w")
_TWO_PARTS = re.compile(r"(?!.* (?:and|&) )[^,;.|\n]+,[^,;.|\n]+")
_YEAR = re.compile(r"(?:19|20)\d\d")
# `Source` heads the journal in some tables, and in others the place where the record was found.
_DATABASE = re.compile(
    r"(?i)http.*|(?:pubmed|medline|embase|scopus|web of science|wos|cinahl|psycinfo|cochrane|central|eric|ovid|ebsco"
    r"|proquest|crossref|openalex|dimensions|lens|dblp|ieee(?: xplore)?|acm|(?:google |semantic )?scholar|[ ,;/])+"
)
_GUARDED_FORMULA = re.compile(r"'+\s*[=+@-]")
_PREFIX = re.compile(r"\b(?:Ma?c|D[aei]|La|Van|Fitz)$")


def sheet_records(sheets: list[list[list[str]]], path: Path) -> Iterator[Record | Problem]:
    """The records of every sheet that has a header."""
    tops = [(max(rows[: headers.ROWS], key=headers.rank), rows) for rows in sheets if rows]
    for header, rows in [top for top in tops if headers.is_usable(top[0])] or tops[:1]:
        start = rows.index(header)
        yield from records(header, enumerate(rows[start:], start + 1), path)


def records(header: Sequence[str], rows: Iterable[Row | Problem], path: Path) -> Iterator[Record | Problem]:
    """The records of the numbered `rows`, which start with `header`."""
    columns = headers.columns(header)
    funding = [index for index, name in enumerate(header) if name.lower().startswith("funding text")]
    years = [index for index, name in columns.items() if field_of(name) == "year"]
    fragile = sorted({name for name in columns.values() if field_of(name) in REPAIRS})
    named_rows: dict[int, dict[str, Any]] = {}
    labels = screening_marks.LabelColumn(header)
    for row in rows:
        if isinstance(row, Problem):
            yield row
            continue
        line, cells = row
        if funding:  # Scopus writes more of these cells than its header names
            extra = max(_width(cells) - _width(header), 0)
            cells = [*cells[: funding[-1]], *cells[funding[-1] + extra :]]
        if _width(cells) > len(header) or (len(cells) != len(header) and _is_shifted(cells, years)):
            counts = f"the row has {len(cells)} cells and the header {len(header)}"
            yield Problem(f"{counts}; put quotes around a cell that holds the separator", line)
        elif cells != header and _width(cells):
            named_rows[line] = {name: cells[i] for i, name in columns.items() if i < len(cells) and cells[i]}
            yield from _repair(named_rows[line], fragile, line)
            labels.add(line, cells)
    for named in named_rows.values():
        if _DATABASE.fullmatch(named.get(headers.SOURCE, "")):
            del named[headers.SOURCE]
    for name in {name for name in columns.values() if field_of(name) in ("authors", "some_authors", "editors")}:
        _settle_authors([named for named in named_rows.values() if name in named], name, columns.values())
    decisions = labels.decisions()
    for line, named in named_rows.items():
        if named.get("item type") not in ZOTERO_EXTRAS:
            record = to_record(named, line, path)
            if line in decisions:
                screening_marks.decide(record, decisions[line])
            yield record


def _is_shifted(cells: Sequence[str], years: list[int]) -> bool:
    """Whether the year is in a cell beside its own. Empty cells at a row's end hide a shift from the count."""
    return any(
        not any(map(_YEAR.search, cells[at : at + 1])) and any(map(_YEAR.fullmatch, cells[max(at - 2, 0) : at + 3]))
        for at in years[:1]
    )


def _repair(row: dict[str, Any], columns: list[str], line: int) -> Iterator[Problem]:
    """Restores the cells that a spreadsheet changed. One that is beyond repair is named and left out."""
    for column, cell in row.items():
        if cell[0] == "'" and column not in columns and _GUARDED_FORMULA.match(cell):
            row[column] = cell[1:]
    for column in columns:
        if cell := row.get(column, "").strip():
            row[column] = restored(field_of(column), cell)
            if row[column] is None:
                cause = f"the cell {cell!r} under {column!r}, which a spreadsheet took for a number or date"
                yield Problem(f"{cause}; format that column as text and type it again (the paper is read)", line)


def _width(cells: Sequence[str]) -> int:
    """The number of cells up to the last that holds something."""
    return next((index + 1 for index in reversed(range(len(cells))) if cells[index].strip()), 0)


def _settle_authors(rows: list[dict[str, Any]], column: str, columns: Collection[str]) -> None:
    """Decide whether `Ruiz Soto, Ana Maria` is one person or two, by the kind of export or by the other rows."""
    is_inverted = any(name in columns for name in _INVERTING_EXPORTS) or (
        2 * sum(bool(_INVERTED.match(row[column])) for row in rows) >= len(rows)
    )
    for row in rows:
        if row[column].startswith("["):
            continue
        if "item title" in columns:
            row[column] = _separated(row[column])
        elif is_inverted and _TWO_PARTS.fullmatch(row[column]) and not has_foreign_separator(row[column]):
            row[column] = [row[column]]


def _separated(authors: str) -> str:
    """Put semicolons between authors that Springer runs together, as in `Ann McCoyBo Li`."""
    if re.search("[,;]", authors):
        return authors
    people = [""]
    for letter in authors:
        person = people[-1]
        if letter.isupper() and person[-1:].islower() and " " in person and not _PREFIX.search(person):
            people.append("")
        people[-1] += letter
    return "; ".join(people)
