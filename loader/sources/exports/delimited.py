"""CSV and its kin, separated by commas, semicolons, tabs or bars."""

import csv
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from kg.loader.records import Problem, Record
from kg.loader.sources.decoding import read_text
from kg.loader.sources.exports import table

csv.field_size_limit(2**31 - 1)  # a cell may hold a whole paper


def read(path: Path) -> Iterator[Record | Problem]:
    lines = [f"{line}\n" for line in read_text(path).strip("\x1a").split("\n")]
    separators = "\t,;|" if path.suffix.lower() != ".csv" else ",;\t|"
    candidates = [
        (separator, *row)
        for separator in separators
        for row in islice(_rows(lines[: 10 * table.HEADER_ROWS], 0, separator), table.HEADER_ROWS)
        if not isinstance(row, Problem)
    ]
    separator, line, header = max(candidates, key=lambda row: table.header_score(row[2]), default=(",", 0, []))
    if not table.header_score(header):
        raise table.no_header([lines[0].strip()])
    # Web of Science quotes nothing, so a quote there belongs to the text.
    is_quoted = not (separator == "\t" and "TI" in header and '"' not in lines[line - 1])
    yield from table.records(header, _rows(lines, line - 1, separator, is_quoted), path)


def _rows(
    lines: list[str], start: int, separator: str, is_quoted: bool = True
) -> Iterator[tuple[int, list[str]] | Problem]:
    """Numbered rows. After a quote that never closes, reading goes on from the next line."""
    while start < len(lines):
        offset = start
        reader = csv.reader(
            map(lines.__getitem__, range(offset, len(lines))),
            delimiter=separator,
            quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
            skipinitialspace=True,
            strict=True,
        )
        try:
            for cells in reader:
                yield start + 1, cells
                start = offset + reader.line_num
        except csv.Error:
            line = lines[start]
            start += 1
            if line.count('"') % 2:
                yield Problem("a quote in this row is not closed, or not doubled within a quoted cell", start)
            elif separator == "\t":
                yield start, line.rstrip("\n").split("\t")
            else:
                yield start, next(csv.reader([line], delimiter=separator, skipinitialspace=True))
