"""The JSON API. It names things by id alone, so that no request can make kg read a file."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, TypeVar, get_type_hints

import msgspec
from fastapi import APIRouter, Body, Depends, FastAPI, Query, Response
from fastapi.openapi.utils import get_openapi
from fastapi.responses import JSONResponse

from kg.queries import Id, answers
from kg.views.web.live import Live
from kg.views.web.narrowing import Narrowing, refuse_unknown
from kg.views.web.suggestions import Suggestion, suggestions

TOTAL = "X-Total-Count"
Exact = Annotated[str, Query(max_length=2000, description="The exact id.")]
Count = Annotated[int, Query(ge=1, le=1000, description="How many.")]
Words = Annotated[str, Query(max_length=10_000, description="The words to look for.")]
Offset = Annotated[int, Query(ge=0, le=10**9, description=f"How many to skip. The header {TOTAL} counts them all.")]
Model = Literal["combined", "tfidf", "lsi", "lda", "embedding"]
Listed = TypeVar("Listed")


def _page(response: Response, rows: list[Listed], total: int) -> list[Listed]:
    response.headers[TOTAL] = str(total)
    return rows


def routes(live: Live) -> APIRouter:
    router, library = APIRouter(prefix="/api", dependencies=[Depends(refuse_unknown)]), live.library

    def get(path: str) -> Callable[[Any], Any]:
        return router.get(path, response_model=None)

    @get("/suggest")
    def suggest(response: Response, q: Words, k: Count = 8, offset: Offset = 0) -> list[Suggestion]:
        """The papers, topics, authors and venues whose words start as typed, or the papers whose DOI does."""
        return _page(response, *live.answer(lambda pages: suggestions(pages.atlas, pages.index, q, k, offset)))

    @get("/search")
    def search(
        response: Response, q: Words, filters: Narrowing, k: Count = 10, offset: Offset = 0
    ) -> list[answers.Match]:
        """The papers whose full text best matches, each with the matching sentence."""
        found = library.search_page(q, k=k, offset=offset, filters=filters)
        return _page(response, found["matches"], found["total"])

    @get("/papers")
    def papers(
        response: Response,
        filters: Narrowing,
        k: Annotated[int, Query(ge=1, description="How many.")] = 100,
        offset: Offset = 0,
    ) -> list[answers.Listed]:
        """The papers that pass the filters, newest first."""
        listing = library.papers_page(filters, k=k, offset=offset)
        return _page(response, listing["papers"], listing["total"])

    @get("/ids")
    def ids(filters: Narrowing) -> list[str]:
        """The ids of all papers that pass the filters."""
        return JSONResponse(library.ids(filters))  # type: ignore[return-value]  # FastAPI would inspect each id

    @get("/paper")
    def paper(id: Exact) -> answers.PaperPage:
        """All that is known of one paper."""
        return library.show(Id(id))

    @get("/similar")
    def similar(
        response: Response, id: Exact, filters: Narrowing, model: Model = "combined", k: Count = 10, offset: Offset = 0
    ) -> list[answers.Hit]:
        """A paper's nearest papers, each with the reasons."""
        nearest = library.similar_page(Id(id), model=model, k=k, offset=offset, filters=filters)
        return _page(response, nearest["hits"], nearest["total"])

    @router.post("/draft", response_model=None)
    def draft(
        response: Response,
        text: Annotated[str, Body(embed=True)],
        filters: Narrowing,
        model: Model = "combined",
        k: Count = 10,
        offset: Offset = 0,
    ) -> list[answers.Hit]:
        """The papers nearest to a text, sent as {"text": "…"}. Nothing is stored."""
        nearest = library.similar_page(text=text, model=model, k=k, offset=offset, filters=filters)
        return _page(response, nearest["hits"], nearest["total"])

    @get("/why")
    def why(id: Exact, other: Exact) -> answers.Reasons:
        """What two papers share."""
        return library.why(Id(id), Id(other))

    @get("/topics")
    def topics(filters: Narrowing, model: Literal["lda", "lsi"] = "lda") -> list[answers.Topic]:
        """The LDA topics or the LSI dimensions, counted within the papers that pass the filters."""
        return library.topics(model, filters=filters)

    @get("/topic")
    def topic(id: Exact, k: Count = 10) -> answers.TopicPage:
        """One topic with its words, top papers, top authors and share by year."""
        return library.topic(Id(id), k=k)

    @get("/trends")
    def trends(filters: Narrowing) -> list[answers.Trend]:
        """The LDA topics from the fastest rising to the fastest falling."""
        return library.trends(str(filters.year or ""), filters=filters._replace(year=None))

    @get("/author")
    def author(id: Exact, k: Count = 10) -> answers.AuthorPage:
        """One person's papers, topics, co-authors and kindred authors."""
        return library.author(Id(id), k=k)

    return router


def description(app: FastAPI, router: APIRouter) -> dict[str, Any]:
    """The OpenAPI document. msgspec describes the answers, as Pydantic refuses Python 3.11's TypedDict."""
    document = get_openapi(title=app.title, version=app.version, routes=router.routes)
    endpoints: list[Any] = router.routes
    shapes, components = msgspec.json.schema_components(
        [get_type_hints(route.endpoint)["return"] for route in endpoints], ref_template="#/components/schemas/{name}"
    )
    document["components"]["schemas"] |= components
    document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    document["security"] = [{"token": []}]
    for route, shape in zip(endpoints, shapes, strict=True):
        for operation in document["paths"][route.path].values():
            operation["responses"]["200"]["content"]["application/json"]["schema"] = shape
    return document
