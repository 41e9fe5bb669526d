"""What the lists of this folder share: their pages, and their form of filters."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from fastapi import Query, Request

from kg.views.web.live import Live
from kg.views.web.narrowing import Form

PageNumber = Annotated[int, Query(ge=1)]


class Part(NamedTuple):
    rows: Sequence[Any]
    total: int
    number: int
    last: int


def page_of(rows: Sequence[Any], number: int, length: int) -> Part:
    """Past the end it is the last page, since these lists shrink as the user works."""
    last = max(1, -(-len(rows) // length))
    number = min(number, last)
    return Part(rows[(number - 1) * length : number * length], len(rows), number, last)


def filter_form(live: Live, request: Request, problem: str = "") -> Form:
    typed = {name: request.query_params.getlist(name) for name in request.query_params}
    return Form(live.answer(lambda pages: pages.atlas.topic_names), typed, problem)
