"""`kg screen`."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kg.cli import keys
from kg.cli import options as o
from kg.cli.output import screening_layout
from kg.cli.output.formats import say, tell
from kg.cli.output.paper_lists import output_options, print_papers
from kg.loader.errors import KgError, NotFoundError, UsageError
from kg.queries import Filters, Library
from kg.views.wording import counted

if TYPE_CHECKING:
    from kg.queries.screening.session import Session

app = typer.Typer()
_ACTIONS = ("include", "exclude", "skip", "undo", "progress", "quit")


def _converse(session: "Session") -> None:
    actions = keys.chosen(_ACTIONS)
    while (paper := session.next()) or session.can_undo:
        if paper:
            screening_layout.candidate(paper, session.progress())
        else:
            screening_layout.nothing_left()
        while (action := next(actions, "quit")) == "progress":
            screening_layout.progress(session.progress())
        if action == "undo":
            undone = session.undo()
            say(f"Undid the step on {undone}." if undone else "This session has no step to undo.")
        elif action == "quit" or not paper:
            return
        elif action == "skip":
            session.skip(paper["id"])
        else:
            try:
                session.decide(paper["id"], action)
                say(f"{action.capitalize()}d {paper['id']}.")
            except NotFoundError as error:  # removed while it was shown
                tell(str(error))


def _export(library: Library, filters: Filters, file: Path, overwrite: bool) -> None:
    if file.suffix.lower() not in (".ris", ".csv"):
        raise UsageError(f"Cannot tell a format from the name {file}. End it in .ris, or for ASReview also in .csv.")
    if file.exists() and not overwrite:  # it may be a search, or hold decisions that are nowhere else
        raise KgError(f"{file} exists. Name a new file, or add --overwrite.")
    if not (papers := library.papers(filters)):
        raise NotFoundError("There is no paper to export.")
    print_papers(library, papers, output_options("table", file))
    tell(f"Wrote {counted(len(papers), 'paper')} with their decisions to {file}.")


@o.command(app)
def screen(
    library: Library,
    filters: Filters,
    words: Annotated[list[str] | None, typer.Argument(help="What the review is about, to find a first paper.")] = None,
    text: Annotated[str, typer.Option("--text", help="The same as a text, such as the review's question.")] = "",
    import_file: Annotated[
        Path | None,
        typer.Option("--import", metavar="FILE", help="Take the decisions of an ASReview or Rayyan export."),
    ] = None,
    export_file: Annotated[
        Path | None, typer.Option("--export", metavar="FILE", help="Write papers and decisions as .ris or .csv.")
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Let --import replace your decisions, or --export a file.")
    ] = False,
) -> None:
    """Include or exclude papers by one key each, the likeliest first. The order learns from every decision.

    The keys are i (include), e (exclude), s (skip), u (undo), p (progress) and q (quit).

    Example: kg screen semi-supervised learning --year 2005..
    """
    about = " ".join([*(words or ()), text]).strip()
    if sum(map(bool, (about, import_file, export_file))) > 1:
        raise UsageError("Give only one of: words to start from, --import, --export.")
    if about == "-":
        raise UsageError('Standard input is for the keys. Give a file\'s text as --text "$(cat FILE)".')
    if import_file:
        if filters != Filters():
            raise UsageError("--import takes no filters, since the file says which papers it is about.")
        screening_layout.imported(library.import_decisions(import_file, overwrite=overwrite))
    elif export_file:
        _export(library, filters, export_file, overwrite)
    else:
        with keys.without_enter():
            session = library.screening(filters, text=about)
            if not session.progress()["papers"]:
                raise NotFoundError("There is no paper to screen.")
            with suppress(KeyboardInterrupt):
                _converse(session)
        screening_layout.progress(session.progress())
