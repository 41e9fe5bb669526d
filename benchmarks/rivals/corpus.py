"""What every rival needs: the texts of a corpus, a stopwatch, and a place for its results."""

import json
import os
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Run:
    """One run of a rival, called as `python -m MODULE CORPUS RESULTS.json`."""

    def __init__(self) -> None:
        self.corpus, self._results = map(Path, sys.argv[1:])
        self._seconds: dict[str, float] = {}

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self._seconds[name] = self._seconds.get(name, 0) + time.perf_counter() - start

    def finish(self, **results: object) -> None:
        self._results.write_text(json.dumps({"seconds": self._seconds, **results}), encoding="utf-8")


def read_texts(corpus: Path, read_pdf: Callable[[Path], str]) -> list[str]:
    """A text per record, or per readable PDF on all cores."""
    if corpus.is_dir():
        paths = sorted(path for path in corpus.rglob("*") if path.suffix.lower() == ".pdf")
        with ProcessPoolExecutor(CORES) as pool:
            return [text for text in pool.map(read_pdf, paths) if text.strip()]
    with corpus.open(encoding="utf-8-sig") as lines:
        records = (json.loads(line) for line in lines if line.strip())
        return ["\n".join(record.get(key) or "" for key in ("title", "abstract", "text")) for record in records]
