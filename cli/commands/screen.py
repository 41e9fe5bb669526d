"""`kg screen`."""

import typer

app = typer.Typer()
