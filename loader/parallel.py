"""Runs a function over many items on this machine's cores. `kg.loader.cluster` does the same over Dask."""

import gc
import os
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol, TypeVar

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")


class ParallelMap(Protocol):
    """Yields `function(shared, item)` for each item, in order."""

    def __call__(
        self, function: Callable[[Shared, Item], Result], shared: Shared, items: Sequence[Item]
    ) -> Iterator[Result]: ...


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def collect_garbage_rarely() -> None:
    """For kg's own processes, which make millions of small objects and few cycles. docs/benchmarks.md has the gain."""
    gc.set_threshold(200_000)


def over_threads(
    function: Callable[[Shared, Item], Result],
    shared: Shared,
    items: Sequence[Item],
    threads: int | None = None,
    ahead: int = 512,
) -> Generator[Result, None, None]:
    """For work that releases the interpreter lock, as NumPy, SciPy, Polars and waiting on a process do.

    `ahead` bounds the results held behind one slow item.
    """
    pool = ThreadPoolExecutor(threads or cores())
    try:
        waiting: deque[Future[Result]] = deque()
        for item in items:
            waiting.append(pool.submit(function, shared, item))
            if len(waiting) > ahead:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
