"""Follows a library from build to build as loads replace them, and has a damaged one rebuilt."""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from kg.loader.errors import DamagedError, KgError
from kg.loader.library.folder import Build, Folder
from kg.loader.progress import Progress
from kg.queries.snapshot import Answer, Snapshot


class CurrentSnapshot:
    """Each answer comes from one whole build: the newest when it was asked for. Threads may share it."""

    def __init__(self, folder: Folder, neo4j: str | None, progress: Progress) -> None:
        self.folder, self._neo4j, self._progress = folder, neo4j, progress
        self._snapshot: Snapshot | None = None
        self._stands_for: Build | None = None  # the current build when the snapshot was opened
        self._spares = ExitStack()
        self._opening = threading.Lock()
        self.answer(lambda _: None)

    def answer(self, question: Callable[[Snapshot], Answer]) -> Answer:
        """Run `question`, and again if a load has deleted the build under it, or after mending the build."""
        may_mend = True
        while True:
            build = self._current_build()
            try:
                return question(self._snapshot_of(build))
            except Exception as error:
                if self._current_build() != build:
                    continue
                is_suspect = isinstance(error, DamagedError) or not isinstance(error, KgError)
                if not (may_mend and is_suspect and build and build.flaw(thorough=True)):
                    raise
                may_mend = False
                self._snapshot_of(build, is_flawed=True)

    def _current_build(self) -> Build | None:
        """The current build, or None if the library had one and has lost it."""
        try:
            return self.folder.current()
        except DamagedError:
            if self.folder.ids.exists():
                return None
            raise

    def _snapshot_of(self, build: Build | None, is_flawed: bool = False) -> Snapshot:
        with self._opening:
            if is_flawed or self._snapshot is None or self._stands_for != build:
                whole = build if build and not is_flawed and not build.flaw() else self._mended(build)
                # An older snapshot closes once the last question that uses it has let it go.
                self._snapshot = Snapshot(self.folder, whole, self._neo4j, self._progress.tell)
                self._stands_for = whole if whole.path.parent == self.folder.builds else build
            return self._snapshot

    def _mended(self, flawed: Build | None) -> Build:
        if (current := self._current_build()) and current != flawed:
            return current  # a load has replaced it, and may still hold the lock
        from tempfile import TemporaryDirectory

        from kg.loader.pipeline import repair

        def spare() -> Path:
            return Path(self._spares.enter_context(TemporaryDirectory(prefix="kg-")))

        return repair(self.folder, self._progress, spare)

    def close(self) -> None:
        if self._snapshot:
            self._snapshot.graph.close()
            self._snapshot = None
        self._spares.close()
