"""Keeping a library open while loads replace its build."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Self, TypeVar

from kg.loader.errors import DamagedError
from kg.loader.progress import Progress
from kg.loader.store.engines import open_graph
from kg.loader.store.folder import Folder
from kg.queries.snapshot import Snapshot

Answer = TypeVar("Answer")


class OpenLibrary:
    """Each answer comes from one whole build: the newest when the question was asked. Threads may share it."""

    def __init__(
        self, path: str | Path | None = None, *, neo4j: str | None = None, progress: Progress | None = None
    ) -> None:
        self.folder = Folder.find(path)
        self._neo4j, self._progress = neo4j, progress or Progress()
        self._snapshot: Snapshot | None = None
        self._opening = threading.Lock()
        self.answer(lambda _: None)

    def answer(self, question: Callable[[Snapshot], Answer]) -> Answer:
        """Run `question`, and again if a load has deleted the build under it."""
        while True:
            build = self.folder.current()
            try:
                return question(self._current())
            except Exception:
                if self.folder.current() == build:
                    raise

    def _current(self) -> Snapshot:
        with self._opening:
            build = self.folder.current()
            if self._snapshot is None or self._snapshot.build != build:
                # An older snapshot closes once the last question that uses it has let it go.
                self._snapshot = self._open()
            return self._snapshot

    def _open(self) -> Snapshot:
        build = self.folder.current()
        try:
            is_whole = not build.damaged_files()
        except DamagedError:
            is_whole = False
        if not is_whole and self.folder.current() == build:
            self._correct(lambda _: None)
        build = self.folder.current()
        return Snapshot(self.folder, build, open_graph(self.folder, build, self._neo4j, self._progress.tell))

    def _correct(self, edit: Callable[[Path], None]) -> None:
        from kg.loader.pipeline import correct

        correct(self.folder, edit, self._neo4j, self._progress)

    def close(self) -> None:
        if self._snapshot:
            self._snapshot.graph.close()
            self._snapshot = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
