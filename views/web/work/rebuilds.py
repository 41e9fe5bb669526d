"""Changes that need a new build. They run one by one, each in a process of its own, so that pages keep answering."""

import multiprocessing
import signal
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Literal, TypedDict

from kg.loader.errors import KgError
from kg.queries import Library
from kg.views.web.addresses import address
from kg.views.web.live import Live

Kind = Literal["merge", "keep_apart", "correct"]  # the methods of `Library`
Change = Callable[[Library], object]  # must survive pickling


class Rebuild(TypedDict):
    number: int
    kind: Kind
    ids: list[str]
    state: Literal["running", "done", "failed"]
    problem: str
    page: str  # of the first paper, once it is done


def _change(open_library: Callable[[], Library], change: Change, outcome: "Connection[str, str]") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server ends this process when it stops
    try:
        with open_library() as library:
            change(library)
    except KgError as error:
        outcome.send(str(error))
    else:
        outcome.send("")


class Rebuilds:
    def __init__(self, live: Live) -> None:
        self.all: list[Rebuild] = []
        self._live, self._lock = live, threading.Lock()
        self._waiting: SimpleQueue[tuple[Rebuild, Change]] = SimpleQueue()
        threading.Thread(target=self._work, daemon=True).start()

    def start(self, kind: Kind, ids: list[str], change: Change) -> Rebuild:
        with self._lock:
            rebuild = Rebuild(number=len(self.all) + 1, kind=kind, ids=ids, state="running", problem="", page="")
            self.all.append(rebuild)
            self._waiting.put((rebuild, change))
        return rebuild

    def _work(self) -> None:
        while True:
            rebuild, change = self._waiting.get()
            try:
                self._run(change)
                paper = self._live.answer(lambda pages: pages.library.aliases()).get(rebuild["ids"][0])
                rebuild.update({"page": address("papers", paper), "state": "done"})
            except Exception as error:  # any failure must reach the page, and leave the queue working
                rebuild.update({"problem": str(error), "state": "failed"})

    def _run(self, change: Change) -> None:
        context = multiprocessing.get_context("spawn")
        outcome, theirs = context.Pipe(duplex=False)
        process = context.Process(target=_change, args=(self._live.library.opener(), change, theirs), daemon=True)
        with outcome:
            with theirs:
                process.start()
            try:
                problem = outcome.recv()
            except EOFError:
                problem = "The build stopped, perhaps for lack of memory. Run `kg load` to finish it, or to see why."
        process.join()
        if problem:
            raise KgError(problem)
