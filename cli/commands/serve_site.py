"""`kg serve` and `kg site`."""

from pathlib import Path
from typing import Annotated

import typer

from kg.cli import options as o
from kg.cli.output.formats import say, tell
from kg.queries import Filters, Library

app = typer.Typer()
_TITLE = "Paper library"
TitleOption = Annotated[str, typer.Option(help="The name at the top of every page.")]


@o.command(app)
def serve(
    library: Library,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    browser: Annotated[bool, typer.Option("--open/--no-open", help="Open a browser, when run in a terminal.")] = True,
    title: TitleOption = _TITLE,
) -> None:
    """Explore the library in a browser, on this machine only.

    The address that it prints holds a new token, which keeps other accounts out. KG_TOKEN sets a fixed one.

    Example: kg serve
    """
    from kg.views.web.server import listen, run

    with library, listen(port) as listener:
        run(library, listener, title, browser, lambda address: say(f"Serving {address} (Ctrl-C stops it)"))


@o.command(app)
def site(
    library: Library,
    filters: Filters,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="New, empty, or written by kg site.")],
    sentences: Annotated[int, typer.Option(min=1, help="How many key sentences to quote of a paper.")] = 10,
    title: TitleOption = _TITLE,
) -> None:
    """Write the explorer's pages as static files, to publish.

    With filters, the site holds nothing of the other papers, and has topics of its own.

    Example: kg site public --title "Our reading group"
    """
    from kg.views.web.pages import Edition
    from kg.views.web.site import write_site

    edition = Edition(title, is_published=True, sentences=sentences)
    with library.within(filters, refit=True) as part:
        count = part.pinned(lambda pinned: write_site(pinned, folder, edition))
    tell(f"Wrote {count:,} pages. Open {folder / 'index.html'}")
