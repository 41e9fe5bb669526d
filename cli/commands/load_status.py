"""The commands that fill a library and keep it in order."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kg.cli.options import Format, FormatOption, LibraryOption, Neo4jOption, opened
from kg.cli.output import layouts
from kg.cli.output.formats import print_object, tell
from kg.cli.output.progress import Display
from kg.loader.errors import UsageError

if TYPE_CHECKING:
    from kg.loader.library.archive.ingest import Intake
    from kg.loader.pipeline import Report

app = typer.Typer()
Papers = Annotated[list[str], typer.Argument(help="Each an id, DOI, file, or part of a title.", show_default=False)]


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _tell_skipped(intake: "Intake") -> None:
    if intake.skipped:
        tell(f"Skipped {len(intake.skipped):,}:")
        for problem in sorted(intake.skipped, key=lambda problem: (problem.file, problem.line or 0)):
            tell(layouts.skipped_line(**problem._asdict()))


def _tell_report(report: "Report", seconds: float) -> None:
    intake, counts = report.intake, report.counts
    _tell_skipped(intake)
    for note in report.notes:
        tell(note)
    unchanged = f"; {_counted(intake.files_unchanged, 'file')} unchanged" * bool(intake.files_unchanged)
    tell(f"Read {_counted(intake.records_read, 'record')} from {_counted(intake.files_read, 'file')}{unchanged}.")
    held = ", ".join(_counted(counts[f"{noun}s"], noun) for noun in ("paper", "author", "topic", "citation"))
    merged = f" Merged {_counted(counts['merged'], 'duplicate')}; `kg status` says why." * bool(counts["merged"])
    tell(f"The library has {held}.{merged}")
    where = f"{report.library}{f' and Neo4j at {report.neo4j}' if report.neo4j else ' (embedded graph)'}"
    tell(f"Wrote {where} in {seconds:.1f} s." if report.changed else f"Up to date: {where}.")


@app.command()
def load(
    sources: Annotated[
        list[Path] | None,
        typer.Argument(help="Files and folders. Default: the known ones.", show_default=False),
    ] = None,
    topics: Annotated[
        int | None,
        typer.Option(min=0, help="How many LDA topics; 0 suits the library's size.", show_default=False),
    ] = None,
    venue: Annotated[str | None, typer.Option(help="The venue of these sources' papers.", show_default=False)] = None,
    year: Annotated[int | None, typer.Option(min=1000, max=2999, help="Their year.", show_default=False)] = None,
    embeddings: Annotated[
        bool | None, typer.Option(help="Add a sentence model, downloaded on first use.", show_default=False)
    ] = None,
    refit: Annotated[bool, typer.Option("--refit", help="Fit the models again, however little has changed.")] = False,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A Dask cluster to work on.", show_default=False)
    ] = None,
    library: LibraryOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Read PDFs and reference-manager exports into the library, and update its graph.

    Example: kg load ~/papers zotero.bib
    """
    from kg.cli.interrupts import stopping_promptly
    from kg.loader import pipeline

    display, started = Display(), time.monotonic()
    try:
        with stopping_promptly():
            report = pipeline.load(
                sources or (),
                library,
                neo4j=neo4j,
                topics=topics,
                venue=venue,
                year=year,
                embeddings=embeddings,
                refit=refit,
                scheduler=scheduler,
                progress=display,
            )
    except pipeline.NothingToLoadError as error:
        display.clear()
        _tell_skipped(error.intake)
        raise
    finally:
        display.clear()
    _tell_report(report, time.monotonic() - started)


@app.command()
def status(format: FormatOption = Format.table, library: LibraryOption = None, neo4j: Neo4jOption = None) -> None:
    """What the library holds, what was merged and why, and what was skipped.

    Example: kg status
    """
    page = opened(library, neo4j).status()
    if format == Format.table:
        layouts.status(page)
    else:
        print_object(page, format)


@app.command()
def tag(
    name: Annotated[str, typer.Argument(metavar="TAG", help="The tag.", show_default=False)],
    papers: Papers,
    remove: Annotated[bool, typer.Option("--remove", help="Take the tag away.")] = False,
    library: LibraryOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Give papers a tag, or take it away.

    Example: kg tag to-read "cluster assumption"
    """
    if not (name := " ".join(name.split())):
        raise UsageError("A tag cannot be empty.")
    for record in opened(library, neo4j).tag(papers, add=[name] * (not remove), remove=[name] * remove):
        tell(f"{record['id']}: {', '.join(record['tags']) or 'no tags'}")


@app.command()
def remove(papers: Papers, library: LibraryOption = None, neo4j: Neo4jOption = None) -> None:
    """Take papers out for good, also when their files are loaded again. The files are not touched.

    Example: kg remove rigollet2007generalization
    """
    held = opened(library, neo4j)
    for record in held.remove(papers):
        tell(f"Removed {record['id']}: {record['title']}")
    tell(f"To undo, delete the line in {held.folder.corrections} and run `kg load`.")
