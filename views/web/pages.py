"""Every page of one build, by its address."""

import threading
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

import polars as pl

from kg.loader.errors import NotFoundError
from kg.loader.graph import schema
from kg.queries import pages
from kg.queries.answers import Hit, Row
from kg.queries.snapshot import Snapshot
from kg.views.pictures import closeups
from kg.views.pictures.atlas import Atlas
from kg.views.pictures.picture import Picture
from kg.views.web import lists, suggestions
from kg.views.web.addresses import PAGE, address, slug
from kg.views.web.edition import Edition
from kg.views.web.render import render

if TYPE_CHECKING:
    from kg.views.pictures.topic_fields import Fields

_RELATED_TOPICS = 6


def _linked(picture: Picture) -> Picture:
    for node in picture.nodes:
        node.page = address(picture.kind, node.id) if node.id else ""
    return picture


def _words(topic: Mapping[str, Any]) -> list[Row]:
    return [{"word": word, "weight": weight} for word, weight in zip(topic["words"], topic["weights"], strict=True)]


class Views:
    def __init__(self, snapshot: Snapshot, edition: Edition) -> None:
        self.snapshot, self.edition, self.atlas = snapshot, edition, Atlas(snapshot)
        self._asked = self.atlas.bulk if edition.is_published else snapshot
        self._kept: dict[str, Any] = {}
        self._locks: dict[str, threading.Lock] = {}

    def _once(self, name: str, make: Callable[[], Any]) -> Any:
        """A request that comes while the same is being made waits for it."""
        with self._locks.setdefault(name, threading.Lock()):
            if name not in self._kept:
                self._kept[name] = make()
            return self._kept[name]

    def render(self, template: str, root: str = "../", **values: Any) -> str:
        return render(template, edition=self.edition, root=root, **values)

    @cached_property
    def _newest_first(self) -> pl.DataFrame:
        return self.atlas.papers.sort(-pl.col("year"), "folded", "id", nulls_last=True)

    @cached_property
    def _venues(self) -> list[Row]:
        return lists.tally(self.atlas.papers, "venue")

    @cached_property
    def _years(self) -> list[Row]:
        return sorted(lists.tally(self.atlas.papers, "year"), key=lambda row: row["year"])

    @cached_property
    def lengths(self) -> dict[str, dict[Any, int]]:
        """By kind and name, how long each thing's list is."""
        topics = self.atlas.bulk.table(schema.TOPIC).select("id").collect()["id"]
        overviews = {
            "papers": len(self.atlas.ids),
            "authors": self.atlas.authors.height,
            "topics": 0,
            "venues": 0,
        }
        return {
            "all": overviews,
            "topics": dict.fromkeys(topics, 0)
            | {t["topic"]: t["papers"] for t in lists.tally(self.atlas.papers, "topic")},
            "venues": {row["venue"]: row["papers"] for row in self._venues},
            "years": {row["year"]: row["papers"] for row in self._years},
            "papers": dict.fromkeys(self.atlas.ids, 0),
            "authors": dict.fromkeys(self.atlas.author_rows, 0),
        }

    @property
    def _fields(self) -> "Fields":
        from kg.views.pictures.topic_fields import fields

        found: Fields = self._once("fields", lambda: fields(self.atlas))
        return found

    @property
    def index(self) -> pl.DataFrame:
        found: pl.DataFrame = self._once("index", lambda: suggestions.entries(self.atlas, self._venues))
        return found

    def addresses(self) -> Iterator[str]:
        yield "index.html"
        for kind, lengths in self.lengths.items():
            for name, length in lengths.items():
                yield from (address(kind, name, number + 1) for number in range(lists.page_count(length)))

    def page(self, path: str) -> str:
        if path == "index.html":
            return str(self._once(path, self._map))
        if (found := PAGE.fullmatch(path)) and (kind := found["kind"]) in self.lengths:
            names = self._once(kind, lambda: {slug(str(name)): name for name in self.lengths[kind]})
            name, number = names.get(found["slug"]), int(found["number"] or 1)
            if name is not None and number <= lists.page_count(self.lengths[kind][name]):
                return self._page(kind, name, number)
        raise NotFoundError("There is no such page in this library.")

    def _page(self, kind: str, name: Any, number: int) -> str:
        match kind, name:
            case "papers", _:
                return self._paper(name)
            case "authors", _:
                return self._author(name)
            case "topics", _:
                return self._topic(name, number) if name in self.atlas.topics else self._dimension(name)
            case "all", "topics":
                return str(self._once("all topics", self._topics))
            case "all", "authors":
                return self.render("authors", part=lists.part(self.atlas.authors, kind, name, number))
            case "all", "venues":
                return self.render("venues", venues=self._venues, years=self._years)
        return self._papers(kind, name, number)

    def _map(self) -> str:
        from kg.views.pictures.overviews import library_map

        picture = _linked(library_map(self.atlas, self._fields))
        if self.edition.is_published:  # the explorer's map asks for a reason when it needs one
            self.atlas.explained(picture)
        return self.render("map", root="", picture=picture)

    def _topics(self) -> str:
        from kg.views.pictures.overviews import topic_bubbles

        trends = {trend["id"]: trend for trend in pages.trends(self._asked, 0, 9999)}
        topics = [
            topic | {"colour": shade.colour, "key": shade.key, "trend": trends.get(shade.id)}
            for topic, shade in zip(self.atlas.topics.values(), self._fields.shades, strict=True)
        ]
        picture = _linked(topic_bubbles(self.atlas, self._fields))
        dimensions = self._asked.ask("topics", model="lsi")
        return self.render("topics", picture=picture, topics=topics, trends=[*trends.values()], dimensions=dimensions)

    def _paper(self, paper: str) -> str:
        picture = _linked(closeups.neighbourhood(self.atlas, paper))
        page, whys = pages.paper(self._asked, paper), {node.id: node.why for node in picture.nodes}
        undrawn = [row["id"] for row in page["similar"]["combined"] if row["id"] not in whys]
        whys |= zip(undrawn, self.atlas.whys([(paper, other) for other in undrawn]), strict=True)
        return self.render(
            "paper",
            paper=self.edition.shown(page),
            authors=self.atlas.bulk.authors_of[paper],
            picture=picture,
            whys=whys,
        )

    def _author(self, author: str) -> str:
        page = pages.author(self._asked, author, closeups.PEOPLE)
        return self.render("author", author=page, picture=_linked(closeups.circle(self.atlas, page)))

    def _topic(self, topic: str, number: int) -> str:
        part = lists.part(self._newest_first.filter(topic=topic), "topics", topic, number)
        page = pages.topic(self._asked, topic, closeups.TOPIC_PAPERS)
        topics = list(self.atlas.topics.values())
        affinity = self._fields.affinity[list(self.atlas.topics).index(topic)]
        related = [topics[at] for at in (-affinity).argsort()[:_RELATED_TOPICS] if affinity[at] > 0]
        picture = _linked(closeups.topic_papers(self.atlas, page))
        return self.render("topic", topic=page, words=_words(page), picture=picture, related=related, part=part)

    def _dimension(self, topic: str) -> str:
        """An LSI dimension has no shares, so no authors or years."""
        (page,) = self._asked.ask("topic", topic=topic)
        papers = self._asked.ask("topic_papers", topic=topic, k=20)
        return self.render("dimension", topic=page, words=_words(page), papers=papers)

    def _papers(self, kind: str, name: Any, number: int) -> str:
        """Of a venue, of a year, or all."""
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
        picture = _linked(closeups.around_draft(self.atlas, hits)) if hits else None
        return self.render("draft", root="", text=text, hits=hits, picture=picture, problem=problem)
