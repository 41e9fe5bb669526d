"""Writes every page as a file."""

import multiprocessing
import pickle
import signal
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

import msgspec
from threadpoolctl import threadpool_limits

from kg.loader.errors import KgError
from kg.loader.parallel import collect_garbage_rarely, cores
from kg.queries import Library
from kg.views.publishing import public_id
from kg.views.web import suggestions
from kg.views.web.pages import Edition, Pages
from kg.views.web.render import STATIC
from kg.views.web.site_folder import claimed
from kg.views.web.undrawn import undrawn_script

_PAGES_PER_WORKER, _MOST_WORKERS = 1_000, 4  # each worker holds the tables
_BATCH = 100


def _write(pages: Pages, folder: Path, addresses: list[str]) -> None:
    with threadpool_limits(1):  # threads only slow down products this small
        for address, page in zip(addresses, pages.several(addresses), strict=True):
            (folder / address).write_bytes(page.encode())


@cache
def _pages_of_worker(pickled: bytes) -> Pages:
    """A worker opens the library once. It comes as bytes, since unpickling it with every batch would open it anew."""
    collect_garbage_rarely()
    return Pages(*pickle.loads(pickled))


def _write_in_worker(pickled: bytes, folder: Path, addresses: list[str]) -> None:
    _write(_pages_of_worker(pickled), folder, addresses)


def _write_pages(pages: Pages, folder: Path, addresses: list[str]) -> None:
    workers = min(cores(), _MOST_WORKERS, len(addresses) // _PAGES_PER_WORKER)
    batches = (addresses[start : start + _BATCH] for start in range(0, len(addresses), _BATCH))
    if workers < 2:
        for batch in batches:
            _write(pages, folder, batch)
        return
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(workers, context, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        list(pool.map(partial(_write_in_worker, pickle.dumps((pages.library, pages.edition)), folder), batches))
    finally:
        pool.shutdown(cancel_futures=True)


def _search_index(pages: Pages) -> bytes:
    """The suggestions as a script, since a page opened from a disk may not fetch data."""
    rows = [
        suggestions.described(pages.atlas, entry)
        | {"id": public_id(entry["id"]), "name": entry["name"], "about": entry["about"]}
        | ({"doi": entry["doi"]} if entry["doi"] else {})
        for entry in pages.index.iter_rows(named=True)
    ]
    return b"window.searchIndex = " + msgspec.json.encode(rows) + b";\n"


def write_site(library: Library, folder: Path, edition: Edition) -> int:
    """Write the site of a pinned library, and return the number of its pages."""
    pages = Pages(library, edition)
    addresses = list(pages.addresses())
    extras = {f"static/{path.name}": path.read_bytes() for path in STATIC.iterdir()}
    extras["static/index.js"] = _search_index(pages)
    extras["static/undrawn.js"] = undrawn_script(pages.atlas)
    extras["search.html"] = pages.render("search", root="", query="").encode()
    try:
        with claimed(folder, {*addresses, *extras}):
            for name, content in extras.items():
                (folder / name).write_bytes(content)
            _write_pages(pages, folder, addresses)
    except OSError as error:
        raise KgError(f"Cannot write {error.filename or folder}: {error.strerror}.") from error
    return len(addresses) + 1
