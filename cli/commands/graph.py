"""`kg graph`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from kg.cli import options as o
from kg.cli.output.formats import tell
from kg.loader.atomic_files import replacing
from kg.loader.errors import KgError, UsageError
from kg.queries import Filters, Library

if TYPE_CHECKING:
    from kg.views.pictures.picture import Picture

app = typer.Typer()
_FORMS = ("html", "svg", "png", "graphml", "gexf", "json")


def _file(picture: "Picture", form: str) -> bytes:
    if form == "html":
        from kg.views.web.render import standalone

        return standalone(picture).encode()
    if form in ("graphml", "gexf"):
        from kg.views.pictures.graph_files import exported

        return exported(picture, form)
    if form == "json":
        from kg.views.pictures.vosviewer import vosviewer_json

        return vosviewer_json(picture)
    from kg.views.pictures.figure import drawn

    content, missing = drawn(picture, form)
    if missing and form == "png":
        tell(f"No installed font has {''.join(sorted(missing)[:10])}. Install Noto Sans CJK, or write .svg.")
    return content


def _subject(named: dict[str, str | None], filters: Filters) -> tuple[str, str, Filters]:
    """What to draw, its name, and the filters that remain. An author or topic is drawn if nothing else is named."""
    chosen = [(kind, name) for kind, name in named.items() if name is not None]
    if len(chosen) > 1:
        raise UsageError("Name one thing to draw: a paper, --map or --topics.")
    if chosen:
        return *chosen[0], filters
    if filters.author is not None:
        return "author", filters.author, filters._replace(author=None)
    if filters.topic is not None:
        return "topic", str(filters.topic), filters._replace(topic=None)
    return "library", "", filters


@o.command(app)
def graph(
    library: Library,
    filters: Filters,
    paper: Annotated[
        str | None, typer.Argument(help="An id, DOI, file, or part of a title.", callback=o.one_paper)
    ] = None,
    science_map: Annotated[
        Literal["cocitation", "coupling", "keywords"] | None,
        typer.Option("--map", help="Draw works cited together, papers that share references, or keywords."),
    ] = None,
    topics: Annotated[bool, typer.Option("--topics", help="Draw all topics as bubbles.")] = False,
    file: Annotated[
        Path, typer.Option("--output", "-o", help="Ends in .html, .svg, .png, .graphml, .gexf, or .json for VOSviewer.")
    ] = Path("graph.html"),
    colour: Annotated[
        Literal["topic", "year"] | None,
        typer.Option("--colour", "--color", help="Default: topic, or with --map the cluster; year within one topic."),
    ] = None,
    k: Annotated[int | None, typer.Option("-k", min=1, help="How many nodes.")] = None,
) -> None:
    """Draw a paper's neighbourhood, a topic, an author's circle, a science map, or the whole library.

    --author draws that author's circle, and else --topic that topic's papers.
    Beside a paper, --map or --topics, they only select papers, as the other filters do.

    Example: kg graph "cluster assumption" -o neighbours.svg
    """
    if (form := file.suffix.lower()[1:]) not in _FORMS:
        raise UsageError(f"Cannot tell the form of {file}. End its name in .{', .'.join(_FORMS)}.")
    kind, name, filters = _subject({"paper": paper, "map": science_map, "topics": "" if topics else None}, filters)
    if topics and colour == "year":
        raise UsageError("Topics have no year. Leave out --colour.")
    from kg.views.pictures.by_name import picture_of
    from kg.views.publishing import public_picture

    picture = library.pinned(lambda pinned: picture_of(pinned, kind, name, k, form == "html", filters))
    if colour:
        picture.colouring = colour
    try:
        with replacing(file) as scratch:
            scratch.write_bytes(_file(public_picture(picture), form))
    except OSError as error:
        raise KgError(f"Cannot write {file}: {error.strerror}.") from error
    tell(f"Wrote {file}. {picture.caption}")
