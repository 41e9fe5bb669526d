"""Adds this folder's pages, calls and scripts to the explorer."""

import json
from pathlib import Path

from fastapi import APIRouter, Response

from kg.views.publishing import fingerprint
from kg.views.web.access import Access
from kg.views.web.live import Live
from kg.views.web.work import choices, correcting, duplicates, screening, tagging
from kg.views.web.work.rebuilds import Rebuild, Rebuilds
from kg.views.web.work.routes import Routes

STATIC = Path(__file__).with_name("static")


def add_work(live: Live, access: Access, api: APIRouter) -> APIRouter:
    """Add the calls to `api`, and return the pages."""
    routes, rebuilds, folder = Routes(live, access, api, APIRouter()), Rebuilds(live), live.library.folder
    identity = fingerprint(f"{folder.path} {folder.settings()['id']}")  # a copy of a library has the same id
    for part in (tagging, choices, screening):
        part.add_to(routes)
    for part in (duplicates, correcting):
        part.add_to(routes, rebuilds)

    @routes.question("/rebuilds")
    def all_rebuilds() -> list[Rebuild]:
        """The merges and corrections of this run, each running, done or failed."""
        return rebuilds.all

    @routes.pages.get("/library.js")
    def facts() -> Response:
        """What the scripts must know before they start. Pages are kept, and so cannot hold it."""
        running = [rebuild for rebuild in rebuilds.all if rebuild["state"] == "running"]
        known = {"id": identity, "build": live.library.version(with_tags=False), "running": running}
        return Response(f"export default {json.dumps(known)};\n", media_type="text/javascript")

    return routes.pages
