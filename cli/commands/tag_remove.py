"""`kg tag` and `kg remove`."""

from typing import Annotated

import typer

from kg.cli import options as o
from kg.cli.output.formats import tell
from kg.loader.errors import UsageError
from kg.queries import Filters, Library
from kg.views.wording import counted

app = typer.Typer()
_MOST_LISTED = 20


@o.command(app)
def tag(
    library: Library,
    filters: Filters,
    name: Annotated[str, typer.Argument(metavar="TAG", help="The tag.")],
    papers: o.PapersArgument = None,
    remove: Annotated[bool, typer.Option("--remove", help="Take the tag away.")] = False,
) -> None:
    """Give a tag to the papers that you name, or to a selection, or take it away.

    Example: kg tag to-read "cluster assumption"
    """
    if not (name := " ".join(name.split())):
        raise UsageError("A tag cannot be empty.")
    if papers and filters != Filters():
        filters = filters._replace(ids=[row["id"] for row in library.run("cards", papers=papers)])
    chosen = papers if papers and filters == Filters() else filters
    records = library.tag(chosen, add=[] if remove else [name], remove=[name] if remove else [])
    if not 0 < len(records) <= _MOST_LISTED:
        tell(f"{'Took' if remove else 'Gave'} {name} {'from' if remove else 'to'} {counted(len(records), 'paper')}.")
        return
    for record in records:
        tell(f"{record['id']}: {', '.join(record['tags']) or 'no tags'}")


@o.command(app)
def remove(library: Library, papers: o.PapersArgument = None) -> None:
    """Take papers out for good, also when their files are loaded again. The files are not touched.

    Example: kg remove rigollet2007generalization
    """
    if not papers:
        raise UsageError("Name the papers to remove.")
    for record in library.remove(papers):
        tell(f"Removed {record['id']}: {record['title']}")
    tell(f"To undo, delete the line in {library.folder.corrections} and run `kg load`.")
