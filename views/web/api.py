"""The JSON API. It names things by id alone, so that no request can make kg read a file."""

from collections.abc import Callable, Container
from typing import Annotated, Any, Literal, get_type_hints

import msgspec
from fastapi import APIRouter, Body, FastAPI, Query
from fastapi.openapi.utils import get_openapi

from kg.loader.errors import NotFoundError
from kg.queries import Filters, answers, pages
from kg.queries.ranking import similar as similarity
from kg.queries.ranking.subjects import Subjects
from kg.queries.reasons import reasons, traits_of
from kg.views.web import suggestions
from kg.views.web.live import Live
from kg.views.web.pages import Views

Id = Annotated[str, Query(max_length=2000, description="The exact id.")]
Count = Annotated[int, Query(ge=1, le=1000, description="How many.")]
Words = Annotated[str, Query(max_length=2000, description="The words to look for.")]
Years = Annotated[str | None, Query(max_length=20, description="A year or range: 2007, 2005..2010, 2015..")]
Model = Literal["combined", "tfidf", "lsi", "lda", "embedding"]


def _known(kind: str, name: str, ids: Container[str]) -> str:
    if name not in ids:
        raise NotFoundError(f"No {kind} has the id {name!r}.")
    return name


def _paper(views: Views, name: str) -> str:
    return _known("paper", name, views.atlas.rows)


def routes(live: Live) -> APIRouter:
    router, library = APIRouter(prefix="/api"), live.library

    def get(path: str) -> Callable[[Any], Any]:
        return router.get(path, response_model=None)

    @get("/suggest")
    def suggest(q: Words, k: Count = 8) -> list[suggestions.Suggestion]:
        """The papers, topics, authors and venues whose words start as typed."""
        return live.answer(lambda views: suggestions.suggestions(views.atlas, views.index, q, k))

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

    @get("/paper")
    def paper(id: Id) -> answers.PaperPage:
        """All that is known of one paper."""
        return live.answer(lambda views: pages.paper(views.snapshot, _paper(views, id)))

    @get("/similar")
    def similar(id: Id, model: Model = "combined", k: Count = 10) -> list[answers.Hit]:
        """A paper's nearest papers, each with the reasons."""
        return live.answer(
            lambda views: similarity.similar(views.snapshot, Subjects([_paper(views, id)], []), model, k, None)
        )

    @router.post("/draft", response_model=None)
    def draft(text: Annotated[str, Body(embed=True)], model: Model = "combined", k: Count = 10) -> list[answers.Hit]:
        """The papers nearest to a text, sent as {"text": "…"}. Nothing is stored."""
        return library.similar(text=text, model=model, k=k)

    @get("/why")
    def why(id: Id, other: Id) -> answers.Reasons:
        """What two papers share."""
        traits = live.answer(lambda views: traits_of(views.snapshot, [_paper(views, id), _paper(views, other)]))
        return reasons(traits[id], traits[other])

    @get("/topics")
    def topics(model: Literal["lda", "lsi"] = "lda") -> list[answers.Topic]:
        """The LDA topics or the LSI dimensions."""
        return library.topics(model)

    @get("/topic")
    def topic(id: Id, k: Count = 10) -> answers.TopicPage:
        """One topic with its words, top papers, top authors and share by year."""
        return live.answer(lambda views: pages.topic(views.snapshot, _known("topic", id, views.lengths["topics"]), k))

    @get("/trends")
    def trends(year: Years = None) -> list[answers.Trend]:
        """The LDA topics from the fastest rising to the fastest falling."""
        return library.trends(year)

    @get("/author")
    def author(id: Id, k: Count = 10) -> answers.AuthorPage:
        """One person's papers, topics, co-authors and kindred authors."""
        return live.answer(lambda views: pages.author(views.snapshot, _known("author", id, views.atlas.author_rows), k))

    return router


def description(app: FastAPI, router: APIRouter) -> dict[str, Any]:
    """The OpenAPI document. msgspec describes the answers, as Pydantic refuses Python 3.11's TypedDict."""
    document = get_openapi(title=app.title, version=app.version, routes=router.routes)
    endpoints: list[Any] = router.routes
    shapes, components = msgspec.json.schema_components(
        [get_type_hints(route.endpoint)["return"] for route in endpoints],
        ref_template="#/components/schemas/{name}",
    )
    document["components"]["schemas"] |= components
    for route, shape in zip(endpoints, shapes, strict=True):
        for operation in document["paths"][route.path].values():
            operation["responses"]["200"]["content"]["application/json"]["schema"] = shape
    return document
