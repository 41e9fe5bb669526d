"""`kg tag` and `kg remove`."""

from typing import Annotated

import typer

from kg.cli import options as o
from kg.cli.output.formats import tell
from kg.loader.errors import UsageError
from kg.queries import Library

app = typer.Typer()
Papers = Annotated[list[str], typer.Argument(help="Each an id, DOI, file, or part of a title.")]


@o.command(app)
def tag(
    library: Library,
    name: Annotated[str, typer.Argument(metavar="TAG", help="The tag.")],
    papers: Papers,
    remove: Annotated[bool, typer.Option("--remove", help="Take the tag away.")] = False,
) -> None:
    """Give papers a tag, or take it away.

    Example: kg tag to-read "cluster assumption"
    """
    if not (name := " ".join(name.split())):
        raise UsageError("A tag cannot be empty.")
    for record in library.tag(papers, add=[] if remove else [name], remove=[name] if remove else []):
        tell(f"{record['id']}: {', '.join(record['tags']) or 'no tags'}")


@o.command(app)
def remove(library: Library, papers: Papers) -> None:
    """Take papers out for good, also when their files are loaded again. The files are not touched.

    Example: kg remove rigollet2007generalization
    """
    for record in library.remove(papers):
        tell(f"Removed {record['id']}: {record['title']}")
    tell(f"To undo, delete the line in {library.folder.corrections} and run `kg load`.")
