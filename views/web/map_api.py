"""What the explorer's pictures ask for once they are open. It is no part of the documented API."""

from collections.abc import Callable
from typing import Annotated

import msgspec
import polars as pl
from fastapi import APIRouter, Query, Response

from kg.loader.errors import NotFoundError, UsageError
from kg.views.pictures.atlas import Atlas
from kg.views.web.live import Live
from kg.views.web.undrawn import undrawn

Ids = Annotated[list[str], Query(max_length=200)]


def _held(atlas: Atlas, papers: list[str]) -> list[str]:
    for paper in papers:
        if paper not in atlas.rows:
            raise NotFoundError(f"No paper has the id {paper!r}.")
    return papers


def routes(live: Live) -> APIRouter:
    router = APIRouter(prefix="/api/map")

    def answer(question: Callable[[Atlas], object]) -> Response:
        content = live.answer(lambda pages: question(pages.atlas))
        return Response(msgspec.json.encode(content), media_type="application/json")

    @router.get("/whys")
    def whys(source: Ids, target: Ids) -> Response:
        """The reasons for some links."""
        if len(source) != len(target):
            raise UsageError("Each source needs one target.")
        return answer(lambda atlas: atlas.link_whys([*zip(_held(atlas, source), _held(atlas, target), strict=True)]))

    @router.get("/undrawn")
    def left_out(id: Ids) -> Response:
        """Papers that the map lacks, with their ties to those that it has. Unknown ids are passed over."""
        return answer(lambda atlas: undrawn(atlas, [atlas.rows[paper] for paper in id if paper in atlas.rows]))

    @router.get("/members")
    def members(topic: Ids) -> Response:
        """The papers that have one of these as their main topic. The filter `topic` takes in more."""
        return answer(lambda atlas: atlas.overview.papers.filter(pl.col("topic").is_in(topic))["id"].to_list())

    return router
