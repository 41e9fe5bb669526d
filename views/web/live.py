"""The pages of whichever build is current."""

import gc
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from typing import TypeVar

from kg.queries import Library
from kg.queries.snapshot import Snapshot
from kg.views.web import suggestions
from kg.views.web.addresses import address
from kg.views.web.edition import Edition
from kg.views.web.pages import Views

Answer = TypeVar("Answer")


def _prepare(views: Views) -> None:
    """Do what the first requests would wait for, the map first. They report any failure themselves."""
    views.page("index.html")
    suggestions.suggestions(views.atlas, views.index, "a", 1)
    for paper in views.atlas.ids[:1]:
        views.page(address("papers", paper))
    for author in views.atlas.authors["id"][-1:]:
        views.page(address("authors", author))
    views.page(address("all", "topics"))
    import_module("kg.queries.ranking.search")
    gc.collect()  # an earlier build's caches refer to themselves, and hold its graph open


class Live:
    def __init__(self, library: Library, title: str) -> None:
        self.library, self.edition = library, Edition(title)
        self._views: Views | None = None
        self._lock, self._background = threading.Lock(), ThreadPoolExecutor(1)
        self.answer(lambda _: None)

    def _views_of(self, snapshot: Snapshot) -> Views:
        with self._lock:
            if self._views is None or self._views.snapshot is not snapshot:
                self._views = Views(snapshot, self.edition)
                self._background.submit(_prepare, self._views)
            return self._views

    def answer(self, question: Callable[[Views], Answer]) -> Answer:
        return self.library.answer(lambda snapshot: question(self._views_of(snapshot)))

    def close(self) -> None:
        self._background.shutdown(cancel_futures=True)
