"""The chosen papers. The browser keeps them, and hands them over for a page or a file that needs an address."""

import hashlib
import threading
from typing import Annotated, TypedDict

from fastapi import Query, Request, Response

from kg.loader.errors import NotFoundError, UsageError
from kg.queries import Filters, Id, Library
from kg.queries.answers import Hit
from kg.views.web.narrowing import Narrowing
from kg.views.web.work import downloads
from kg.views.web.work.paging import PageNumber, filter_form, page_of
from kg.views.web.work.routes import PaperIds, Routes

_MOST_KEPT = 200
_PAGE_LENGTH, _HITS, _MOST_HITS = 200, 50, 1000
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


def _like(library: Library, ids: list[str], sample: list[str], k: int, filters: Filters) -> list[Hit]:
    if len(sample) < len(ids):
        filters = filters._replace(ids=list(set(library.ids()).difference(ids)))
    return library.similar([*map(Id, sample)], k=k, filters=filters) if ids else []


def add_to(routes: Routes) -> None:
    live, library = routes.live, routes.live.library
    choices = _Choices(library)

    @routes.write("/choice")
    def choice(ids: PaperIds) -> Choice:
        """Name some papers for this run, as for /chosen/NAME/bibtex and /like/NAME.html. Send {"ids": […]}."""
        return choices.keep(ids)

    @routes.pages.get("/chosen/{name}.html")
    def review(name: str, page: PageNumber = 1) -> Response:
        part = page_of(choices[name], page, _PAGE_LENGTH)
        return routes.page("chosen", "../", part=part, papers=library.records(part.rows))

    @routes.pages.get("/chosen/{name}/{format}")
    def download(name: str, format: downloads.Format) -> Response:
        return library.pinned(lambda pinned: downloads.download(pinned, choices[name], format))

    @routes.pages.get("/like/{name}.html")
    def like(
        request: Request, name: str, filters: Narrowing, k: Annotated[int, Query(ge=1, le=_MOST_HITS)] = _HITS
    ) -> Response:
        ids, hits, problem = choices[name], [], ""
        sample = _sample(ids, live.answer(lambda pages: len(pages.atlas.ids)))
        try:
            hits = _like(library, ids, sample, k, filters)
        except (UsageError, NotFoundError) as error:
            problem = str(error)
        further = request.url.include_query_params(k=min(k + _HITS, _MOST_HITS)).query
        return routes.page(
            "like",
            "../",
            name=name,
            total=len(ids),
            sampled=len(sample),
            first=library.records(ids[:3]),
            hits=hits,
            form=filter_form(live, request, problem),
            further=further if len(hits) == k < _MOST_HITS else "",
        )
