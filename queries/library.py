"""The Python interface: a method for each command."""

from collections.abc import Mapping, Sequence
from typing import Any

from kg.loader.errors import NotFoundError, UsageError
from kg.queries import answers, lookup, pages
from kg.queries.filters import Filters, year_range
from kg.queries.open_library import OpenLibrary
from kg.queries.ranking import similar
from kg.queries.ranking.subjects import Names, subjects
from kg.queries.reasons import reasons, traits_of
from kg.queries.snapshot import Snapshot

_ALL = 2**31 - 1
_NO_FILTERS = Filters()


def _allowed(snapshot: Snapshot, filters: Filters) -> list[str] | None:
    """The ids of the papers that pass, or None if nothing is filtered."""
    if not (arguments := filters.arguments()):
        return None
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as beside:
        rows = beside.submit(
            snapshot.ask, "papers", "collect(p.id) AS ids", **lookup.resolved(snapshot, "papers", arguments)
        )
        _ = snapshot.ranker  # opened while the graph works
    return list(rows.result()[0]["ids"] or [])


def _count(k: int) -> int:
    if k < 1:
        raise UsageError(f"k is {k}. Ask for one or more.")
    return k


def _several(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


class Library(OpenLibrary):
    """A loaded library: `path`, else `KG_LIBRARY`, else the nearest `.kg`.

    A paper is named by its id, DOI, arXiv id, file or part of its title; an author by id or part of the
    name; a topic by id, number or part of its name. Failures raise `kg.loader.errors.KgError`.
    """

    def similar(
        self,
        papers: Names = (),
        *,
        text: str | None = None,
        model: str = "combined",
        k: int = 10,
        filters: Filters = _NO_FILTERS,
    ) -> list[answers.Hit]:
        """The papers nearest to some papers, files or a text, each with the reasons."""
        return self.answer(
            lambda s: similar.similar(s, subjects(s, papers, text), model, _count(k), _allowed(s, filters))
        )

    def why(self, paper: str, other: str) -> answers.Reasons:
        """What two papers share."""

        def question(snapshot: Snapshot) -> answers.Reasons:
            ids = [lookup.paper_id(snapshot, name) for name in (paper, other)]
            traits = traits_of(snapshot, ids)
            return reasons(traits[ids[0]], traits[ids[1]])

        return self.answer(question)

    def search(self, query: str, *, k: int = 10, filters: Filters = _NO_FILTERS) -> list[answers.Match]:
        """The papers whose full text best matches the words, each with the matching sentence."""
        from kg.queries.ranking.search import search

        return self.answer(lambda s: search(s, query, _count(k), _allowed(s, filters)))

    def show(self, paper: str) -> answers.PaperPage:
        """All that is known of one paper."""
        return self.answer(lambda s: pages.paper(s, lookup.paper_id(s, paper)))

    def papers(self, filters: Filters = _NO_FILTERS, *, k: int | None = None) -> list[answers.Listed]:
        """The papers that pass the filters, newest first."""
        arguments = filters.arguments() | {"k": _ALL if k is None else _count(k)}
        return self.answer(lambda s: s.ask("papers", **lookup.resolved(s, "papers", arguments)))

    def records(self, ids: Sequence[str]) -> list[answers.FullRecord]:
        """All bibliographic fields of the papers with these ids."""
        return self.answer(lambda s: s.in_order("records", list(dict.fromkeys(ids))))

    def topics(self, model: str = "lda") -> list[answers.Topic]:
        """The LDA topics or the LSI dimensions."""
        if model not in ("lda", "lsi"):
            raise UsageError(f"There are no topics under {model!r}. Choose lda or lsi.")
        return self.answer(lambda s: s.ask("topics", model=model))

    def topic(self, topic: str, *, k: int = 10) -> answers.TopicPage:
        """One topic with its words, top papers, top authors and share by year."""
        return self.answer(lambda s: pages.topic(s, lookup.topic_id(s, topic), _count(k)))

    def trends(self, years: str | None = None) -> list[answers.Trend]:
        """The LDA topics from the fastest rising to the fastest falling, over a range such as `2015..`."""
        first, last = year_range(years)
        return self.answer(lambda s: pages.trends(s, first, last or 9999))

    def author(self, author: str, *, k: int = 10) -> answers.AuthorPage:
        """One person's papers, topics, co-authors and kindred authors."""
        return self.answer(lambda s: pages.author(s, lookup.author_id(s, author), _count(k)))

    def experts(
        self, papers: Names = (), *, text: str | None = None, k: int = 10, keep_conflicts: bool = False
    ) -> list[answers.Expert]:
        """The `k` best authors for each paper, record of a file, or text, without conflicts of interest."""
        from kg.queries.ranking.experts import experts

        return self.answer(lambda s: experts(s, subjects(s, papers, text), _count(k), keep_conflicts))

    def path(self, first: str, last: str) -> list[answers.Step]:
        """The strongest chain of papers from one to the other, with the reason for each step."""
        from kg.queries.ranking.paths import path

        return self.answer(lambda s: path(s, lookup.paper_id(s, first), lookup.paper_id(s, last)))

    def status(self) -> answers.Status:
        """What the library holds, and what was merged or skipped."""
        return self.answer(pages.status)

    def run(self, name: str, /, **arguments: Any) -> list[answers.Row]:
        """The rows of a saved query. `kg.queries.catalog.saved_queries` lists them."""
        return self.answer(lambda s: s.ask(name, **lookup.resolved(s, name, arguments)))

    def cypher(self, text: str, parameters: Mapping[str, object] | None = None) -> list[answers.Row]:
        """The rows of your own query, which may only read the graph."""
        from kg.loader.graph.read_only import check_read_only

        check_read_only(text)
        return self.answer(lambda s: s.graph.rows(text, parameters))

    def tag(
        self, papers: str | Sequence[str], add: str | Sequence[str] = (), remove: str | Sequence[str] = ()
    ) -> list[answers.FullRecord]:
        """Give papers some tags and take others away."""
        from kg.loader.library.corrections import edit_tags

        ids = [record["id"] for record in self._named(papers)]
        self._correct(lambda path: edit_tags(path, ids, _several(add), _several(remove)))
        return self.records(ids)

    def remove(self, papers: str | Sequence[str]) -> list[answers.FullRecord]:
        """Take papers out for good, and return them. Their files are not touched."""
        from kg.loader.library.corrections import add_removed

        records = self._named(papers)
        self._correct(lambda path: add_removed(path, {record["id"]: record["title"] for record in records}))
        return records

    def rename_topic(self, topic: str, name: str) -> answers.TopicPage:
        """Name a topic. The name follows the topic's words through later loads."""
        from kg.loader.library.corrections import name_topic

        if not name.strip():
            raise UsageError("A topic's name cannot be empty.")
        old = self.topic(topic, k=1)
        self._correct(lambda path: name_topic(path, " ".join(name.split()), old["words"], old["name"]))
        return self.topic(old["id"])

    def _named(self, papers: str | Sequence[str]) -> list[answers.FullRecord]:
        """For changing papers. A removed paper's id must not be taken for part of another's title."""
        from kg.loader.library.corrections import read_corrections

        for name in set(_several(papers)).intersection(read_corrections(self.folder.corrections).removed):
            raise NotFoundError(f"The paper {name} has been removed.")
        return self.records(self.answer(lambda s: [lookup.paper_id(s, name) for name in _several(papers)]))
