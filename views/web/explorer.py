"""The explorer as a web application."""

import mimetypes

from fastapi import FastAPI
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from kg.views.web import api, asking, map_api, paper_files
from kg.views.web.access import Access
from kg.views.web.guard import guard
from kg.views.web.live import Live
from kg.views.web.render import STATIC, render
from kg.views.web.work import mounting

_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript"}


def explorer(live: Live, access: Access) -> FastAPI:
    app, router = FastAPI(title="kg", version="1", openapi_url=None), api.routes(live)
    guard(app, live, access)
    app.include_router(mounting.add_work(live, access, router))
    app.include_router(router)
    app.include_router(asking.routes(live))
    app.include_router(map_api.routes(live))
    app.include_router(paper_files.routes(live))
    # Python takes media types from the Windows registry, where a script may be text/plain. No browser would run it.
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=STATIC, follow_symlink=True))  # a checkout is installed as links
    app.mount("/work", StaticFiles(directory=mounting.STATIC, follow_symlink=True))

    @app.get("/openapi.json")
    def openapi() -> JSONResponse:
        return JSONResponse(api.description(app, router))

    @app.get("/api.html")
    def api_page() -> HTMLResponse:
        return HTMLResponse(render("api", edition=live.edition, root="", document=api.description(app, router)))

    @app.api_route("/{path:path}", methods=["GET", "HEAD"])
    def page(path: str) -> HTMLResponse:
        return HTMLResponse(live.answer(lambda pages: pages.page(path or "index.html")))

    return app
