"""Every page of one build, by its address."""

import threading
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

import polars as pl

from kg.loader.errors import NotFoundError
from kg.queries import Library
from kg.queries.answers import PaperPage, Row
from kg.views.pictures.atlas import Atlas
from kg.views.pictures.picture import Picture
from kg.views.publishing import public_paper, public_picture
from kg.views.web import entity_pages, list_pages, lists, suggestions, topic_pages
from kg.views.web.addresses import PAGE, address, slug
from kg.views.web.filter_form import Form
from kg.views.web.render import render
from kg.views.web.year_axis import year_axis

if TYPE_CHECKING:
    from kg.views.pictures.topic_fields import TopicFields

Made = TypeVar("Made")
_NO_FILTERS = Form()
_OFFERED = 200  # venues or keywords, in a field of the form


class Edition(NamedTuple):
    """How the explorer's pages and a published site's differ."""

    title: str
    is_published: bool = False
    sentences: int | None = None

    def shown(self, paper: PaperPage) -> Row:
        fields = {**paper, "key_sentences": paper["key_sentences"][: self.sentences]}
        return public_paper(fields) if self.is_published else fields


class Pages:
    def __init__(self, library: Library, edition: Edition) -> None:
        """`library` must be pinned."""
        self.library, self.edition, self.atlas = library, edition, Atlas(library)
        self._kept: dict[str, Any] = {}
        self._locks: dict[str, threading.Lock] = {}

    def once(self, name: str, make: Callable[[], Made]) -> Made:
        """Make something once and keep it. A request that needs it meanwhile waits."""
        with self._locks.setdefault(name, threading.Lock()):
            if name not in self._kept:
                self._kept[name] = make()
            return cast(Made, self._kept[name])

    def render(self, template: str, root: str = "../", **values: Any) -> str:
        return render(template, edition=self.edition, root=root, choices=self.choices, **values)

    def linked(self, picture: Picture) -> Picture:
        for node in picture.nodes:
            node.page = address(picture.kind, node.id) if node.id else ""
        for region in picture.regions:
            region.page = address("topics", picture.topics[region.topic].id)
        return public_picture(self.atlas.explained(picture)) if self.edition.is_published else picture

    @cached_property
    def newest_first(self) -> pl.DataFrame:
        papers = self.atlas.overview.papers.sort(-pl.col("year"), "folded", "id", nulls_last=True)
        return papers.select("id", "title", "authors", "year", "venue", "topic")

    @cached_property
    def venues(self) -> pl.DataFrame:
        return lists.tally(self.atlas.overview.papers, "venue")

    @cached_property
    def years(self) -> dict[int, int]:
        """Each year's number of papers."""
        return dict(sorted(lists.tally(self.atlas.overview.papers, "year").iter_rows()))

    @cached_property
    def axis(self) -> range:
        return year_axis(self.years)

    def checked(self, form: Form) -> Form:
        """The form, with what is wrong with its filters."""
        return form.attempt(self.library.ids)[0] if form.pairs else form

    def choices(self) -> Row:
        """What the form of filters offers. The user's tags are asked for each time."""
        keywords = self.once("keywords", lambda: [row["keyword"] for row in self.library.run("keywords", k=_OFFERED)])
        values = self.library.filter_values()
        return {
            "topic": self.atlas.topic_names,
            "venue": self.venues["venue"][:_OFFERED].to_list(),
            "tag": list(dict.fromkeys([*values["tags"], *keywords])),
            "source": values["sources"],
        }

    @cached_property
    def lengths(self) -> dict[str, dict[Any, int]]:
        """Everything that has a page, by kind and name, with the length of the list on it."""
        papers, authors = self.atlas.ids, self.atlas.overview.author_rows
        dimensions = [topic["id"] for topic in self.library.topics("lsi")]
        names = {"authors": len(authors), "venues": self.venues.height}
        alphabetical = {
            name + list_pages.A_TO_Z: count for name, count in names.items() if count > list_pages.SHORT_LIST
        }
        return {
            "all": {"papers": len(papers), "topics": 0, **names, **alphabetical},
            "topics": {id: topic["papers"] for id, topic in self.atlas.topics.items()} | dict.fromkeys(dimensions, 0),
            "venues": dict(self.venues.iter_rows()),
            "years": self.years,
            "papers": dict.fromkeys(papers, 0),
            "authors": dict.fromkeys(authors, 0),
        }

    @property
    def fields(self) -> "TopicFields":
        from kg.views.pictures.topic_fields import topic_fields

        return self.once("fields", lambda: topic_fields(self.atlas))

    @property
    def index(self) -> pl.DataFrame:
        return self.once("index", lambda: suggestions.entries(self.atlas, self.venues["venue"]))

    def addresses(self) -> Iterator[str]:
        yield "index.html"
        for kind, lengths in self.lengths.items():
            for name, length in lengths.items():
                yield from (address(kind, name, number + 1) for number in range(lists.page_count(length)))

    def page(self, path: str, form: Form = _NO_FILTERS) -> str:
        return next(self.several([path], form))

    def several(self, paths: list[str], form: Form = _NO_FILTERS) -> Iterator[str]:
        """The pages in turn. The library is asked about all their papers and authors at once, which is far quicker."""
        located = [self._locate(path) for path in paths]
        together = {
            "papers": entity_pages.papers(self, [name for kind, name, _ in located if kind == "papers"]),
            "authors": entity_pages.authors(self, [name for kind, name, _ in located if kind == "authors"]),
        }
        for kind, name, number in located:
            yield next(together[kind]) if kind in together else self._page(kind, name, number, form)

    def _locate(self, path: str) -> tuple[str, Any, int]:
        """The kind and name of the thing at an address, and the page of its list."""
        if path == "index.html":
            return "all", "map", 1
        if (found := PAGE.fullmatch(path)) and (kind := found["kind"]) in self.lengths:
            names = self.once(kind, lambda: {slug(str(name)): name for name in self.lengths[kind]})
            name, number = names.get(found["slug"]), int(found["number"] or 1)
            if name is not None and number <= lists.page_count(self.lengths[kind][name]):
                return kind, name, number
        raise NotFoundError("There is no such page in this library.")

    def _page(self, kind: str, name: Any, number: int, form: Form) -> str:
        match kind, name:
            case "all", "map":
                return self.render("map", root="", picture=self.once("map", self._map), form=self.checked(form))
            case "topics", _ if name in self.atlas.topics:
                return topic_pages.topic(self, name, number, form)
            case "topics", _:
                return topic_pages.dimension(self, name)
            case "all", "topics":
                return self.once("all topics", lambda: topic_pages.all_topics(self))
            case "all", _ if name != "papers":
                return list_pages.names(self, name, number)
        return list_pages.papers(self, kind, name, number, form)

    def _map(self) -> Picture:
        from kg.views.pictures.library_maps import library_map

        return self.linked(library_map(self.atlas, self.fields))
