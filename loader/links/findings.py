"""What became of the records that are not simply papers, so that nothing happens in silence."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypedDict

from kg.loader.links.duplicates.doubts import Doubt
from kg.loader.links.tally import Tally, tally_of
from kg.loader.records import Entry, Finding, Paper, Standing


class DoubtfulPair(TypedDict):
    id: str
    other_id: str
    likelihood: float
    reason: str


class Findings(NamedTuple):
    updated: list[Finding]
    held_back: list[Finding]
    gone: list[Finding]
    doubtful: list[DoubtfulPair]
    tally: Tally


def findings_of(
    entries: Sequence[Entry], papers: Mapping[str, Paper], removals: Mapping[int, int], doubts: Sequence[Doubt]
) -> Findings:
    """`papers` holds each paper under all its aliases, and `removals` is `Removals.causes`."""
    shown = {at: papers[entry.identity.id] for at, entry in enumerate(entries) if at not in removals}
    doubtful = [
        DoubtfulPair(id=shown[one].id, other_id=shown[other].id, likelihood=round(likelihood, 2), reason=reason)
        for one, other, likelihood, reason in doubts
        if one in shown and other in shown
    ]
    updated, held_back, gone = _updated(entries, shown), _held_back(entries, removals), _gone(entries, shown)
    return Findings([*updated], [*held_back], [*gone], doubtful, tally_of(entries, shown, removals))


def _updated(entries: Sequence[Entry], shown: Mapping[int, Paper]) -> Iterator[Finding]:
    for at, paper in shown.items():
        entry = entries[at]
        if entry.is_just_edited and entry.standing is Standing.CURRENT:
            edit = entry.edits[-1]
            was = f'; the title was "{edit.before.title}"' if "title" in edit.fields else ""
            cause = f"changed {', '.join(edit.fields)}{was}"
            yield Finding(id=paper.id, title=paper.title, file=entry.source, cause=cause)


def _held_back(entries: Sequence[Entry], removals: Mapping[int, int]) -> Iterator[Finding]:
    for at, removed in sorted(removals.items()):
        entry = entries[at]
        if entry.standing is Standing.CURRENT:
            cause = "removed" if at == removed else f"the same paper as the removed {entries[removed].identity.id}"
            yield Finding(id=entry.identity.id, title=entry.record.title, file=entry.source, cause=cause)


def _gone(entries: Sequence[Entry], shown: Mapping[int, Paper]) -> Iterator[Finding]:
    """The records that no source has any more, unless a current one of their kind stands in for them."""
    stale = [at for at in shown if entries[at].standing is not Standing.CURRENT]
    current = [at for at in shown if entries[at].standing is Standing.CURRENT] if stale else []
    covered = {(shown[at].id, entries[at].is_document) for at in current}
    keys = {(entries[at].source, entries[at].record.id): shown[at] for at in current if entries[at].record.id}
    for at in stale:
        entry, paper = entries[at], shown[at]
        if (paper.id, entry.is_document) not in covered:
            covered.add((paper.id, entry.is_document))
            cause = "the file is gone" if entry.standing is Standing.VANISHED else "the file no longer holds it"
            if heir := keys.get((entry.source, entry.record.id)):
                cause += f", and gives its key to the paper {heir.id}"
            yield Finding(id=paper.id, title=paper.title, file=entry.source, cause=cause)
