"""The pages of whichever build is current."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from kg.queries import Filters, Library
from kg.views.web import suggestions
from kg.views.web.addresses import address
from kg.views.web.pages import Edition, Pages

Answer = TypeVar("Answer")


def _prepare(pages: Pages) -> None:
    """Fill the caches that the first requests would wait for. Those report any failure themselves."""
    pages.page("index.html")
    for name in ("papers", "authors", "venues"):
        pages.page(address("all", name))
    suggestions.suggestions(pages.atlas, pages.index, "a", 1)
    for paper in pages.atlas.ids[:1]:
        pages.page(address("papers", paper))
    for author in pages.atlas.overview.authors["id"][-1:]:
        pages.page(address("authors", author))
    pages.page(address("all", "topics"))
    pages.library.search_page("warm", k=1, filters=Filters(year="2000.."))
    pages.library.similar(text="warm", k=1)


class Live:
    def __init__(self, library: Library, title: str) -> None:
        self.library, self.edition = library, Edition(title)
        self._pages: Pages | None = None
        self._lock, self._background = threading.Lock(), ThreadPoolExecutor(1)
        self.answer(lambda _: None)

    def _pages_of(self, pinned: Library) -> Pages:
        with self._lock:
            if self._pages is None or self._pages.library.version(with_tags=False) != pinned.version(with_tags=False):
                self._pages = Pages(pinned, self.edition)
                self._background.submit(_prepare, self._pages)
            return self._pages

    def answer(self, question: Callable[[Pages], Answer]) -> Answer:
        return self.library.pinned(lambda pinned: question(self._pages_of(pinned)))

    def close(self) -> None:
        self._background.shutdown(cancel_futures=True)
