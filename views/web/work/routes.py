"""Where the pages and calls of this folder are registered."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Body, Depends, Query
from fastapi.responses import HTMLResponse

from kg.loader.errors import NotFoundError
from kg.views.web.access import Access
from kg.views.web.lists import Part, page_count
from kg.views.web.live import Live

Register = Callable[[Any], Any]
PaperId = Annotated[str, Body(embed=True, max_length=2000)]
PaperIds = Annotated[list[str], Body(embed=True)]
PageNumber = Annotated[int, Query(ge=1)]


def page_of(rows: Sequence[Any], number: int, length: int) -> Part:
    """Past the end it is the last page, since these lists shrink as the user works."""
    number = min(number, page_count(len(rows), length))
    return Part(rows[(number - 1) * length : number * length], len(rows), number, "?page={}".format, length)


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
        return HTMLResponse(self.live.answer(lambda pages: pages.render(template, root, **values)))

    def present_id(self, id: str) -> str:
        if not (present := self.live.library.aliases().get(id)):
            raise NotFoundError(f"No paper has the id {id!r}.")
        return present
