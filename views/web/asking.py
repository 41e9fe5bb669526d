"""The pages that depend on their address's parameters, and so need a server: narrowed lists, search and drafts."""

import secrets
from collections import deque
from collections.abc import Callable
from urllib.parse import parse_qs

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, RedirectResponse

from kg.views.web import result_pages
from kg.views.web.filter_form import Form
from kg.views.web.live import Live
from kg.views.web.narrowing import form_of
from kg.views.web.pages import Pages

_NARROWED = ("/", "/index.html", "/all/{name}", "/topics/{name}", "/venues/{name}", "/years/{name}")
_DRAFTS_HELD = 20


def routes(live: Live) -> APIRouter:
    router = APIRouter()
    # A draft's address holds only a key, so that the browser's history never gets the text.
    drafts: deque[tuple[str, str]] = deque(maxlen=_DRAFTS_HELD)

    def answer(form: Form, page: Callable[[Pages], str]) -> HTMLResponse:
        """A browser's cache would show old tags on Back, and would put a draft on the disk."""
        is_fleeting = form.values("tag") or form.values("not_tag") or form.kept.get("draft")
        return HTMLResponse(live.answer(page), headers={"Cache-Control": "no-store"} if is_fleeting else None)

    def narrowed(request: Request) -> HTMLResponse:
        form, path = form_of(request), request.scope["path"].removeprefix("/") or "index.html"
        return answer(form, lambda pages: pages.page(path, form))

    for path in _NARROWED:
        router.add_api_route(path, narrowed, methods=["GET", "HEAD"])

    @router.get("/search.html")
    def search(request: Request) -> HTMLResponse:
        form = form_of(request, "q", "page", "names")
        return answer(form, lambda pages: result_pages.search(pages, form))

    def draft_page(form: Form) -> HTMLResponse:
        text = dict(drafts.copy()).get(form.kept["draft"])
        return answer(form, lambda pages: result_pages.draft(pages, text, form))

    @router.get("/draft.html")
    def held_draft(request: Request) -> HTMLResponse:
        return draft_page(form_of(request, "draft", "page"))

    @router.post("/draft.html")
    async def draft(request: Request) -> Response:
        key, fields = secrets.token_urlsafe(9), parse_qs((await request.body()).decode(errors="replace"))
        drafts.append((key, fields.get("text", [""])[0]))
        form = form_of(request, "draft", "page")._replace(kept={"draft": key})
        # Without a redirect, a browser's Back and Reload would ask to send the text again.
        if "text/html" in request.headers.get("accept", ""):
            return RedirectResponse(f"draft.html{form.query()}", 303)
        return await run_in_threadpool(draft_page, form)

    return router
