"""Opening a library, and holding it to one build or to some of its papers."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from copy import copy
from pathlib import Path
from typing import Self

from kg.loader.errors import NotFoundError
from kg.loader.graph.neo4j.address import EMBEDDED
from kg.loader.library.folder import Folder
from kg.loader.progress import Progress
from kg.queries.current_snapshot import CurrentSnapshot
from kg.queries.filters import Filters
from kg.queries.selection import selected
from kg.queries.snapshot import Answer, Snapshot


class OpenLibrary:
    def __init__(
        self, path: str | Path | None = None, *, neo4j: str | None = None, progress: Progress | None = None
    ) -> None:
        self.folder, self._neo4j, self._progress = Folder.find(path), neo4j, progress or Progress()
        self._source: CurrentSnapshot | Snapshot = CurrentSnapshot(self.folder, neo4j, self._progress)

    def close(self) -> None:
        if isinstance(self._source, CurrentSnapshot):  # a pinned library shares its snapshot with others
            self._source.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _answer(self, question: Callable[[Snapshot], Answer]) -> Answer:
        return self._source.answer(question)

    def _on(self, snapshot: Snapshot) -> Self:
        library = copy(self)
        library._source = snapshot
        return library

    def pinned(self, work: Callable[[Self], Answer]) -> Answer:
        """Call `work` with a library whose answers all come from one build, and again if a load deletes that."""
        return self._answer(lambda s: work(self._on(s)))

    @contextmanager
    def within(self, filters: Filters, *, also: Sequence[str] = (), refit: bool = False) -> Iterator[Self]:
        """A library of the selected papers and the ids in `also`, for questions. `refit` gives it its own topics."""
        from tempfile import TemporaryDirectory

        from kg.loader.pipeline import build_part

        def part(snapshot: Snapshot, home: Path) -> Snapshot | None:
            if (papers := selected(snapshot, filters)) is None:
                return None
            if not papers:
                raise NotFoundError("No paper passes the filters.")
            build = build_part(self.folder, snapshot.build, [*papers, *also], Folder(home), refit)
            return Snapshot(self.folder, build, EMBEDDED, snapshot.tell)

        with TemporaryDirectory(prefix="kg-") as home:
            if (snapshot := self._answer(lambda s: part(s, Path(home)))) is None:
                yield self
            else:
                with closing(snapshot.graph):
                    yield self._on(snapshot)

    def version(self, *, with_tags: bool = True) -> str:
        """A text that changes whenever the library does."""
        return self._answer(lambda s: s.build.id + (s.build.tags().version if with_tags else ""))
