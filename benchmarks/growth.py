"""Time a first load, a load with nothing new, and one with 1% more papers.

python -m benchmarks.growth CORPUS
"""

import os
import shutil
import sysconfig
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.measure import measure
from kg.loader.library.folder import Folder


def _split(corpus: Path, first: Path, later: Path) -> None:
    """Every 101st paper is held back."""
    for folder in (first, later):
        folder.mkdir()
    if corpus.is_dir():
        for number, pdf in enumerate(sorted(corpus.rglob("*.pdf")), 1):
            shutil.copy(pdf, (first if number % 101 else later) / f"{number}.pdf")
        return
    with (
        corpus.open("rb") as lines,
        (first / "a.jsonl").open("wb") as now,
        (later / "b.jsonl").open("wb") as then,
    ):
        for number, line in enumerate(lines, 1):
            (now if number % 101 else then).write(line)


def main(corpus: Annotated[Path, typer.Argument(exists=True, help="A folder of PDFs, or .jsonl.")]) -> None:
    """Each load is a whole process, with default settings."""
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        _split(corpus, scratch / "first", scratch / "later")
        environment = os.environ | {"KG_LIBRARY": str(scratch / "library"), "KG_NEO4J": "embedded"}
        command, full = [str(Path(sysconfig.get_path("scripts"), "kg")), "load"], None
        for label, sources in (("first load", ["first"]), ("nothing new", []), ("1% more", ["later"])):
            seconds, peak = measure([*command, *sources], environment, scratch)
            full = full or seconds
            stages = Folder(scratch / "library").current().manifest()["seconds"] if sources else ""
            typer.echo(f"{label:12}{seconds:8.2f} s {seconds / full:6.1%} {peak / 1e6:6.0f} MB  {stages}")


if __name__ == "__main__":
    typer.run(main)
