"""The wall time and peak memory of a command, with all its child processes."""

import subprocess
import threading
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

_SAMPLE_SECONDS = 0.1


class Cost(NamedTuple):
    seconds: float
    peak_bytes: int  # resident memory summed over the processes, so pages that they share count for each


def measure(command: Sequence[str], environment: Mapping[str, str], folder: Path) -> Cost:
    """Run `command` in `folder`. Raises CalledProcessError, with its output, if it fails."""
    finished = threading.Event()
    start = time.perf_counter()
    with (
        subprocess.Popen(
            command, env=environment, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        ) as process,
        ThreadPoolExecutor(1) as watcher,
    ):
        peak = watcher.submit(_peak_memory, psutil.Process(process.pid), finished)
        try:
            output, _ = process.communicate()
            seconds = time.perf_counter() - start
        finally:
            finished.set()
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command, output.decode(errors="replace"))
    return Cost(seconds, peak.result())


def _peak_memory(root: psutil.Process, finished: threading.Event) -> int:
    peak = 0
    while not finished.is_set():
        with suppress(psutil.Error):  # a process ended between the listing and the reading
            peak = max(peak, sum(each.memory_info().rss for each in (root, *root.children(recursive=True))))
        finished.wait(_SAMPLE_SECONDS)
    return peak
