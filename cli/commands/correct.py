"""`kg correct`."""

from typing import Annotated

import typer

from kg.cli import options as o
from kg.cli.output.formats import say, tell
from kg.loader.errors import UsageError
from kg.queries import Id, Library

app = typer.Typer()


@o.command(app)
def correct(
    library: Library,
    paper: o.PaperArgument,
    settings: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FIELD=VALUE]...", help="Such as year=2019. Semicolons separate people."),
    ] = None,
    reset: Annotated[
        list[str] | None, typer.Option(metavar="FIELD", help="Go back to what the source says. Repeatable.")
    ] = None,
) -> None:
    """Correct a paper's fields, for this and every later load. With no field, list its corrections.

    Example: kg correct doe2019sparse year=2019 "authors=Doe, Jane; Roe, John"
    """
    fields: dict[str, str | None] = dict.fromkeys(reset or ())
    for setting in settings or ():
        name, equals, value = setting.partition("=")
        if not equals:
            raise UsageError(f'Cannot read {setting!r}. Write it like year=2019 or "title=Bees in town".')
        if name in fields:
            raise UsageError(f"The field {name} is given twice.")
        fields[name] = value
    record = library.correct(paper, **fields)
    corrections = library.corrections(Id(record["id"]))
    tell(f"{record['id']} has {'these corrections:' if corrections else 'no corrections.'}")
    for name, held in corrections.items():
        say(f"{name}={'; '.join(held) if isinstance(held, list) else held or ''}")
