"""Reading PDFs and searching for neighbours on a Dask cluster, through the functions that a laptop uses."""

import logging
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from kg.loader.errors import KgError
from kg.loader.library.folder import BUILD_VERSION
from kg.loader.parallel import Item, Result, Shared
from kg.loader.sources.reader_pool import ReaderPool, read_copy
from kg.loader.sources.reader_process import Reading

CONNECT_SECONDS, WORKER_SECONDS = 3, 30
_TASKS_PER_THREAD = 4


def _each(function: Callable[[Shared, Item], Result], shared: list[Shared], items: list[Item]) -> list[Result]:
    # As on one machine, so that sums round the same way. Not undone, since other tasks run beside this one.
    threadpool_limits(1)
    return [function(shared[0], item) for item in items]


def _boxed(shared: Shared) -> list[Shared]:
    return [shared]


def _build_version() -> int:
    return BUILD_VERSION


class Cluster:
    """The scheduler and workers need `paper-kg[dask]`, and no access to the files: each PDF is sent."""

    def __init__(self, address: str, here: ReaderPool) -> None:
        try:
            distributed = import_module("distributed")
        except ImportError as error:
            raise KgError("--scheduler needs Dask. Install kg with the extra `dask`.") from error
        self._address, self._here = address, here
        self._log = logging.getLogger("distributed")
        self._log_level = self._log.level
        self._log.setLevel(logging.CRITICAL + 1)  # it would log a traceback beside each of our messages
        self._client: Any = None
        try:
            with suppress(Exception):  # an address can be wrong in many ways
                self._client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
            if self._client is None:
                raise KgError(f"No Dask scheduler answers at {address}. Give its address as tcp://HOST:PORT.")
            with self._failing_clearly():
                self.at_once = 2 * self._await_threads()
                self._check_versions()
        except BaseException:
            self.close()
            raise

    @contextmanager
    def _failing_clearly(self) -> Iterator[None]:
        """Turn any failure into a `KgError`. Dask has no base error, and hands on whatever a worker raises."""
        try:
            yield
        except KgError:
            raise
        except Exception as error:
            cause = str(error).strip().partition("\n")[0] or type(error).__name__
            raise KgError(f"The Dask cluster at {self._address} could not finish the load: {cause:.200}") from error

    def _await_threads(self) -> int:
        """The cluster's number of threads, once it has any. Dask itself would wait for a worker for ever."""
        deadline = time.monotonic() + WORKER_SECONDS
        while not (threads := sum(self._client.nthreads(callback_timeout=WORKER_SECONDS).values())):
            if time.monotonic() > deadline:
                raise KgError(f"The Dask scheduler at {self._address} has no workers.")
            time.sleep(0.1)
        return int(threads)

    def _check_versions(self) -> None:
        """Refuse a worker with another version of kg, which might rank neighbours differently."""
        for worker, theirs in self._client.run(_build_version, on_error="return").items():
            if theirs != BUILD_VERSION and not isinstance(theirs, OSError):  # as from one that has just left
                raise KgError(f"The Dask worker at {worker} needs this version of kg. Install it there.")

    def _submit(self, function: Callable[..., object], *arguments: object) -> Any:
        with self._failing_clearly():
            return self._client.submit(function, *arguments, pure=False)

    def _result(self, future: Any) -> Any:
        with self._failing_clearly():
            while not future.done():
                with suppress(TimeoutError):
                    return future.result(timeout=CONNECT_SECONDS)
                self._await_threads()
            return future.result()

    def read(self, path: Path, seconds: float) -> Reading:
        if path.suffix.lower() != ".pdf":
            return self._here.read(path, seconds)  # an export finds its attachments by its own path
        reading: Reading = self._result(self._submit(read_copy, path.read_bytes(), path.name, seconds))
        return reading

    def parallel_map(
        self, function: Callable[[Shared, Item], Result], shared: Shared, items: Sequence[Item]
    ) -> Iterator[Result]:
        # A task and not scattered data, which would be lost with the worker that held it.
        with warnings.catch_warnings(action="ignore"):
            held = self._submit(_boxed, shared)
        size = max(1, len(items) // (_TASKS_PER_THREAD * self.at_once))
        parts = [list(items[start : start + size]) for start in range(0, len(items), size)]
        for future in [self._submit(_each, function, held, part) for part in parts]:
            yield from self._result(future)

    def close(self) -> None:
        if self._client is not None:
            with suppress(OSError):
                self._client.close()
        self._log.setLevel(self._log_level)
