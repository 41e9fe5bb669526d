"""One sitting of screening, apart from any terminal or page."""

from typing import TYPE_CHECKING, NamedTuple

from kg.loader.errors import NotFoundError, UsageError
from kg.loader.records import EXCLUDE, INCLUDE
from kg.queries.answers import Candidate, FullRecord, Hit, ScreeningProgress
from kg.queries.filters import Filters
from kg.queries.lookup import Id
from kg.queries.ranking.screening import screen
from kg.queries.ranking.similar import similar
from kg.queries.ranking.subjects import subjects
from kg.queries.screening.decisions import Decisions, in_order, labels, log_decision
from kg.queries.screening.progress import progress
from kg.queries.selection import selected
from kg.queries.snapshot import Snapshot

if TYPE_CHECKING:
    from kg.queries.library import Library

_MOST_BY_TEXT = 100


class _Step(NamedTuple):
    paper: str
    decision: str | None  # None for a skip
    before: set[str]  # the decisions that the paper had


class Session:
    """Made by `Library.screening`. It reads the decisions anew at each step, so others may load and tag meanwhile."""

    def __init__(self, library: "Library", filters: Filters, text: str | None) -> None:
        self._library, self._filters = library, filters
        self._steps: list[_Step] = []
        self._undone: str | None = None
        self._selections: dict[str, set[str]] = {}
        library._answer(self._papers)
        self._by_text = library._answer(lambda snapshot: self._nearest(snapshot, text)) if text else []

    def next(self) -> Candidate | None:
        """The paper to decide on, or None if none is left. It stays the same until something is decided."""
        return self._library._answer(self._next)

    def decide(self, paper: str, decision: str) -> None:
        """Save `include` or `exclude` for the paper with this id."""
        if decision not in (INCLUDE, EXCLUDE):
            raise UsageError(f"There is no decision {decision!r}. Choose {INCLUDE} or {EXCLUDE}.")
        if not (record := self._record(paper)):
            raise NotFoundError(f"The paper {paper} is not in the library.")
        paper = record["id"]
        log_decision(self._library.folder, paper, decision)  # first, since a line counts only once the tag agrees
        self._library.tag(Id(paper), add=decision)
        self._take(_Step(paper, decision, labels(record["tags"])))

    def decision_on(self, paper: str) -> str | None:
        """What the paper with this id has by now, from this session or elsewhere."""
        return self._library._answer(lambda s: Decisions.read(s).of(s.build.aliases().get(paper, "")))

    def skip(self, paper: str) -> None:
        """Leave the paper with this id for another session."""
        self._take(_Step(paper, None, set()))

    @property
    def can_undo(self) -> bool:
        return bool(self._steps)

    def undo(self) -> str | None:
        """Take this session's last step back, and return its paper's id. None if there is no step."""
        if not self._steps:
            return None
        paper, decision, before = self._steps[-1]
        record = self._record(paper)
        paper = record["id"] if record else paper
        # If someone has changed the decision since, that stays.
        if record and decision and decision in (held := labels(record["tags"])):
            self._library._restore_tags(record, add=before - held, remove={decision} - before)
            if decision not in before:
                log_decision(self._library.folder, paper, next(iter(before), None))
        self._steps.pop()
        self._undone = paper
        return paper

    def progress(self) -> ScreeningProgress:
        """The counts of the selection, and its finds in the order of the decisions of all sessions."""

        def question(snapshot: Snapshot) -> ScreeningProgress:
            papers = self._papers(snapshot)
            decisions = Decisions.read(snapshot).among(papers)
            skipped = (self._skipped(snapshot) & papers) - decisions.included - decisions.excluded
            return progress(len(papers), decisions, in_order(snapshot, decisions), len(skipped))

        return self._library._answer(question)

    def _take(self, step: _Step) -> None:
        self._steps.append(step)
        self._undone = None

    def _record(self, paper: str) -> FullRecord | None:
        """A load may have merged or removed the paper since it was shown."""
        present = self._library._answer(lambda snapshot: snapshot.build.aliases().get(paper, ""))
        return next(iter(self._library.records([present])), None)

    def _papers(self, snapshot: Snapshot) -> set[str]:
        """Selected once for each build, so that a filter on tags does not shrink with each decision."""
        if snapshot.build.id not in self._selections:
            selection = selected(snapshot, self._filters)
            self._selections = {snapshot.build.id: set(snapshot.ranker.ids if selection is None else selection)}
        return self._selections[snapshot.build.id]

    def _skipped(self, snapshot: Snapshot) -> set[str]:
        present = snapshot.build.aliases()
        return {present.get(step.paper, "") for step in self._steps if not step.decision}

    def _open(self, snapshot: Snapshot, decisions: Decisions) -> set[str]:
        return self._papers(snapshot).difference(decisions.included, decisions.excluded, self._skipped(snapshot))

    def _nearest(self, snapshot: Snapshot, text: str) -> list[Hit]:
        papers = sorted(self._open(snapshot, Decisions.read(snapshot)))
        hits = similar(snapshot, subjects(snapshot, (), text), "combined", _MOST_BY_TEXT, papers)
        if papers and not hits:
            raise NotFoundError("No undecided paper has a word of that text. Try other words, or none.")
        return hits

    def _next(self, snapshot: Snapshot) -> Candidate | None:
        decisions = Decisions.read(snapshot)
        papers = self._open(snapshot, decisions)
        urgent = papers & {self._undone} or papers & decisions.conflicting
        has_found = any(step.decision == INCLUDE for step in self._steps)
        hits = [] if has_found else [hit for hit in self._by_text if hit["id"] in (urgent or papers)]
        for hit in hits or screen(snapshot, decisions.included, decisions.excluded, 1, list(urgent or papers)):
            (record,) = snapshot.in_order("records", [hit["id"]])
            return {**hit, "abstract": record["abstract"], "is_conflicting": hit["id"] in decisions.conflicting}
        return None
