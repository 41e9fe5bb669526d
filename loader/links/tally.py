"""Counts the records behind the papers, as a review reports them. A *work* is a paper, or one that was removed."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import TypedDict

from kg.loader.records import Entry, Paper, Standing


class FileTally(TypedDict):
    file: str
    is_document: bool
    works: list[int]  # a number for the work of each record that counts
    gone: int  # of those records, the ones that the file no longer holds, or all if it is gone
    attached: int  # full texts and notes of works that another record stands for


class Tally(TypedDict):
    files: list[FileTally]
    removed: int  # works
    merge_reasons: dict[str, int]


def _rank(entry: Entry) -> tuple[bool, ...]:
    """Of a work's entries, those that sort first are its records. A deleted export was still a search."""
    return entry.is_note, entry.standing is Standing.LEFT, entry.is_document, entry.is_document and bool(entry.standing)


def tally_of(entries: Sequence[Entry], shown: Mapping[int, Paper], removals: Mapping[int, int]) -> Tally:
    """`shown` has the paper of each entry that was not removed, and `removals` is `Removals.causes`."""
    works: defaultdict[tuple[bool, str], list[Entry]] = defaultdict(list)
    for at, entry in enumerate(entries):
        if at in shown:
            works[False, shown[at].id].append(entry)
        elif entry.standing is not Standing.LEFT:
            cause = entries[removals[at]].identity
            works[True, cause.paper or cause.id].append(entry)
    files: dict[str, FileTally] = {}
    for work, members in enumerate(works.values()):
        first = min(members, key=_rank)
        for entry in members:
            empty = FileTally(file=entry.source, is_document=entry.is_document, works=[], gone=0, attached=0)
            # What a file said before stands for a paper once, and only if no file says it now.
            if entry is first or (_rank(entry) == _rank(first) and entry.standing is not Standing.LEFT):
                files.setdefault(entry.source, empty)["works"].append(work)
                files[entry.source]["gone"] += entry.standing is not Standing.CURRENT
            elif entry.standing is Standing.CURRENT:
                files.setdefault(entry.source, empty)["attached"] += 1
    merges = (merge for paper in {paper.id: paper for paper in shown.values()}.values() for merge in paper.merges)
    reasons = Counter(merge.reason.partition(";")[0] for merge in merges)
    removed = sum(is_removed for is_removed, _ in works)
    return Tally(files=list(files.values()), removed=removed, merge_reasons=dict(reasons.most_common()))
