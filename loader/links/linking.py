"""From records as read to papers, people and citations."""

from dataclasses import dataclass

from kg.loader.corrections import Corrections
from kg.loader.links.duplicates import find_duplicates
from kg.loader.links.ids import issue_ids
from kg.loader.links.merging import merge
from kg.loader.links.people import Person, identify
from kg.loader.links.works import Work
from kg.loader.records import Entry, Paper


@dataclass(slots=True, kw_only=True)
class Links:
    """Numbers are positions in `papers`, `people` and `works`."""

    papers: list[Paper]  # in the order of their first entries
    issued: dict[str, str]  # entry key -> id
    people: list[Person]
    authorship: list[list[int]]  # per paper, in author order
    cites: list[tuple[int, int]]
    works: list[Work]
    refers: list[tuple[int, int]]  # paper, work
    notes: list[str]  # for the user


def link(entries: list[Entry], corrections: Corrections) -> Links:
    notes: list[str] = []
    ids = issue_ids(entries)
    groups, reasons = find_duplicates(entries, [], [])
    removed = set(corrections.removed)
    papers = [p for group in groups if removed.isdisjoint((p := merge(group, entries, ids, reasons)).aliases)]
    people, authorship = identify([paper.authors for paper in papers], corrections, notes)
    issued = {entry.key: issued for entry, issued in zip(entries, ids, strict=True)}
    return Links(
        papers=papers,
        issued=issued,
        people=people,
        authorship=authorship,
        cites=[],
        works=[],
        refers=[],
        notes=notes,
    )
