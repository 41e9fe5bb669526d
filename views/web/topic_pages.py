"""The pages of topics."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from kg.queries.answers import Row, Trend
from kg.views.pictures import closeups
from kg.views.web.filter_form import Form
from kg.views.web.list_pages import Selection

if TYPE_CHECKING:
    from kg.views.web.pages import Pages

_RELATED_TOPICS, _TOP_AUTHORS, _DIMENSION_PAPERS = 6, 50, 20


def _words(topic: Mapping[str, Any]) -> list[Row]:
    return [{"word": word, "weight": weight} for word, weight in zip(topic["words"], topic["weights"], strict=True)]


def _trends(pages: "Pages") -> dict[str, Trend]:
    """Over the years of the charts, since one stray year would tilt every line."""
    years = f"{pages.axis[0]:04}..{pages.axis[-1]:04}" if pages.axis else None
    return pages.once("trends", lambda: {trend["id"]: trend for trend in pages.library.trends(years)})


def all_topics(pages: "Pages") -> str:
    from kg.views.pictures.library_maps import topic_bubbles

    trends = _trends(pages)
    topics = [
        topic | {"colour": shade.colour, "key": shade.key, "trend": trends.get(shade.id)}
        for topic, shade in zip(pages.atlas.topics.values(), pages.fields.shades, strict=True)
    ]
    return pages.render(
        "topics",
        picture=pages.linked(topic_bubbles(pages.atlas, pages.fields)),
        topics=topics,
        trends=[*trends.values()],
        axis=pages.axis,
        dimensions=pages.library.topics("lsi"),
    )


def _description(pages: "Pages", topic: str) -> Row:
    """What a topic's page says whatever the filters are."""
    library, topics = pages.library, list(pages.atlas.topics.values())
    (page,) = library.run("topic", topic=topic)
    page["top_papers"] = library.run("topic_papers", topic=topic, k=closeups.TOPIC_PAPERS)
    authors = library.run("topic_authors", topic=topic, k=len(pages.atlas.overview.authors))
    affinity = pages.fields.places.affinity[list(pages.atlas.topics).index(topic)]
    return {
        "topic": page,
        "words": _words(page),
        "authors": authors[:_TOP_AUTHORS],
        "author_count": len(authors),
        "related": [topics[at] for at in (-affinity).argsort()[:_RELATED_TOPICS] if affinity[at] > 0],
        "picture": pages.linked(closeups.topic_papers(pages.atlas, page)),  # type: ignore[arg-type]
    }


def topic(pages: "Pages", topic: str, number: int, form: Form) -> str:
    selection, trend = Selection(pages, "topics", topic, number, form), _trends(pages).get(topic)
    whole = Selection(pages, "topics", topic, 1, form.cleared()) if form.pairs else selection
    shares = [{**row, **whole.years.get(row["year"], {"count": 0})} for row in (trend["by_year"] if trend else ())]
    shares += [row for year, row in whole.years.items() if shares and year and year not in pages.axis]
    description = pages.once(f"topic {topic}", lambda: _description(pages, topic))
    size = len(pages.atlas.ids)
    return pages.render("topic", selection=selection, shares=shares, axis=pages.axis, size=size, **description)


def dimension(pages: "Pages", topic: str) -> str:
    """The page of an LSI dimension. It has no shares, and so no authors or years."""
    (page,) = pages.library.run("topic", topic=topic)
    papers = pages.library.run("topic_papers", topic=topic, k=_DIMENSION_PAPERS)
    return pages.render("dimension", topic=page, words=_words(page), papers=papers)
