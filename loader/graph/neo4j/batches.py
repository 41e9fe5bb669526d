"""Sends rows to Neo4j in batches, two at a time, and makes the next while the server works."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import polars as pl

from kg.loader.graph.neo4j.connection import Connection

BATCH_ROWS = 40_000
BATCH_BYTES = 8 << 20
SESSIONS = 2


class Batches:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._pool = ThreadPoolExecutor(SESSIONS)
        self._under_way: deque[Future[object]] = deque()

    def send(
        self,
        text: str,
        rows: pl.LazyFrame,
        parameters: Callable[[pl.DataFrame], dict[str, object]],
        alone: bool = False,
    ) -> None:
        """Run `text` for each batch of `rows`. Unless each must run `alone`, the last may still run on return."""
        for batch in _slices(rows):
            given = parameters(batch)
            self.wait(leaving=0 if alone else SESSIONS)
            self._under_way.append(self._pool.submit(self._connection.write, text, given))
        if alone:
            self.wait()

    def wait(self, leaving: int = 0) -> None:
        while len(self._under_way) > leaving:
            self._under_way.popleft().result()

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


def _slices(rows: pl.LazyFrame) -> Iterator[pl.DataFrame]:
    for chunk in rows.collect_batches(chunk_size=BATCH_ROWS):
        if chunk.height:
            yield from chunk.iter_slices(max(1, chunk.height * BATCH_BYTES // int(chunk.estimated_size() + 1)))
