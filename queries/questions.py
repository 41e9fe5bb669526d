"""The methods of `Library` that change nothing."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any

from kg.loader.errors import UsageError
from kg.queries import answers, details, lookup
from kg.queries.filters import Filters, year_range
from kg.queries.open_library import OpenLibrary
from kg.queries.ranking.similar import similar, similar_page
from kg.queries.ranking.subjects import Names, subjects
from kg.queries.reasons import reasons_for, with_shared_topics
from kg.queries.selection import ids_where, open_overview, overview_of, run_saved, selected
from kg.queries.snapshot import ALL, Snapshot

if TYPE_CHECKING:
    import networkx as nx

    from kg.queries.notebook import Place, Vectors
    from kg.queries.overview import Overview

NO_FILTERS = Filters()


def _allowed(snapshot: Snapshot, filters: Filters) -> list[str] | None:
    """`selected`, for a question that goes on to the models."""
    if filters == NO_FILTERS or "ranker" in vars(snapshot):
        return selected(snapshot, filters)
    with ThreadPoolExecutor(1) as beside:
        papers = beside.submit(selected, snapshot, filters)
        _ = snapshot.ranker  # opening it meanwhile saves 0.1 s at 100,000 papers
    return papers.result()


def _count(k: int) -> int:
    if k < 1:
        raise UsageError(f"k is {k}. Ask for one or more.")
    return k


def _offset(offset: int) -> int:
    if offset < 0:
        raise UsageError(f"The offset is {offset}. The first page starts at 0.")
    return offset


def several(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


class Questions(OpenLibrary):
    def similar(
        self,
        papers: Names = (),
        *,
        text: str | None = None,
        model: str = "combined",
        k: int = 10,
        filters: Filters = NO_FILTERS,
    ) -> list[answers.Hit]:
        """The papers nearest to some papers, files or a text, each with the reasons."""
        return self._answer(lambda s: similar(s, subjects(s, papers, text), model, _count(k), _allowed(s, filters)))

    def similar_page(
        self,
        papers: Names = (),
        *,
        text: str | None = None,
        model: str = "combined",
        k: int = 10,
        offset: int = 0,
        filters: Filters = NO_FILTERS,
    ) -> answers.Nearest:
        """`k` hits of `similar` after the first `offset`, and how many there are."""
        return self._answer(
            lambda s: similar_page(
                s, subjects(s, papers, text), model, _count(k), _offset(offset), _allowed(s, filters)
            )
        )

    def why(self, paper: str, other: str) -> answers.Reasons:
        """What two papers share."""
        return self._answer(lambda s: reasons_for(s, [(lookup.paper_id(s, paper), lookup.paper_id(s, other))])[0])

    def why_each(self, pairs: Sequence[tuple[str, str]], model: str = "combined") -> list[answers.Reasons]:
        """`why` for many pairs of ids at once, as `similar` words it under that model."""
        return self._answer(lambda s: with_shared_topics(s, model, pairs, reasons_for(s, pairs)))

    def references(self, pages: Sequence[answers.PaperPage]) -> list[list[answers.Reference]]:
        """Each paper's reference list, with the paper of the library and the identifiers that each entry names."""
        from kg.queries.references import references

        return self._answer(lambda s: references(s, pages))

    def search(self, query: str, *, k: int = 10, filters: Filters = NO_FILTERS) -> list[answers.Match]:
        """The papers that best match some words or a Boolean query, each with the matching sentence."""
        return self.search_page(query, k=k, filters=filters)["matches"]

    def search_page(
        self,
        query: str,
        *,
        k: int | None = None,
        offset: int = 0,
        sentences: bool = True,
        filters: Filters = NO_FILTERS,
    ) -> answers.Found:
        """`k` matches after the first `offset`, and how many there are. No `k` means all, or ten for plain words."""
        from kg.queries.search.search import search

        count = None if k is None else _count(k)
        return self._answer(lambda s: search(s, query, count, _offset(offset), sentences, _allowed(s, filters)))

    def screen(
        self, included: Sequence[str], excluded: Sequence[str], k: int = 10, *, filters: Filters = NO_FILTERS
    ) -> list[answers.Hit]:
        """The `k` papers that a review with these decisions is likeliest to include next. It changes nothing."""
        from kg.queries.ranking.screening import screen

        return self._answer(lambda s: screen(s, several(included), several(excluded), _count(k), _allowed(s, filters)))

    def show(self, paper: str) -> answers.PaperPage:
        """All that is known of one paper."""
        return self._answer(lambda s: details.papers(s, [lookup.paper_id(s, paper)])[0])

    def paper_pages(self, ids: Sequence[str]) -> list[answers.PaperPage]:
        """`show` for many papers at once."""
        return self._answer(lambda s: details.papers(s, several(ids)))

    def papers(self, filters: Filters = NO_FILTERS, *, k: int | None = None) -> list[answers.Listed]:
        """The papers that pass the filters, newest first."""
        return self._answer(lambda s: s.narrowed(selected(s, filters)).ask("papers", k=ALL if k is None else _count(k)))

    def papers_page(self, filters: Filters = NO_FILTERS, *, k: int = 100, offset: int = 0) -> answers.Listing:
        """`k` rows of `papers` after the first `offset`, and how many there are."""

        def question(snapshot: Snapshot) -> answers.Listing:
            ids = overview_of(snapshot).among(selected(snapshot, filters))["id"]
            page = ids[_offset(offset) : offset + _count(k)].to_list()
            return {"total": len(ids), "papers": snapshot.narrowed(page).ask("papers", k=ALL)}

        return self._answer(question)

    def filter_values(self) -> dict[str, list[str]]:
        """The library's `sources`, and the `tags` that the user has given."""
        tags = self._answer(lambda s: sorted(s.build.tags().added, key=str.casefold))
        return {"sources": list(self.folder.settings().get("sources", {})), "tags": tags}

    def ids(self, filters: Filters = NO_FILTERS) -> list[str]:
        """The ids of the papers that pass the filters, in alphabetical order. Far quicker than `papers`."""
        return self._answer(lambda s: sorted(ids_where(s)) if (ids := selected(s, filters)) is None else ids)

    def records(self, ids: Sequence[str]) -> list[answers.FullRecord]:
        """All bibliographic fields of the papers with these ids."""
        return self._answer(lambda s: s.in_order("records", several(ids)))

    def topics(self, model: str = "lda", *, filters: Filters = NO_FILTERS) -> list[answers.Topic]:
        """The LDA topics or the LSI dimensions. With filters, those of the selection, as large as they are there."""
        if model not in ("lda", "lsi"):
            raise UsageError(f"There are no topics under {model!r}. Choose lda or lsi.")

        def question(snapshot: Snapshot) -> list[answers.Topic]:
            if (selection := _allowed(snapshot, filters)) is None:
                return snapshot.ask("topics", model=model)
            from kg.queries.ranking.themes import themes

            return themes(snapshot, snapshot.ask("topics", model=model), model, selection)

        return self._answer(question)

    def topic(self, topic: str | int, *, k: int = 10) -> answers.TopicPage:
        """One topic with its words, top papers, top authors and share by year."""
        return self._answer(lambda s: details.topic(s, lookup.topic_id(s, topic), _count(k)))

    def trends(self, years: str | None = None, *, filters: Filters = NO_FILTERS) -> list[answers.Trend]:
        """The LDA topics from the fastest rising to the fastest falling, over a range such as `2015..`."""
        first, last = year_range(years)

        def question(snapshot: Snapshot) -> list[answers.Trend]:
            selection = selected(snapshot, filters)
            if (overview := open_overview(snapshot)) is None:
                return details.trends(snapshot.narrowed(selection), first, last or 9999)
            from kg.queries.table_trends import trends

            return trends(overview, snapshot.ask("topics"), range(first, (last or 9999) + 1), selection)

        return self._answer(question)

    def author(self, author: str, *, k: int = 10) -> answers.AuthorPage:
        """One person's papers, topics, co-authors and kindred authors."""
        return self._answer(lambda s: details.authors(s, [lookup.author_id(s, author)], _count(k))[0])

    def author_pages(self, ids: Sequence[str], *, k: int = 10) -> list[answers.AuthorPage]:
        """`author` for many people at once."""
        return self._answer(lambda s: details.authors(s, several(ids), _count(k)))

    def experts(
        self,
        papers: Names = (),
        *,
        text: str | None = None,
        k: int = 10,
        keep_conflicts: bool = False,
        filters: Filters = NO_FILTERS,
    ) -> list[answers.Expert]:
        """The `k` best authors for each paper, record of a file, or text, without conflicts of interest."""
        from kg.queries.ranking.experts import experts

        return self._answer(
            lambda s: experts(s, subjects(s, papers, text), _count(k), keep_conflicts, _allowed(s, filters))
        )

    def path(self, first: str, last: str) -> list[answers.Step]:
        """The strongest chain of papers from one to the other, with the reason for each step."""
        from kg.queries.ranking.paths import path

        return self._answer(lambda s: path(s, lookup.paper_id(s, first), lookup.paper_id(s, last)))

    def status(self) -> answers.Status:
        """What the library holds, and what was merged, updated, held back, found gone or skipped."""
        return self._answer(details.status)

    def duplicates(self, *, k: int | None = None) -> list[answers.Doubtful]:
        """The pairs of papers that may be one, likeliest first."""
        return self._answer(lambda s: details.doubtful(s, ALL if k is None else _count(k)))

    def overview(self) -> "Overview":
        """All papers and authors as tables, with the papers' vectors and neighbours."""
        return self._answer(overview_of)

    def vectors(self, model: str = "lsi", *, filters: Filters = NO_FILTERS) -> "Vectors":
        """A row for each paper: its tfidf weights, lsi vector, lda topic shares or embedding."""
        from kg.queries.notebook import vectors

        return self._answer(lambda s: vectors(s, model, _allowed(s, filters)))

    def coordinates(self, *, k: int | None = None, filters: Filters = NO_FILTERS) -> "list[Place]":
        """Where the papers lie on the map that `kg graph` draws with the same `k` and filters."""
        from kg.queries.notebook import coordinates

        with self.within(filters) as part:
            return part._answer(lambda s: coordinates(s, k and _count(k)))

    def to_networkx(self, model: str = "combined", *, k: int = 10, filters: Filters = NO_FILTERS) -> "nx.DiGraph":
        """The papers, each with edges to its `k` nearest under a model, or under `citations` to those that it cites."""
        from kg.queries.notebook import network

        return self._answer(lambda s: network(s, model, _count(k), _allowed(s, filters)))

    def defaults(self, name: str) -> answers.Row:
        """The arguments that `run` gives a saved query when it is given none."""
        return self._answer(lambda s: lookup.resolved(s, name, {}))

    def run(self, name: str, /, *, filters: Filters = NO_FILTERS, **arguments: Any) -> list[answers.Row]:
        """The rows of a saved query. `kg.queries.catalog.saved_queries` lists them."""
        return self._answer(lambda s: run_saved(s, name, arguments, filters))

    def cypher(self, text: str, parameters: Mapping[str, object] | None = None) -> list[answers.Row]:
        """The rows of your own query, which may only read the graph."""
        return self._answer(lambda s: s.cypher(text, parameters))
