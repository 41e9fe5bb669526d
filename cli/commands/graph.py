"""`kg graph`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from kg.cli import options as o
from kg.cli.output.formats import tell
from kg.loader.atomic_files import replacing
from kg.loader.errors import KgError, UsageError
from kg.queries import Library

if TYPE_CHECKING:
    from kg.views.pictures.picture import Picture

app = typer.Typer()
_FORMS = ("html", "svg", "png", "graphml", "gexf")


def _file(picture: "Picture", form: str) -> bytes:
    if form == "html":
        from kg.views.web.render import standalone

        return standalone(picture).encode()
    if form in ("graphml", "gexf"):
        from kg.views.pictures.graph_files import exported

        return exported(picture, form)
    from kg.views.pictures.figure import drawn

    content, missing = drawn(picture, form)
    if missing and form == "png":
        tell(f"No installed font has {''.join(sorted(missing)[:10])}. Install Noto Sans CJK, or write .svg.")
    return content


@o.command(app)
def graph(
    library: Library,
    paper: Annotated[str | None, typer.Argument(help="An id, DOI, file, or part of a title.")] = None,
    topic: Annotated[str | None, typer.Option(help="Draw this topic's papers.")] = None,
    author: Annotated[str | None, typer.Option(help="Draw this author's circle.")] = None,
    topics: Annotated[bool, typer.Option("--topics", help="Draw all topics as bubbles.")] = False,
    file: Annotated[Path, typer.Option("--output", "-o", help="Ends in .html, .svg, .png, .graphml or .gexf.")] = Path(
        "graph.html"
    ),
    colour: Annotated[
        Literal["topic", "year"] | None,
        typer.Option("--colour", "--color", help="Default: topic, but year within one topic."),
    ] = None,
    k: Annotated[int | None, typer.Option("-k", min=1, help="How many papers or people.")] = None,
) -> None:
    """Draw a paper's neighbourhood, a topic, an author's circle, or the whole library.

    Example: kg graph "cluster assumption" -o neighbours.svg
    """
    if (form := file.suffix.lower()[1:]) not in _FORMS:
        raise UsageError(f"Cannot tell the form of {file}. End its name in .{', .'.join(_FORMS)}.")
    named = {"paper": paper, "topic": topic, "author": author, "topics": "" if topics else None}
    chosen = [(kind, name) for kind, name in named.items() if name is not None] or [("library", "")]
    if len(chosen) > 1:
        raise UsageError("Name one thing to draw: a paper, --topic, --author or --topics.")
    if topics and colour == "year":
        raise UsageError("Topics have no year. Leave out --colour.")
    from kg.views.pictures.by_name import picture_of
    from kg.views.publishing import public_picture

    picture = library.pinned(lambda pinned: picture_of(pinned, *chosen[0], k, explain=form == "html"))
    if colour:
        picture.colouring = colour
    try:
        with replacing(file) as scratch:
            scratch.write_bytes(_file(public_picture(picture), form))
    except OSError as error:
        raise KgError(f"Cannot write {file}: {error.strerror}.") from error
    tell(f"Wrote {file}. {picture.caption}")
