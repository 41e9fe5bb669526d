"""Runs `kg` in a process that is forked with all its imports done, and signals it at a chosen point.

A point is a moment after the n-th time that the load does one kind of thing to the library's files.
"""

import json
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

_PLACED = ("open", "os.mkdir", "os.rename")
_UNPLACED = ("os.remove", "os.rmdir", "subprocess.Popen")  # these need not name the library's folder
_PRELOADED = ["kg.cli.app", "kg.loader.pipeline", "kg.loader.library.builds.compute", "kg.loader.graph.embedded.writer"]
_PRELOADED += ["sklearn.decomposition", "gensim.models", "filelock", "pytest"]
MARK = "KG_TEST_LIBRARY"  # in the environment of every process that the load starts


class Point(NamedTuple):
    kind: str
    count: int
    delay: float
    signal: int


def _run(arguments, library, point, log):
    os.setsid()
    os.environ[MARK] = os.environ["KG_LIBRARY"] = str(library)
    os.dup2(os.open(log, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 2)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    counts = Counter()

    def send():
        time.sleep(point.delay)
        os.killpg(0, point.signal)

    def watch(event, details):
        if event == "kg.stage":
            kind = f"stage {details[0]}"
        elif event in _UNPLACED or (event in _PLACED and str(library) in str(details[0])):
            kind = f"{event} {Path(str(details[0])).suffix}"
        else:
            return
        counts[kind] += 1
        if point and point[:2] == (kind, counts[kind]):
            threading.Thread(target=send, daemon=True).start() if point.delay else send()

    from kg.cli.main import main
    from kg.cli.output.progress import Display
    from kg.loader.library.archive import saver

    # Native code writes files unseen, so each step of the progress line counts too.
    Display.show = lambda _, stage, *__: sys.audit("kg.stage", stage)
    saver._SECONDS = saver._SECONDS_PER_KNOWN_FILE = 0  # a small load then saves as often as a long one
    sys.argv = ["kg", *map(str, arguments)]
    sys.addaudithook(watch)
    try:
        main()
    finally:
        if not point:
            log.with_suffix(".json").write_text(json.dumps(counts))


def run(arguments, library, point=None):
    """The exit code and standard error, and without a point how often each kind of thing was done."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_PRELOADED)
    with TemporaryDirectory() as scratch:
        log = Path(scratch, "kg.log")
        process = context.Process(target=_run, args=(arguments, library, point, log))
        process.start()
        process.join(120)
        process.kill()
        counts = None if point else json.loads(log.with_suffix(".json").read_text())
        return process.exitcode, log.read_text(), counts
