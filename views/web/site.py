"""Writing every page as a file."""

import gc
import multiprocessing
import signal
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

import msgspec
from threadpoolctl import threadpool_limits

from kg.loader.errors import KgError
from kg.loader.graph.engines import open_graph
from kg.loader.library.folder import Build, Folder
from kg.loader.parallel import cores
from kg.queries.snapshot import Snapshot
from kg.views.web import suggestions
from kg.views.web.edition import Edition
from kg.views.web.pages import Views
from kg.views.web.render import STATIC
from kg.views.web.site_folder import claimed

_PAGES_PER_WORKER, _MOST_WORKERS = 1_000, 4  # each worker holds the tables
_BATCH = 100


def _write(views: Views, folder: Path, addresses: list[str]) -> None:
    with threadpool_limits(1):  # threads only slow down products this small
        for address in addresses:
            (folder / address).write_bytes(views.page(address).encode())


@cache
def _worker_views(library: Folder, build: Build, neo4j: str | None, edition: Edition) -> Views:
    gc.set_threshold(100_000)  # pages leave no cycles, and the tables are slow to walk
    return Views(Snapshot(library, build, open_graph(library, build, neo4j)), edition)


def _write_in_worker(source: tuple[Folder, Build, str | None, Edition], folder: Path, batch: list[str]) -> None:
    _write(_worker_views(*source), folder, batch)


def _write_pages(views: Views, folder: Path, addresses: list[str], neo4j: str | None) -> None:
    workers = min(cores(), _MOST_WORKERS, len(addresses) // _PAGES_PER_WORKER)
    if workers < 2:
        _write(views, folder, addresses)
        return
    source = (views.snapshot.folder, views.snapshot.build, neo4j, views.edition)
    batches = (addresses[start : start + _BATCH] for start in range(0, len(addresses), _BATCH))
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(workers, context, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        list(pool.map(partial(_write_in_worker, source, folder), batches))
    finally:
        pool.shutdown(cancel_futures=True)


def _search_index(views: Views) -> bytes:
    """A script, since a page opened from a disk may not fetch data."""
    rows = [
        suggestions.described(views.atlas, entry) | {"name": entry["name"], "about": entry["about"]}
        for entry in views.index.iter_rows(named=True)
    ]
    return b"window.searchIndex = " + msgspec.json.encode(rows) + b";\n"


def write_site(snapshot: Snapshot, folder: Path, edition: Edition, neo4j: str | None = None) -> int:
    """Return the number of pages."""
    views = Views(snapshot, edition)
    addresses = list(views.addresses())
    extras = {f"static/{path.name}": path.read_bytes() for path in STATIC.iterdir()}
    extras["static/index.js"] = _search_index(views)
    extras["search.html"] = views.render("search", root="", query="").encode()
    try:
        with claimed(folder, {*addresses, *extras}):
            for name, content in extras.items():
                (folder / name).write_bytes(content)
            _write_pages(views, folder, addresses, neo4j)
    except OSError as error:
        raise KgError(f"Cannot write {error.filename or folder}: {error.strerror}.") from error
    return len(addresses) + 1
