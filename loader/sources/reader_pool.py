"""Starts the processes that read files, and hands files to them.

They are plain subprocesses: `multiprocessing` would import the caller's script again, and cannot start
inside a Dask worker.
"""

import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue

import msgspec

from kg.loader.errors import KgError
from kg.loader.parallel import cores
from kg.loader.records import Problem
from kg.loader.sources.reader_process import Reading


class ReaderPool:
    """Starts a process for each thread that reads at the same time, and reuses them."""

    def __init__(self) -> None:
        self.at_once = cores()
        self._idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()
        self._started: list[subprocess.Popen[bytes]] = []
        self._is_closed, self._starting = False, threading.Lock()

    def _take(self) -> subprocess.Popen[bytes]:
        with suppress(Empty):
            return self._idle.get_nowait()
        with self._starting:
            if self._is_closed:
                raise KgError("The load has ended.")
            self._started.append(self._start())
            return self._started[-1]

    def _start(self) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            # -P keeps a stray `json.py` among the user's papers from being imported.
            [sys.executable, "-P", "-m", "kg.loader.sources.reader_process"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=1 << 16,
            start_new_session=True,  # Ctrl-C must not look like a file that crashed its reader
        )

    def read(self, path: Path, seconds: float, *, as_draft: bool = False) -> Reading:
        # A second try tells a file that crashes its reader from a reader that something else killed.
        for _ in range(2):
            process, started = self._take(), time.monotonic()
            assert process.stdin and process.stdout
            with suppress(OSError, ValueError):
                process.stdin.write(msgspec.json.encode((os.fsencode(path), seconds, as_draft)) + b"\n")
                process.stdin.flush()
                reading = msgspec.json.decode(process.stdout.readline(), type=Reading)
                self._idle.put(process)
                return reading
            _stop(process)
            if time.monotonic() - started >= seconds:
                return Reading(problems=[Problem(f"reading it took longer than the limit of {seconds:g} s")])
        return Reading(problems=[Problem("it crashed its reader")])

    def close(self) -> None:
        with self._starting:
            self._is_closed = True
        for process in self._started:
            _stop(process)


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    with suppress(OSError, ValueError), process:
        pass


_readers_of_this_worker = ReaderPool()


def read_copy(content: bytes, name: str, seconds: float) -> Reading:
    """Read a file on a machine that does not have it."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, name)
        copy.write_bytes(content)
        return _readers_of_this_worker.read(copy, seconds)
