"""The pages that answer a question, and so need a server: search and drafts."""

from urllib.parse import parse_qs

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from kg.loader.errors import UsageError
from kg.views.pictures.closeups import neighbour_count
from kg.views.web import suggestions
from kg.views.web.live import Live
from kg.views.web.pages import Pages

_RESULTS = 20


def _search_page(pages: Pages, query: str) -> str:
    names, matches, problem = suggestions.suggestions(pages.atlas, pages.index, query, _RESULTS), [], ""
    try:
        matches = pages.library.search(query, k=_RESULTS) if query.strip() else []
    except UsageError as error:
        problem = "" if names else str(error)
    return pages.render("search", root="", query=query, names=names, matches=matches, problem=problem)


def _draft_page(pages: Pages, text: str) -> str:
    if not text.strip():
        return pages.draft(text, [], "Paste some text first.")
    try:
        hits = pages.library.similar(text=text, k=neighbour_count(pages.atlas))
    except UsageError as error:
        return pages.draft(text, [], str(error))
    return pages.draft(text, hits, "" if hits else "No paper in the library shares a word with this text.")


def routes(live: Live) -> APIRouter:
    router = APIRouter()

    @router.get("/search.html")
    def search(q: str = "") -> HTMLResponse:
        return HTMLResponse(live.answer(lambda pages: _search_page(pages, q)))

    @router.get("/draft.html")
    def empty_draft() -> HTMLResponse:
        return HTMLResponse(live.answer(lambda pages: pages.draft("", [])))

    @router.post("/draft.html")
    async def draft(request: Request) -> HTMLResponse:
        text = parse_qs((await request.body()).decode(errors="replace")).get("text", [""])[0]
        return HTMLResponse(await run_in_threadpool(live.answer, lambda pages: _draft_page(pages, text)))

    return router
