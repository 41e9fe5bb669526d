"""A text that is asked about, with the works that it cites."""

from dataclasses import dataclass, field
from typing import NamedTuple

from kg.loader.records import Record


class Cited(NamedTuple):
    """A cited work. Any part may be unknown."""

    key: str = ""
    reference: str = ""  # what the draft's own bibliography says of it
    title: str = ""  # where the bibliography has it as a field
    year: int | None = None  # likewise


@dataclass(slots=True, kw_only=True)
class Draft(Record):
    cited: list[Cited] = field(default_factory=list)  # besides `references`
    omissions: list[str] = field(default_factory=list)  # what the draft names and was not read, and why


def cited_work(key: str, work: Record) -> Cited:
    """With a reference in APA's style, since that is matched as the references of any paper are."""
    authors = ", ".join(f"{name.family}, {name.given[0]}." if name.given else name.family for name in work.authors[:3])
    place = ", ".join(filter(None, (work.venue, work.volume, work.pages)))
    links = (work.doi and f"doi:{work.doi}", work.arxiv and f"arXiv:{work.arxiv}")
    parts = (f"{authors} ({work.year})" if work.year else authors.rstrip("."), work.title.rstrip("."), place, *links)
    return Cited(key, ". ".join(filter(None, parts)).strip(), work.title, work.year)


def cited_by(record: Record) -> list[Cited]:
    listed = [Cited(reference=reference) for reference in record.references]
    return listed + record.cited if isinstance(record, Draft) else listed
