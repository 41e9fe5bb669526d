"""A load's progress on standard error."""

import sys
import time

import typer

from kg.cli.output.formats import tell
from kg.loader.progress import Progress

_LABELS = {
    "reading": "Reading",
    "linking": "Matching papers, people and citations",
    "terms": "Counting words",
    "embeddings": "Computing embeddings",
    "models": "Fitting topics and picking key sentences",
    "papers": "Passing papers through the models",
    "neighbours": "Finding neighbours",
    "tables": "Making the graph's tables",
    "graph": "Writing the graph",
}
_BAR, _SECONDS_BETWEEN_LINES = 20, 10
_CLEAR_LINE = "\r\x1b[K"


class Messages(Progress):
    def tell(self, message: str) -> None:
        tell(message)


class Display(Progress):
    """One line that is rewritten on a terminal; elsewhere a line per stage, and more in a long one."""

    def __init__(self) -> None:
        super().__init__()
        self._stage, self._shown_at, self._is_terminal = "", 0.0, sys.stderr.isatty()

    def clear(self) -> None:
        if self._is_terminal:
            typer.echo(_CLEAR_LINE, err=True, nl=False)

    def tell(self, message: str) -> None:
        self.clear()
        tell(message)

    def show(self, stage: str, done: int = 0, total: int | None = None) -> None:
        now = time.monotonic()
        if stage == self._stage and now - self._shown_at < (0.1 if self._is_terminal else _SECONDS_BETWEEN_LINES):
            return
        self._stage, self._shown_at, line = stage, now, _LABELS[stage]
        if total:
            line += f" [{'#' * (_BAR * done // total):.<{_BAR}}] {done:,} of {total:,}"
        elif done:
            line += f" {done:,} records"
        self.clear()
        typer.echo(line, err=True, nl=not self._is_terminal)
