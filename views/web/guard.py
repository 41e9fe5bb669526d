"""What every request to the explorer must pass, and how a failure is told."""

from collections.abc import Awaitable, Callable

from fastapi import FastAPI, Request, Response
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse

from kg.loader.errors import KgError, NotFoundError, UsageError
from kg.views.web.access import Access
from kg.views.web.live import Live
from kg.views.web.render import STATIC, policy, render
from kg.views.web.work.merged_pages import moved_page

_MOST_BYTES = 10_000_000
_HEADERS = {
    "Content-Security-Policy": policy("'self'", "'self'") + "; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_HOW_TO_ENTER = (
    "The token is missing or wrong. Send the header `Authorization: token TOKEN`, or add `?token=TOKEN`. "
    "It is the value of KG_TOKEN if `kg serve` was started with that, and else in the address that it printed."
)
Answer = Callable[[Request], Awaitable[Response]]


def _wants_json(request: Request) -> bool:
    is_call = request.url.path.startswith(("/api/", "/openapi.json"))
    return is_call or request.headers.get("accept") == "application/json"


def _refusal(request: Request, access: Access) -> Response:
    challenge = {"WWW-Authenticate": "Bearer"}
    if _wants_json(request):
        return JSONResponse({"detail": _HOW_TO_ENTER}, 401, challenge)
    page = render("refusal", is_wrong="token" in request.query_params, is_fixed=access.is_fixed)
    return HTMLResponse(page, 401, challenge)


async def _remembered(request: Request, answer: Answer, access: Access) -> Response:
    """The answer to an address with a token. A browser is sent on without it, which clears the address bar."""
    is_browsing = request.method == "GET" and "text/html" in request.headers.get("accept", "")
    if is_browsing and not _wants_json(request):
        response: Response = RedirectResponse(request.url.remove_query_params("token"), 303)
    else:
        response = await answer(request)
    access.remember(request, response)
    return response


def guard(app: FastAPI, live: Live, access: Access) -> None:
    open_to_all = {f"/static/{path.name}" for path in STATIC.iterdir()}  # the same for every library

    def failure(request: Request, status: int, message: str) -> Response:
        if _wants_json(request):
            return JSONResponse({"detail": message}, status)
        return HTMLResponse(render("failure", edition=live.edition, root="/", message=message), status)

    @app.exception_handler(KgError)
    def explain(request: Request, error: KgError) -> Response:
        if isinstance(error, NotFoundError) and (moved := moved_page(live.library, request.url.path)):
            return RedirectResponse(moved)
        status = 404 if isinstance(error, NotFoundError) else 400 if isinstance(error, UsageError) else 503
        return failure(request, status, str(error))

    @app.middleware("http")
    async def check(request: Request, answer: Answer) -> Response:
        is_admitted = access.admits(request)
        if not is_admitted and request.scope["path"] in open_to_all:
            response = await answer(request)
        elif not is_admitted:
            response = _refusal(request, access)
        elif "transfer-encoding" in request.headers:
            response = failure(request, 411, "Send the text with a Content-Length.")
        elif int(request.headers.get("content-length", 0)) > _MOST_BYTES:
            response = failure(request, 413, f"The text is too long. The limit is {_MOST_BYTES:,} bytes.")
        elif "token" in request.query_params:
            response = await _remembered(request, answer, access)
        else:
            response = await answer(request)
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    # Another site could otherwise point its own name at this machine, and read the answers.
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"], www_redirect=False)
