"""Run `kg load` and its rivals in turn on the same cores, and print how they compare.

python -m benchmarks.compare papers/ --repeat 3
"""

import json
import os
import subprocess
import sys
import sysconfig
import tempfile
from enum import StrEnum
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from benchmarks.measure import Cost, measure
from benchmarks.rivals.corpus import CORES
from kg.loader.library.folder import Folder

_ROOT = Path(__file__).resolve().parents[1]


class Pipeline(StrEnum):
    KG = "kg"
    BEST = "best"
    CLASSIC = "classic"
    FLOOR = "floor"


class Result(NamedTuple):
    cost: Cost
    stages: dict[str, float]


def run(pipeline: Pipeline, corpus: Path) -> Result:
    """One whole process, from start-up to exit. `kg` gets a new library and default settings."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("KG_")}
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "output")
        if pipeline is Pipeline.KG:
            command = [str(Path(sysconfig.get_path("scripts"), "kg")), "load", str(corpus)]
            cost = measure(command, environment | {"KG_LIBRARY": str(output)}, _ROOT)
            return Result(cost, Folder(output).current().manifest()["seconds"])
        command = [sys.executable, "-m", f"benchmarks.rivals.{pipeline}", str(corpus), str(output)]
        return Result(measure(command, environment, _ROOT), json.loads(output.read_bytes())["seconds"])


def report(results: dict[Pipeline, list[Result]]) -> str:
    """A row per pipeline for its median run, then that run's stages."""
    ranked = {pipeline: sorted(runs) for pipeline, runs in results.items()}
    medians = {pipeline: runs[len(runs) // 2] for pipeline, runs in ranked.items()}
    lines = [f"{'':8}{'seconds':>9}{'range':>16}{'÷ kg':>8}{'peak MB':>9}"]
    for pipeline, runs in ranked.items():
        seconds = medians[pipeline].cost.seconds
        extremes = f"{runs[0].cost.seconds:.2f}-{runs[-1].cost.seconds:.2f}"
        ratio = f"{seconds / medians[Pipeline.KG].cost.seconds:.2f}" if Pipeline.KG in medians else "-"
        peak = max(run.cost.peak_bytes for run in runs) / 1e6
        lines.append(f"{pipeline:8}{seconds:9.2f}{extremes:>16}{ratio:>8}{peak:9.0f}")
    lines += ["", "Seconds per stage (the rest is start-up and exit):"]
    for pipeline, median in medians.items():
        lines.append(f"{pipeline:8}" + ", ".join(f"{name} {spent:.2f}" for name, spent in median.stages.items()))
    return "\n".join(lines)


def main(
    corpus: Annotated[Path, typer.Argument(exists=True, resolve_path=True, help="A folder of PDFs, or .jsonl.")],
    repeat: Annotated[int, typer.Option(min=1, help="Runs of each pipeline.")] = 1,
    only: Annotated[list[Pipeline] | None, typer.Option(help="Run only this; may be repeated.")] = None,
) -> None:
    """Time `kg load` and two hand-built pipelines on CORPUS, and for PDFs also PDFium's text alone."""
    if not (any(corpus.rglob("*.[pP][dD][fF]")) if corpus.is_dir() else corpus.suffix == ".jsonl"):
        raise typer.BadParameter(f"{corpus} is neither a folder with PDFs nor a .jsonl file.")
    pipelines = only or [pipeline for pipeline in Pipeline if corpus.is_dir() or pipeline is not Pipeline.FLOOR]
    results: dict[Pipeline, list[Result]] = {pipeline: [] for pipeline in pipelines}
    # In turn, so that a warm cache or a busy minute favours none.
    for number in range(1, repeat + 1):
        for pipeline, runs in results.items():
            typer.echo(f"Run {number} of {repeat}: {pipeline}", err=True)
            try:
                runs.append(run(pipeline, corpus))
            except subprocess.CalledProcessError as error:
                sys.exit(f"{pipeline} failed with status {error.returncode}:\n{error.output[-2000:]}")
    typer.echo(f"{corpus.name} on {CORES} cores\n\n{report(results)}")


if __name__ == "__main__":
    typer.run(main)
