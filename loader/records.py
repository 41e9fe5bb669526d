"""What flows from the sources to the graph: records as read, and the papers that they describe."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Name(NamedTuple):
    """A person, or an organisation when only `family` is set. Particles belong to the family name."""

    family: str
    given: str = ""
    suffix: str = ""

    def __str__(self) -> str:
        return " ".join(part for part in (self.given, self.family, self.suffix) if part)


@dataclass(slots=True, kw_only=True)
class Description:
    """The bibliographic fields. An unknown field is empty."""

    title: str = ""
    authors: list[Name] = field(default_factory=list)
    year: int | None = None
    venue: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""
    kind: str = ""  # a BibTeX entry type: article, inproceedings, incollection, book, phdthesis, ...
    doi: str = ""  # bare and lower case
    arxiv: str = ""  # without a version
    pmid: str = ""
    url: str = ""
    abstract: str = ""
    references: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)


@dataclass(slots=True, kw_only=True)
class Record(Description):
    """One paper as one file describes it."""

    id: str = ""  # the record's own id or BibTeX key
    text: str = ""  # the body without header, abstract and references; a line per paragraph or heading
    attachments: list[str] = field(default_factory=list)  # absolute paths of PDFs, which may not exist
    line: int | None = None


class Problem(NamedTuple):
    """A record that could not be read, or a whole file when `line` is None."""

    cause: str
    line: int | None = None
    file: str = ""  # filled in by the caller of a reader


@dataclass(slots=True, kw_only=True)
class Entry:
    """A record that the library keeps. Its text stays on disk, so `record.text` is empty."""

    record: Record
    key: str  # unique, and the same in every load
    source: str  # absolute path of the file it came from
    digest: str  # of that file's bytes
    is_document: bool  # the file is the paper itself (PDF, text, Markdown, HTML), not an export
    text_size: int
    added: str  # ISO date of the load that first saw it
    id: str = ""  # as issued by the library; empty until then


class Merge(NamedTuple):
    """Why a record was joined to a paper."""

    id: str
    source: str
    line: int | None
    reason: str


@dataclass(slots=True, kw_only=True)
class Paper(Description):
    """The best of all records of one paper, with the user's corrections applied."""

    id: str
    aliases: list[str]
    added: str
    file: str = ""  # the document itself, where the library has it
    text_key: str = ""  # the entry that holds the text
    merges: list[Merge] = field(default_factory=list)
