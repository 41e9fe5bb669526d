"""`kg load` and `kg status`."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kg.cli import options as o
from kg.cli.output import layouts, status_layout
from kg.cli.output.formats import print_object, print_rows, tell
from kg.cli.output.progress import Display
from kg.queries import Library
from kg.views.wording import counted

if TYPE_CHECKING:
    from kg.loader.library.archive.ingest import Intake
    from kg.loader.pipeline import Report

app = typer.Typer()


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
    unchanged = f"; {counted(intake.files_unchanged, 'file')} unchanged" if intake.files_unchanged else ""
    tell(f"Read {counted(intake.records_read, 'record')} from {counted(intake.files_read, 'file')}{unchanged}.")
    held = ", ".join(counted(counts[f"{noun}s"], noun) for noun in ("paper", "author", "topic", "citation"))
    tell(f"The library has {held}.")
    events = (
        ("Merged {}", counts["merged"], "duplicate"),
        ("Updated {}", intake.records_updated, "record"),
        ("Held back {} that you removed", counts["held_back"], "record"),
        ("Found {} gone, and kept every paper", counts["gone"], "record"),
    )
    if told := [wording.format(counted(count, noun)) for wording, count, noun in events if count]:
        tell(f"{'. '.join(told)}. `kg status` names them.")
    if counts["doubtful"]:
        tell(f"{counted(counts['doubtful'], 'pair')} of papers may be one; `kg duplicates` lists them.")
    where = f"{report.library}{f' and Neo4j at {report.neo4j}' if report.neo4j else ' (embedded graph)'}"
    tell(f"Wrote {where} in {seconds:.1f} s." if report.changed else f"Up to date: {where}.")


@app.command()
def load(
    sources: Annotated[list[Path] | None, typer.Argument(help="Files and folders. Default: the known ones.")] = None,
    topics: Annotated[int | None, typer.Option(min=0, help="How many LDA topics; 0 suits the library's size.")] = None,
    venue: Annotated[str | None, typer.Option(help="The venue of these sources' papers.")] = None,
    year: Annotated[int | None, typer.Option(min=1000, max=2999, help="Their year.")] = None,
    embeddings: Annotated[bool | None, typer.Option(help="Add a sentence model, downloaded on first use.")] = None,
    refit: Annotated[bool, typer.Option("--refit", help="Fit the models again, however little has changed.")] = False,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="A Dask cluster to work on.")] = None,
    library: o.LibraryOption = None,
    neo4j: o.Neo4jOption = None,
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


@o.command(app)
def status(
    library: Library,
    merges: Annotated[bool, typer.Option("--merges", help="List every merge with its reason.")] = False,
    prisma: Annotated[bool, typer.Option("--prisma", help="Only a PRISMA diagram's numbers, one a row.")] = False,
    format: o.FormatOption = "table",
) -> None:
    """What the library holds, how far screening is, and what was merged, updated, held back, gone or skipped.

    Example: kg status --prisma --format csv
    """
    page = library.status()
    if prisma:
        print_rows(status_layout.prisma_rows(page), format)
    elif format == "table":
        status_layout.status(page, merges)
    else:
        print_object(page, format)
