"""Reading PDFs and searching for neighbours on a Dask cluster, through the functions that a laptop uses."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from kg.loader.errors import KgError
from kg.loader.parallel import Item, Result, Shared
from kg.loader.reading.readers import Readers, read_copy
from kg.loader.reading.worker import Reading

_CONNECT_SECONDS, _WORKER_SECONDS = 3, 30
_TASKS_PER_THREAD = 4


def _each(
    function: Callable[[Shared, Item], Result], shared: list[Shared], items: list[Item]
) -> list[Result]:
    with threadpool_limits(1):  # as on one machine, so that sums round the same way
        return [function(shared[0], item) for item in items]


def _boxed(shared: Shared) -> list[Shared]:
    return [shared]


class Cluster:
    """Workers need `paper-kg[dask]`, and no access to the files: each PDF is sent to them."""

    def __init__(self, address: str, here: Readers) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise KgError("--scheduler needs Dask. Install kg with the extra `dask`.") from error
        try:
            self._client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise KgError(f"No Dask scheduler answers at {address}.") from error
        try:
            self._client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError as error:
            self.close()
            raise KgError(f"The Dask scheduler at {address} has no workers.") from error
        self._here = here
        self.at_once = 2 * sum(self._client.nthreads().values())

    def _result(self, future: Any) -> Any:
        from concurrent.futures import CancelledError

        from distributed import KilledWorker

        try:
            return future.result()
        except (KilledWorker, CancelledError, OSError, ImportError) as error:
            raise KgError(f"The Dask cluster could not finish the load: {error}") from error

    def read(self, path: Path, seconds: float) -> Reading:
        if path.suffix.lower() != ".pdf":
            return self._here.read(path, seconds)  # an export finds its attachments by its own path
        reading: Reading = self._result(
            self._client.submit(read_copy, path.read_bytes(), path.name, seconds, pure=False)
        )
        return reading

    def spread(
        self, function: Callable[[Shared, Item], Result], shared: Shared, items: Sequence[Item]
    ) -> Iterator[Result]:
        import warnings

        # A task and not scattered data, which would be lost with the worker that held it.
        with warnings.catch_warnings(action="ignore"):
            held = self._client.submit(_boxed, shared, pure=False)
        size = max(1, len(items) // (_TASKS_PER_THREAD * self.at_once))
        parts = [list(items[start : start + size]) for start in range(0, len(items), size)]
        for future in [self._client.submit(_each, function, held, part, pure=False) for part in parts]:
            yield from self._result(future)

    def close(self) -> None:
        self._client.close()
