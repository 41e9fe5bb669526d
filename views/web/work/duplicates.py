"""Possible duplicates, side by side."""

from difflib import SequenceMatcher
from itertools import groupby
from operator import methodcaller
from typing import NamedTuple

from fastapi import Response

from kg.loader.errors import UsageError
from kg.queries import Id, Library
from kg.queries.answers import FullRecord
from kg.views.web.work.correcting import LABELS
from kg.views.web.work.rebuilds import Kind, Rebuild, Rebuilds
from kg.views.web.work.routes import PageNumber, PaperId, Routes, page_of

_PAGE_LENGTH = 20
Passages = list[tuple[str, bool]]  # each with whether the other side lacks it


class Field(NamedTuple):
    label: str
    differs: bool
    sides: list[Passages]


def _words(value: object) -> list[str]:
    return ("; ".join(value) if isinstance(value, list) else str(value or "")).split()


def _passages(words: list[str], shared: set[int]) -> Passages:
    runs = groupby(range(len(words)), lambda at: at not in shared)
    return [(" ".join(words[at] for at in run), is_own) for is_own, run in runs]


def _compared(label: str, sides: list[list[str]]) -> Field:
    """Capitals are no difference, since databases set them as they like."""
    one, other = ([word.casefold() for word in words] for words in sides)
    blocks = SequenceMatcher(None, one, other).get_matching_blocks()
    shared = ({block[side] + at for block in blocks for at in range(block.size)} for side in (0, 1))
    return Field(label, one != other, list(map(_passages, sides, shared)))


def _fields(papers: list[FullRecord]) -> list[Field]:
    words = {label: [_words(paper.get(name)) for paper in papers] for name, label in LABELS.items()}
    return [_compared(label, sides) for label, sides in words.items() if any(sides)]


def add_to(routes: Routes, rebuilds: Rebuilds) -> None:
    library = routes.live.library

    @routes.pages.get("/duplicates.html")
    def duplicates(page: PageNumber = 1) -> Response:
        def compare(pinned: Library) -> Response:
            part = page_of(pinned.duplicates(), page, _PAGE_LENGTH)
            ids = [(pair["id"], pair["other_id"]) for pair in part.rows]
            records = {record["id"]: record for record in pinned.records([id for pair in ids for id in pair])}
            sides = [[records[id] for id in pair] for pair in ids]
            return routes.page(
                "duplicates", part=part, pairs=[*zip(part.rows, sides, map(_fields, sides), strict=True)]
            )

        return library.pinned(compare)

    def decide(kind: Kind, id: str, other: str) -> Rebuild:
        for each in (id, other):
            routes.present_id(each)
        if id == other:
            raise UsageError("Name two different papers.")
        return rebuilds.start(kind, [id, other], methodcaller(kind, Id(id), Id(other)))

    @routes.write("/merge")
    def merge(id: PaperId, other: PaperId) -> Rebuild:
        """Start to merge two papers. Send {"id": …, "other": …}."""
        return decide("merge", id, other)

    @routes.write("/keep-apart")
    def keep_apart(id: PaperId, other: PaperId) -> Rebuild:
        """Start to keep two papers apart, or to undo their merge. Send {"id": …, "other": …}."""
        return decide("keep_apart", id, other)
