"""A paper's own file. A request names the paper by its id, and only the library says where the file lies."""

import os
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import FileResponse

from kg.loader.errors import NotFoundError
from kg.loader.sources.decoding import read_text
from kg.views.web.live import Live

# A saved web page is a stranger's, so it runs nothing, fetches nothing, and has no part in the explorer's origin.
_ISOLATED = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"


def routes(live: Live) -> APIRouter:
    router = APIRouter()

    @router.api_route("/file", methods=["GET", "HEAD"])
    def file(id: Annotated[str, Query(max_length=2000)]) -> Response:
        if not (records := live.library.records([id])) or not records[0]["file"]:
            raise NotFoundError("The library has no file of that paper.")
        if not (path := Path(records[0]["file"])).is_file() or not os.access(path, os.R_OK):
            raise NotFoundError(f"{path} is gone or cannot be read. If you have moved it, load its new folder.")
        if (ending := path.suffix.lower()) == ".pdf":
            # Browsers do not start their PDF viewers under a stricter policy.
            policy = {"Content-Security-Policy": "frame-ancestors 'none'"}
            return FileResponse(
                path, 200, policy, "application/pdf", None, path.name, content_disposition_type="inline"
            )
        media_type = "text/html" if ending in (".html", ".htm", ".xhtml") else "text/plain"
        return Response(read_text(path), 200, {"Content-Security-Policy": _ISOLATED}, media_type)

    return router
