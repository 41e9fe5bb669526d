"""The JSON API. It names things by id alone, so that no request can make kg read a file."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, get_type_hints

import msgspec
from fastapi import APIRouter, Body, FastAPI, Query
from fastapi.openapi.utils import get_openapi

from kg.queries import Filters, Id, answers
from kg.views.web.live import Live
from kg.views.web.narrowing import Narrowing
from kg.views.web.suggestions import Suggestion, suggestions

Exact = Annotated[str, Query(max_length=2000, description="The exact id.")]
Count = Annotated[int, Query(ge=1, le=1000, description="How many.")]
Words = Annotated[str, Query(max_length=2000, description="The words to look for.")]
Years = Annotated[str | None, Query(max_length=20, description="A year or range: 2007, 2005..2010, 2015..")]
Model = Literal["combined", "tfidf", "lsi", "lda", "embedding"]


def routes(live: Live) -> APIRouter:
    router, library = APIRouter(prefix="/api"), live.library

    def get(path: str) -> Callable[[Any], Any]:
        return router.get(path, response_model=None)

    @get("/suggest")
    def suggest(q: Words, k: Count = 8) -> list[Suggestion]:
        """The papers, topics, authors and venues whose words start as typed."""
        return live.answer(lambda pages: suggestions(pages.atlas, pages.index, q, k))

    @get("/search")
    def search(q: Words, k: Count = 10) -> list[answers.Match]:
        """The papers whose full text best matches, each with the matching sentence."""
        return library.search(q, k=k)

    @get("/papers")
    def papers(
        year: Years = None,
        venue: Annotated[str | None, Query(max_length=2000, description="Part of the venue.")] = None,
        k: Annotated[int, Query(ge=1, description="How many.")] = 100,
    ) -> list[answers.Listed]:
        """The papers that pass the filters, newest first."""
        return library.papers(Filters(year=year, venue=venue), k=k)

    @get("/ids")
    def ids(filters: Narrowing) -> list[str]:
        """The ids of all papers that pass the filters."""
        return library.ids(filters)

    @get("/paper")
    def paper(id: Exact) -> answers.PaperPage:
        """All that is known of one paper."""
        return library.show(Id(id))

    @get("/similar")
    def similar(id: Exact, model: Model = "combined", k: Count = 10) -> list[answers.Hit]:
        """A paper's nearest papers, each with the reasons."""
        return library.similar(Id(id), model=model, k=k)

    @router.post("/draft", response_model=None)
    def draft(text: Annotated[str, Body(embed=True)], model: Model = "combined", k: Count = 10) -> list[answers.Hit]:
        """The papers nearest to a text, sent as {"text": "…"}. Nothing is stored."""
        return library.similar(text=text, model=model, k=k)

    @get("/why")
    def why(id: Exact, other: Exact) -> answers.Reasons:
        """What two papers share."""
        return library.why(Id(id), Id(other))

    @get("/topics")
    def topics(model: Literal["lda", "lsi"] = "lda") -> list[answers.Topic]:
        """The LDA topics or the LSI dimensions."""
        return library.topics(model)

    @get("/topic")
    def topic(id: Exact, k: Count = 10) -> answers.TopicPage:
        """One topic with its words, top papers, top authors and share by year."""
        return library.topic(Id(id), k=k)

    @get("/trends")
    def trends(year: Years = None) -> list[answers.Trend]:
        """The LDA topics from the fastest rising to the fastest falling."""
        return library.trends(year)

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
