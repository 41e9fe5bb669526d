"""Every page of one build, by its address."""

import threading
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

import polars as pl

from kg.loader.errors import NotFoundError
from kg.queries import Library
from kg.queries.answers import Hit, PaperPage, Row
from kg.views.pictures import closeups
from kg.views.pictures.atlas import Atlas
from kg.views.pictures.picture import Picture
from kg.views.publishing import public_paper, public_picture
from kg.views.web import entity_pages, lists, suggestions
from kg.views.web.addresses import PAGE, address, slug
from kg.views.web.narrowing import Form
from kg.views.web.render import render

if TYPE_CHECKING:
    from kg.views.pictures.topic_fields import TopicFields

Made = TypeVar("Made")
_RELATED_TOPICS = 6


class Edition(NamedTuple):
    """How the explorer's pages and a published site's differ."""

    title: str
    is_published: bool = False
    sentences: int | None = None

    def shown(self, paper: PaperPage) -> Row:
        fields = {**paper, "key_sentences": paper["key_sentences"][: self.sentences]}
        return public_paper(fields) if self.is_published else fields


def _words(topic: Mapping[str, Any]) -> list[Row]:
    return [{"word": word, "weight": weight} for word, weight in zip(topic["words"], topic["weights"], strict=True)]


class Pages:
    def __init__(self, library: Library, edition: Edition) -> None:
        """`library` must be pinned."""
        self.library, self.edition, self.atlas = library, edition, Atlas(library)
        self._kept: dict[str, Any] = {}
        self._locks: dict[str, threading.Lock] = {}

    def _once(self, name: str, make: Callable[[], Made]) -> Made:
        """Make something once and keep it. A request that needs it meanwhile waits."""
        with self._locks.setdefault(name, threading.Lock()):
            if name not in self._kept:
                self._kept[name] = make()
            return cast(Made, self._kept[name])

    def render(self, template: str, root: str = "../", **values: Any) -> str:
        return render(template, edition=self.edition, root=root, **values)

    def linked(self, picture: Picture) -> Picture:
        for node in picture.nodes:
            node.page = address(picture.kind, node.id) if node.id else ""
        return public_picture(picture) if self.edition.is_published else picture

    @cached_property
    def _newest_first(self) -> pl.DataFrame:
        return self.atlas.overview.papers.sort(-pl.col("year"), "folded", "id", nulls_last=True)

    def _tally(self, column: str) -> list[Row]:
        return lists.tally(self.atlas.overview.papers, column)

    @cached_property
    def lengths(self) -> dict[str, dict[Any, int]]:
        """Everything that has a page, by kind and name, with the length of the list on it."""
        papers, authors = self.atlas.ids, self.atlas.overview.author_rows
        dimensions = [topic["id"] for topic in self.library.topics("lsi")]
        return {
            "all": {"papers": len(papers), "authors": len(authors), "topics": 0, "venues": 0},
            "topics": {id: topic["papers"] for id, topic in self.atlas.topics.items()} | dict.fromkeys(dimensions, 0),
            "venues": {row["venue"]: row["papers"] for row in self._tally("venue")},
            "years": {row["year"]: row["papers"] for row in self._tally("year")},
            "papers": dict.fromkeys(papers, 0),
            "authors": dict.fromkeys(authors, 0),
        }

    @property
    def _fields(self) -> "TopicFields":
        from kg.views.pictures.topic_fields import topic_fields

        return self._once("fields", lambda: topic_fields(self.atlas))

    @property
    def index(self) -> pl.DataFrame:
        return self._once("index", lambda: suggestions.entries(self.atlas, self._tally("venue")))

    def addresses(self) -> Iterator[str]:
        yield "index.html"
        for kind, lengths in self.lengths.items():
            for name, length in lengths.items():
                yield from (address(kind, name, number + 1) for number in range(lists.page_count(length)))

    def page(self, path: str) -> str:
        return next(self.several([path]))

    def several(self, paths: list[str]) -> Iterator[str]:
        """The pages in turn. The library is asked about all their papers and authors at once, which is far quicker."""
        located = [self._locate(path) for path in paths]
        together = {
            "papers": entity_pages.papers(self, [name for kind, name, _ in located if kind == "papers"]),
            "authors": entity_pages.authors(self, [name for kind, name, _ in located if kind == "authors"]),
        }
        for kind, name, number in located:
            yield next(together[kind]) if kind in together else self._page(kind, name, number)

    def _locate(self, path: str) -> tuple[str, Any, int]:
        """The kind and name of the thing at an address, and the page of its list."""
        if path == "index.html":
            return "all", "map", 1
        if (found := PAGE.fullmatch(path)) and (kind := found["kind"]) in self.lengths:
            names = self._once(kind, lambda: {slug(str(name)): name for name in self.lengths[kind]})
            name, number = names.get(found["slug"]), int(found["number"] or 1)
            if name is not None and number <= lists.page_count(self.lengths[kind][name]):
                return kind, name, number
        raise NotFoundError("There is no such page in this library.")

    def _page(self, kind: str, name: Any, number: int) -> str:
        match kind, name:
            case "all", "map":
                return self._once("map", self._map)
            case "topics", _:
                return self._topic(name, number) if name in self.atlas.topics else self._dimension(name)
            case "all", "topics":
                return self._once("all topics", self._topics)
            case "all", "authors":
                return self.render("authors", part=lists.part(self.atlas.overview.authors, kind, name, number))
            case "all", "venues":
                years = sorted(self._tally("year"), key=lambda row: row["year"])
                return self.render("venues", venues=self._tally("venue"), years=years)
        return self._list(kind, name, number)

    def _map(self) -> str:
        from kg.views.pictures.library_maps import library_map

        picture = library_map(self.atlas, self._fields)
        if self.edition.is_published:  # the explorer's map asks for a reason when it needs one
            self.atlas.explained(picture)
        return self.render("map", root="", picture=self.linked(picture), form=Form(self.atlas.topic_names))

    def _topics(self) -> str:
        from kg.views.pictures.library_maps import topic_bubbles

        trends = {trend["id"]: trend for trend in self.library.trends()}
        topics = [
            topic | {"colour": shade.colour, "key": shade.key, "trend": trends.get(shade.id)}
            for topic, shade in zip(self.atlas.topics.values(), self._fields.shades, strict=True)
        ]
        picture = self.linked(topic_bubbles(self.atlas, self._fields))
        dimensions = self.library.topics("lsi")
        return self.render("topics", picture=picture, topics=topics, trends=[*trends.values()], dimensions=dimensions)

    def _topic(self, topic: str, number: int) -> str:
        part = lists.part(self._newest_first.filter(topic=topic), "topics", topic, number)
        page = self.library.topic(topic, k=closeups.TOPIC_PAPERS)
        topics = list(self.atlas.topics.values())
        affinity = self._fields.places.affinity[list(self.atlas.topics).index(topic)]
        related = [topics[at] for at in (-affinity).argsort()[:_RELATED_TOPICS] if affinity[at] > 0]
        picture = self.linked(closeups.topic_papers(self.atlas, page))
        return self.render("topic", topic=page, words=_words(page), picture=picture, related=related, part=part)

    def _dimension(self, topic: str) -> str:
        """The page of an LSI dimension. It has no shares, and so no authors or years."""
        (page,) = self.library.run("topic", topic=topic)
        papers = self.library.run("topic_papers", topic=topic, k=20)
        return self.render("dimension", topic=page, words=_words(page), papers=papers)

    def _list(self, kind: str, name: Any, number: int) -> str:
        """The papers of a venue, of a year, or of the whole library."""
        papers = self._newest_first if kind == "all" else self._newest_first.filter(**{kind[:-1]: name})
        return self.render(
            "papers",
            kind=kind,
            heading="Papers" if kind == "all" else name,
            part=lists.part(papers, kind, name, number),
            years=lists.years_in(papers, kind, name),
            venues=lists.tally(papers, "venue")[:12],
            topics=[row | {"name": self.atlas.topic_names[row["topic"]]} for row in lists.tally(papers, "topic")[:12]],
        )

    def draft(self, text: str, hits: list[Hit], problem: str = "") -> str:
        picture = self.linked(closeups.around_draft(self.atlas, hits)) if hits else None
        return self.render("draft", root="", text=text, hits=hits, picture=picture, problem=problem)
