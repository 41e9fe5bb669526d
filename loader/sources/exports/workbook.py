"""Spreadsheets: xlsx, xls and ods. Every sheet that has a header is read."""

from collections.abc import Iterator
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, PasswordError

from kg.loader.errors import UnreadableError
from kg.loader.records import Problem, Record
from kg.loader.sources import values
from kg.loader.sources.exports import table


def read(path: Path) -> Iterator[Record | Problem]:
    sheets = [rows for rows in _sheets(path) if rows]
    has_header = False
    for rows in sheets:
        header = max(rows[: table.HEADER_ROWS], key=table.header_score)
        if table.header_score(header):
            has_header = True
            start = rows.index(header)
            yield from table.records(header, enumerate(rows[start:], start + 1), path)
    if sheets and not has_header:
        raise table.no_header(sheets[0][0])


def _sheets(path: Path) -> list[list[list[str]]]:
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            sheets = [
                book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
                for name in book.sheet_names
            ]
    except PasswordError as error:
        raise UnreadableError("the workbook needs a password") from error
    except BaseException as error:
        # A panic in the parser's Rust is no Exception, and its class cannot be imported.
        if isinstance(error, CalamineError) or type(error).__name__ == "PanicException":
            raise UnreadableError(f"the file is not a workbook, or is damaged: {error}") from error
        raise
    return [[list(map(values.text, row)) for row in rows] for rows in sheets]
