"""The chosen papers. The browser keeps them, and hands them over for a page or a file that needs an address."""

import hashlib
import threading
from functools import lru_cache, partial
from typing import TypedDict

from fastapi import Request, Response
from fastapi.responses import HTMLResponse

from kg.loader.errors import NotFoundError
from kg.queries import Filters, Id, Library
from kg.queries.answers import Nearest
from kg.views.web.filter_form import Form
from kg.views.web.lists import PAGE_LENGTH
from kg.views.web.narrowing import form_of
from kg.views.web.pages import Pages
from kg.views.web.result_pages import paged
from kg.views.web.work import downloads
from kg.views.web.work.routes import PageNumber, PaperIds, Routes, page_of

_MOST_KEPT = 200
_HITS = 20
# Each chosen paper is scored against the whole library, so of very many a sample stands for all.
_MOST_SCORES, _LEAST_SAMPLE = 5_000_000, 100


class Choice(TypedDict):
    name: str
    ids: list[str]  # as the papers are called now, without those that have left the library


class _Choices:
    """The latest choices of this run. Each is named after its papers, so a name always means the same."""

    def __init__(self, library: Library) -> None:
        self._library, self._lock = library, threading.Lock()
        self._kept: dict[str, list[str]] = {}

    def _present(self, ids: list[str]) -> list[str]:
        return list(dict.fromkeys(filter(None, map(self._library.aliases().get, ids))))

    def keep(self, ids: list[str]) -> Choice:
        ids = self._present(ids)
        name = hashlib.sha256("\0".join(ids).encode()).hexdigest()[:16]
        with self._lock:
            self._kept.pop(name, None)
            self._kept = dict([*self._kept.items(), (name, ids)][-_MOST_KEPT:])
        return Choice(name=name, ids=ids)

    def __getitem__(self, name: str) -> list[str]:
        if (ids := self._kept.get(name)) is None:
            raise NotFoundError("This address is from an earlier run of `kg serve`. Ask again with the chosen papers.")
        return self._present(ids)


def _sample(ids: list[str], papers: int) -> list[str]:
    size = min(len(ids), max(_LEAST_SAMPLE, _MOST_SCORES // max(1, papers)))
    return [ids[at * len(ids) // size] for at in range(size)]


def _nearest(library: Library, ids: list[str], sample: list[str], filters: Filters, offset: int) -> Nearest:
    if len(sample) < len(ids):
        filters = filters._replace(ids=list(set(library.ids()).difference(ids)))
    return library.similar_page([*map(Id, sample)], k=_HITS, offset=offset, filters=filters)


def _like_page(pages: Pages, name: str, ids: list[str], form: Form) -> str:
    sample = _sample(ids, len(pages.atlas.ids))
    ask = partial(_nearest, pages.library, ids, sample)
    results = paged(pages, form, f"{name}.html", "hits", _HITS, ask)
    first = pages.library.records(ids[:3])
    return pages.render("like", name=name, total=len(ids), sampled=len(sample), first=first, **results)


def add_to(routes: Routes) -> None:
    live, library = routes.live, routes.live.library
    choices = _Choices(library)

    @routes.write("/choice")
    def choice(ids: PaperIds) -> Choice:
        """Name some papers for this run, as for /chosen/NAME/bibtex and /like/NAME.html. Send {"ids": […]}."""
        return choices.keep(ids)

    @routes.pages.get("/chosen/{name}.html")
    def review(name: str, page: PageNumber = 1) -> Response:
        part = page_of(choices[name], page, PAGE_LENGTH)
        return routes.page("chosen", "../", part=part, papers=library.records(part.rows))

    @routes.pages.get("/chosen/{name}/{format}")
    def download(name: str, format: downloads.Format) -> Response:
        return library.pinned(lambda pinned: downloads.download(pinned, choices[name], format))

    @lru_cache(_MOST_KEPT)  # many papers take seconds, and Back should not
    def like_page(name: str, filters: tuple[tuple[str, str], ...], page: str, version: str) -> str:
        return live.answer(lambda pages: _like_page(pages, name, choices[name], Form(filters, {"page": page})))

    @routes.pages.get("/like/{name}.html")
    def like(request: Request, name: str) -> Response:
        form = form_of(request, "page")
        return HTMLResponse(like_page(name, form.pairs, form.kept["page"], library.version()))
