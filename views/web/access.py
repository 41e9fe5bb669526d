"""Who may use the explorer. Every account on a machine can reach its port, so a request must show a token."""

import os
import re
import secrets
from collections.abc import Iterable

from fastapi import HTTPException, Request, Response

from kg.loader.errors import UsageError

_AUTHORIZATION = re.compile(r"(?:token|bearer) +(\S+)", re.IGNORECASE)
_SECONDS_TO_TAKE_KEY = 300


def _holds(offers: Iterable[str], secret: str) -> bool:
    return any(secrets.compare_digest(offer.encode(errors="replace"), secret.encode()) for offer in offers)


def _cookie_name(request: Request, prefix: str = "kg") -> str:
    """Cookies ignore ports. The port is the one that the browser sees, which a tunnel may have changed."""
    return f"{prefix}-{request.url.port or 80}"


def _is_foreign(request: Request) -> bool:
    """Whether a browser says that another origin's page sent this. To it, another port is the same *site*."""
    own = f"http://{request.url.netloc}"
    return (
        request.headers.get("sec-fetch-site", "same-origin") != "same-origin"
        or request.headers.get("origin", own) != own
    )


class Access:
    """The token of one run: `KG_TOKEN`, or else a random one."""

    def __init__(self) -> None:
        fixed = os.environ.get("KG_TOKEN", "").strip()
        if not re.fullmatch(r"[!-~]*", fixed):
            raise UsageError("KG_TOKEN must fit in an HTTP header. Use only ASCII letters, digits and punctuation.")
        self.token, self.is_fixed = fixed or secrets.token_hex(24), bool(fixed)
        # A browser sends its cookies to this machine's other ports too, so they never hold the token itself.
        self._cookie = secrets.token_hex(24)
        # For the same reason the cookie cannot write. That takes this key, which the page keeps in its own storage.
        self._key = secrets.token_hex(24)

    def _has_token(self, request: Request) -> bool:
        tokens = request.query_params.getlist("token")
        if header := _AUTHORIZATION.fullmatch(request.headers.get("authorization", "")):
            tokens.append(header[1])
        return _holds(tokens, self.token)

    def admits(self, request: Request) -> bool:
        return self._has_token(request) or _holds([request.cookies.get(_cookie_name(request), "")], self._cookie)

    def require_writer(self, request: Request) -> None:
        if _is_foreign(request):
            raise HTTPException(403, "Only the explorer's own pages may make changes, and this came from another.")
        if not (self._has_token(request) or _holds([request.headers.get("kg-key", "")], self._key)):
            raise HTTPException(403, "A change needs the token. Open the address that `kg serve` printed once more.")

    def remember(self, request: Request, response: Response) -> None:
        # A strict cookie would be held back after a link from elsewhere, such as from the file that opens the browser.
        response.set_cookie(_cookie_name(request), self._cookie, httponly=True, samesite="lax")
        response.set_cookie(_cookie_name(request, "kg-key"), self._key, _SECONDS_TO_TAKE_KEY, samesite="lax")
