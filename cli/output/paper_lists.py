"""Printing any answer that lists papers, which may also go out in the formats of other programs."""

import io
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import typer

from kg.cli.output.formats import Rows, print_json, print_rows, print_text, tell
from kg.loader.errors import KgError, NotFoundError, UsageError
from kg.queries import Filters, Library

PapersFormat = Literal["table", "json", "csv", "ids", "bibtex", "ris", "csl", "markdown"]
_MOST_LISTED = 20
_BY_ENDING: dict[str, PapersFormat] = {".json": "json", ".csv": "csv", ".bib": "bibtex", ".ris": "ris"}


class Output(NamedTuple):
    format: PapersFormat
    path: Path | None = None


def output_options(
    format: Annotated[
        PapersFormat, typer.Option("--format", help="How to print the answer.", case_sensitive=False)
    ] = "table",
    output_path: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="A file to write, whose ending may tell the format; a folder for markdown."
        ),
    ] = None,
) -> Output:
    if output_path and format == "table":
        format = _BY_ENDING.get(output_path.suffix.lower(), format)
    return Output(format, output_path)


def print_papers(
    library: Library,
    rows: Rows,
    output: Output,
    layout: Callable[[Rows], None] | None = None,
    *,
    keep_columns: bool = False,
) -> None:
    """A CSV of papers gets all their fields, unless the user has chosen its columns."""
    if output.format == "markdown":
        library.pinned(lambda pinned: _write_notes(pinned, _records(pinned, rows), output.path))
        return
    with _printing_to(library, output.path):
        if output.format == "table" and layout and rows:
            layout(rows)
        elif output.format in ("table", "json") or (output.format == "csv" and keep_columns):
            print_rows(rows, output.format)
        elif output.format == "ids":
            print_text("".join(f"{each}\n" for each in dict.fromkeys(_ids(rows))))
        else:
            _print_export(library, rows, output.format)


def print_page(
    library: Library, page: Mapping[str, Any], papers: Rows, output: Output, layout: Callable[[], None]
) -> None:
    """Print the page of one thing. In the formats of other programs, it is the list `papers`."""
    is_paper = len(papers) == 1 and papers[0] is page
    if output.format not in ("table", "json", "csv") or (is_paper and output.format == "csv"):
        print_papers(library, papers, output)
        return
    with _printing_to(library, output.path):
        if output.format == "table":
            layout()
        elif is_paper:
            print_json(page)
        else:
            print_rows([page], output.format)


def _ids(rows: Rows) -> list[str]:
    if rows and "id" not in rows[0]:
        raise UsageError("This format needs rows of papers, with their ids in a column named id.")
    return [row["id"] for row in rows if isinstance(row["id"], str)]


def _print_export(library: Library, rows: Rows, format: Literal["csv", "bibtex", "ris", "csl"]) -> None:
    from kg.queries.exports.cited_works import cited_records
    from kg.queries.exports.full_csv import to_csv
    from kg.queries.exports.writers import to_text

    if rows and all(isinstance(row.get("reference"), str) for row in rows):
        records: Rows = cited_records(rows)
        print_text(to_csv(records, rows) if format == "csv" else to_text(format, records))
    elif format != "csv":
        print_text(to_text(format, _records(library, rows)))
    elif rows and {"id", "title"} <= rows[0].keys():
        by_id = {record["id"]: record for record in library.records(_ids(rows))}
        print_text(to_csv([by_id.get(row["id"], row) for row in rows], rows))
    else:
        print_rows(rows, format)


def _write_notes(library: Library, records: Rows, folder: Path | None) -> None:
    from kg.queries.exports import obsidian
    from kg.views.wording import counted

    if folder is None:
        for text in obsidian.notes_text(library, records):
            print_text(f"{text}\n")
        return
    report = obsidian.write_notes(library, records, folder)
    counts = f"{report.new:,} new, {report.updated:,} updated, {report.unchanged:,} unchanged"
    tell(f"{counted(len(records), 'note')} in {folder}: {counts}.")
    for path, parts in list(report.left.items())[:_MOST_LISTED]:
        tell(f"Left as you changed it, in {path.relative_to(folder)}: {', '.join(parts)}.")
    if len(report.left) > _MOST_LISTED:
        tell(f"Left your changes in {counted(len(report.left) - _MOST_LISTED, 'further note')}.")


def _records(library: Library, rows: Rows) -> Rows:
    records = library.records(_ids(rows))
    if rows and not records:
        raise UsageError("This format needs rows of papers, and these ids name none.")
    return records


@contextmanager
def _printing_to(library: Library, path: Path | None) -> Iterator[None]:
    if path is None:
        yield
        return
    from kg.queries.exports.files import write_whole

    if path.is_file():
        with suppress(NotFoundError):
            library.ids(Filters(source=path.resolve()))
            raise KgError(f"{path} is a source of this library, and is not overwritten. Name another file.")
    with redirect_stdout(io.StringIO()) as printed:
        yield
    try:
        write_whole(path, printed.getvalue().encode(errors="replace"))
    except OSError as error:
        raise KgError(f"Cannot write {path}: {error.strerror}.") from error
