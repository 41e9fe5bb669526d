"""The Python interface: a method for each command."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from kg.loader.errors import KgError, NotFoundError, UsageError
from kg.loader.library.folder import Folder
from kg.loader.progress import Progress
from kg.queries import answers, details, lookup
from kg.queries.current_snapshot import CurrentSnapshot
from kg.queries.filters import Filters, year_range
from kg.queries.ranking.similar import similar
from kg.queries.ranking.subjects import Names, subjects
from kg.queries.reasons import reasons_for
from kg.queries.snapshot import ALL, Answer, Snapshot

if TYPE_CHECKING:
    from kg.queries.overview import Overview

_NO_FILTERS = Filters()


def _allowed(snapshot: Snapshot, filters: Filters) -> list[str] | None:
    """The ids of the papers that pass, or None if nothing is filtered."""
    if not (arguments := filters.arguments()):
        return None
    with ThreadPoolExecutor(1) as beside:
        rows = beside.submit(snapshot.ask, "paper_ids", **lookup.resolved(snapshot, "paper_ids", arguments))
        _ = snapshot.ranker  # opening it meanwhile saves 0.1 s at 100,000 papers
    return list(rows.result()[0]["ids"])


def _count(k: int) -> int:
    if k < 1:
        raise UsageError(f"k is {k}. Ask for one or more.")
    return k


def _several(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


class Library(AbstractContextManager["Library"]):
    """A loaded library: `path`, else `KG_LIBRARY`, else the nearest `.kg`.

    A paper is named by its id, DOI, arXiv id, file or part of its title; an author by id or part of the
    name; a topic by id, number or part of its name. Failures raise `kg.loader.errors.KgError`.
    """

    def __init__(
        self, path: str | Path | None = None, *, neo4j: str | None = None, progress: Progress | None = None
    ) -> None:
        self.folder, self._neo4j, self._progress = Folder.find(path), neo4j, progress or Progress()
        self._source: CurrentSnapshot | Snapshot = CurrentSnapshot(self.folder, neo4j, self._progress)

    def close(self) -> None:
        if isinstance(self._source, CurrentSnapshot):  # a pinned library shares its snapshot with others
            self._source.close()

    def __exit__(self, *_: object) -> None:
        self.close()

    def _answer(self, question: Callable[[Snapshot], Answer]) -> Answer:
        return self._source.answer(question)

    def pinned(self, work: Callable[[Self], Answer]) -> Answer:
        """Call `work` with a library whose answers all come from one build, and again if a load deletes that."""

        def question(snapshot: Snapshot) -> Answer:
            library = copy(self)
            library._source = snapshot
            return work(library)

        return self._answer(question)

    def version(self) -> str:
        """A text that changes whenever a load changes the library."""
        return self._answer(lambda s: s.build.id)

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
        return self._answer(lambda s: similar(s, subjects(s, papers, text), model, _count(k), _allowed(s, filters)))

    def why(self, paper: str, other: str) -> answers.Reasons:
        """What two papers share."""
        return self._answer(lambda s: reasons_for(s, [(lookup.paper_id(s, paper), lookup.paper_id(s, other))])[0])

    def why_each(self, pairs: Sequence[tuple[str, str]]) -> list[answers.Reasons]:
        """`why` for many pairs of ids at once."""
        return self._answer(lambda s: reasons_for(s, pairs))

    def search(self, query: str, *, k: int = 10, filters: Filters = _NO_FILTERS) -> list[answers.Match]:
        """The papers whose full text best matches the words, each with the matching sentence."""
        from kg.queries.search.search import search

        return self._answer(lambda s: search(s, query, _count(k), _allowed(s, filters)))

    def screen(
        self, included: Sequence[str], excluded: Sequence[str], k: int = 10, *, filters: Filters = _NO_FILTERS
    ) -> list[answers.Hit]:
        """The `k` papers that a review with these decisions is likeliest to include next. It changes nothing."""
        from kg.queries.ranking.screening import screen

        return self._answer(
            lambda s: screen(s, _several(included), _several(excluded), _count(k), _allowed(s, filters))
        )

    def show(self, paper: str) -> answers.PaperPage:
        """All that is known of one paper."""
        return self._answer(lambda s: details.papers(s, [lookup.paper_id(s, paper)])[0])

    def paper_pages(self, ids: Sequence[str]) -> list[answers.PaperPage]:
        """`show` for many papers at once."""
        return self._answer(lambda s: details.papers(s, _several(ids)))

    def papers(self, filters: Filters = _NO_FILTERS, *, k: int | None = None) -> list[answers.Listed]:
        """The papers that pass the filters, newest first."""
        arguments = filters.arguments() | {"k": ALL if k is None else _count(k)}
        return self._answer(lambda s: s.ask("papers", **lookup.resolved(s, "papers", arguments)))

    def records(self, ids: Sequence[str]) -> list[answers.FullRecord]:
        """All bibliographic fields of the papers with these ids."""
        return self._answer(lambda s: s.in_order("records", _several(ids)))

    def topics(self, model: str = "lda", *, filters: Filters = _NO_FILTERS) -> list[answers.Topic]:
        """The LDA topics or the LSI dimensions. With filters, those of the selection, as large as they are there."""
        if model not in ("lda", "lsi"):
            raise UsageError(f"There are no topics under {model!r}. Choose lda or lsi.")

        def question(snapshot: Snapshot) -> list[answers.Topic]:
            if (selection := _allowed(snapshot, filters)) is None:
                return snapshot.ask("topics", model=model)
            from kg.queries.ranking.themes import themes

            return themes(snapshot, snapshot.ask("topics", model=model), model, selection)

        return self._answer(question)

    def topic(self, topic: str, *, k: int = 10) -> answers.TopicPage:
        """One topic with its words, top papers, top authors and share by year."""
        return self._answer(lambda s: details.topic(s, lookup.topic_id(s, topic), _count(k)))

    def trends(self, years: str | None = None) -> list[answers.Trend]:
        """The LDA topics from the fastest rising to the fastest falling, over a range such as `2015..`."""
        first, last = year_range(years)
        return self._answer(lambda s: details.trends(s, first, last or 9999))

    def author(self, author: str, *, k: int = 10) -> answers.AuthorPage:
        """One person's papers, topics, co-authors and kindred authors."""
        return self._answer(lambda s: details.authors(s, [lookup.author_id(s, author)], _count(k))[0])

    def author_pages(self, ids: Sequence[str], *, k: int = 10) -> list[answers.AuthorPage]:
        """`author` for many people at once."""
        return self._answer(lambda s: details.authors(s, _several(ids), _count(k)))

    def experts(
        self, papers: Names = (), *, text: str | None = None, k: int = 10, keep_conflicts: bool = False
    ) -> list[answers.Expert]:
        """The `k` best authors for each paper, record of a file, or text, without conflicts of interest."""
        from kg.queries.ranking.experts import experts

        return self._answer(lambda s: experts(s, subjects(s, papers, text), _count(k), keep_conflicts))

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
        from kg.queries.overview import Overview

        return self._answer(Overview)

    def defaults(self, name: str) -> answers.Row:
        """The arguments that `run` gives a saved query when it is given none."""
        return self._answer(lambda s: lookup.resolved(s, name, {}))

    def run(self, name: str, /, **arguments: Any) -> list[answers.Row]:
        """The rows of a saved query. `kg.queries.catalog.saved_queries` lists them."""
        return self._answer(lambda s: s.ask(name, **lookup.resolved(s, name, arguments)))

    def cypher(self, text: str, parameters: Mapping[str, object] | None = None) -> list[answers.Row]:
        """The rows of your own query, which may only read the graph."""
        return self._answer(lambda s: s.cypher(text, parameters))

    def tag(
        self, papers: str | Sequence[str], add: str | Sequence[str] = (), remove: str | Sequence[str] = ()
    ) -> list[answers.FullRecord]:
        """Give papers some tags and take others away."""
        from kg.loader.library.corrections.edit import edit_tags

        records = self._named(papers)
        ids, aliases = [record["id"] for record in records], [each for record in records for each in record["aliases"]]
        self._correct(lambda path: edit_tags(path, ids, _several(add), _several(remove), aliases))
        return self.records(ids)

    def remove(self, papers: str | Sequence[str]) -> list[answers.FullRecord]:
        """Take papers out for good, and return them. Their files are not touched."""
        from kg.loader.library.corrections.edit import add_removed

        records = self._named(papers)
        self._correct(lambda path: add_removed(path, {record["id"]: record["title"] for record in records}))
        return records

    def merge(self, paper: str, other: str) -> answers.FullRecord:
        """Confirm that two papers are one, and return it."""
        one, two = self._decide_pair(paper, other, are_same=True)
        if one != two:
            raise KgError(f"`different_papers` in {self.folder.corrections} keeps them apart. Change it there.")
        return one

    def keep_apart(self, paper: str, other: str) -> list[answers.FullRecord]:
        """Say that two papers are different, or undo a merge by naming two of a paper's aliases. Returns the two."""
        return self._decide_pair(paper, other, are_same=False)

    def _decide_pair(self, paper: str, other: str, are_same: bool) -> list[answers.FullRecord]:
        from kg.loader.library.corrections.edit import decide_pair

        (one,), (two,) = self._named(paper), self._named(other)
        pair = [name if name in record["aliases"] else record["id"] for name, record in ((paper, one), (other, two))]
        if pair[0] == pair[1]:
            raise UsageError(f"Both names stand for {pair[0]}. Name two papers, or two records as `kg status` does.")
        aliases = (pair[:1], pair[1:]) if one == two else (one["aliases"], two["aliases"])
        self._correct(lambda path: decide_pair(path, aliases, pair, are_same))
        return [self._named(name)[0] for name in pair]

    def rename_topic(self, topic: str, name: str) -> answers.TopicPage:
        """Name a topic. The name follows the topic's words through later loads."""
        from kg.loader.library.corrections.edit import name_topic

        if not name.strip():
            raise UsageError("A topic's name cannot be empty.")
        old = self.topic(topic, k=1)
        self._correct(lambda path: name_topic(path, " ".join(name.split()), old["words"], old["name"]))
        return self.topic(old["id"])

    def _correct(self, edit: Callable[[Path], None]) -> None:
        from kg.loader.pipeline import correct

        if isinstance(self._source, Snapshot):
            raise UsageError("A pinned library only answers questions. Make the change outside `pinned`.")
        correct(self.folder, edit, self._neo4j, self._progress)

    def _named(self, papers: str | Sequence[str]) -> list[answers.FullRecord]:
        """The papers to change. A removed paper's id must not be taken for part of another's title."""
        from kg.loader.library.corrections.file import read_corrections

        for name in set(_several(papers)).intersection(read_corrections(self.folder.corrections).removed):
            raise NotFoundError(f"The paper {name} has been removed.")
        return self.records(self._answer(lambda s: [lookup.paper_id(s, name) for name in _several(papers)]))
