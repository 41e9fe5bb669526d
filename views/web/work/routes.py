"""Where the pages and calls of this folder are registered."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Body, Depends
from fastapi.responses import HTMLResponse

from kg.loader.errors import NotFoundError
from kg.views.web.access import Access
from kg.views.web.live import Live
from kg.views.web.render import render

Register = Callable[[Any], Any]
PaperId = Annotated[str, Body(embed=True, max_length=2000)]
PaperIds = Annotated[list[str], Body(embed=True)]


class Routes(NamedTuple):
    live: Live
    access: Access
    api: APIRouter
    pages: APIRouter

    def question(self, path: str, method: str = "GET", **options: Any) -> Register:
        extra: dict[str, Any] = {"parameters": []}  # api.html lists them
        return self.api.api_route(path, methods=[method], response_model=None, openapi_extra=extra, **options)

    def write(self, path: str) -> Register:
        return self.question(path, "POST", dependencies=[Depends(self.access.require_writer)])

    def page(self, template: str, root: str = "", **values: Any) -> HTMLResponse:
        return HTMLResponse(render(template, edition=self.live.edition, root=root, **values))

    def present_id(self, id: str) -> str:
        if not (present := self.live.library.aliases().get(id)):
            raise NotFoundError(f"No paper has the id {id!r}.")
        return present
