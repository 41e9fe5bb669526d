"""What a question is about: papers of the library, and drafts from outside it."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from kg.loader.errors import NotFoundError, UsageError
from kg.queries import lookup
from kg.queries.snapshot import Snapshot

if TYPE_CHECKING:
    from kg.loader.records import Record

Names = str | Path | Sequence[str | Path]


class Subjects(NamedTuple):
    papers: list[str]
    drafts: "list[Record]"


def _held_paper(snapshot: Snapshot, name: str) -> str:
    try:
        return lookup.paper_id(snapshot, name)
    except NotFoundError:
        from kg.loader.sources.formats import DRAFT_SUFFIXES, SUFFIXES

        if Path(name).suffix.lower() in SUFFIXES | DRAFT_SUFFIXES and not isinstance(name, lookup.Id):
            raise NotFoundError(f"There is no file {name}.") from None
        raise


def subjects(snapshot: Snapshot, names: Names, text: str | None) -> Subjects:
    """A name is a draft if it is a file that the library does not hold."""
    papers, drafts = [], []
    for name in [names] if isinstance(names, str | Path) else names:
        path = lookup.as_file(name)
        if path is None:
            papers.append(_held_paper(snapshot, name if isinstance(name, str) else str(name)))
        elif held := lookup.paper_of_file(snapshot, path):
            papers.append(held)
        else:
            from kg.queries.ranking.draft_reading import read_drafts

            records = read_drafts(path, snapshot.tell)
            for record in records:
                record.id = record.id or (path.name if len(records) == 1 else f"{path.name}:{record.line}")
            drafts += records
    if text and text.strip():
        from kg.queries.ranking.draft_reading import pasted

        drafts.append(pasted(text))
    if not (papers or drafts):
        raise UsageError("Name a paper or a file, or give a text.")
    return Subjects(list(dict.fromkeys(papers)), drafts)
