"""The types that the loader's stages hand on: records as read, the user's corrections, and merged papers."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple, TypedDict

_ARTICLE_CHARACTERS, _ARTICLE_REFERENCES = 8000, 5
_MARKDOWN, _WEB_PAGE = (".md", ".markdown"), (".html", ".htm", ".xhtml")
INCLUDE, EXCLUDE = "include", "exclude"  # the tags that are screening decisions
REASON = "reason: "  # starts a tag that says why a paper was excluded


def decision_of(tags: Iterable[str]) -> str:
    """Empty where there is none, or both."""
    found = {INCLUDE, EXCLUDE}.intersection(map(str.casefold, tags))
    return found.pop() if len(found) == 1 else ""


def without_decision(tags: Iterable[str]) -> list[str]:
    return [tag for tag in tags if tag.strip().casefold() not in (INCLUDE, EXCLUDE)]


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
    issn: str = ""  # several are joined by ", "
    publisher: str = ""
    editors: list[Name] = field(default_factory=list)
    times_cited: int | None = None  # by the count of the database that exported it
    notes: str = ""  # the user's own, and never published
    abstract: str = ""
    references: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    further: dict[str, str] = field(default_factory=dict)  # only for exports; see `sources/further_fields.py`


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


# In a paper's `further`, with a line for each: its PDFs beside `file`, and its authors' given names as it has them.
OTHER_PDFS, GIVEN_NAMES = "other_pdfs", "given_names"


def ending_of(path: str) -> str:
    return path[path.rfind(".") :].lower()


def file_and_line(file: object, line: int | None) -> str:
    return f"{file}, line {line}" if line else str(file)


class Standing(IntEnum):
    """Whether a record's source still says it."""

    CURRENT = 0
    VANISHED = 1  # its file is gone, perhaps only for now
    LEFT = 2  # its file is there, and no longer holds it


class Identity(NamedTuple):
    """What the library remembers of an entry from build to build. `ids.json` holds these."""

    id: str = ""  # never given to another entry
    added: str = ""  # ISO date of the load that first saw it
    paper: str = ""  # the id of the paper in which it was last shown; empty if it never was
    former_ids: tuple[str, ...] = ()
    is_outranked: bool = False  # another record has spoken for the paper in its place

    @property
    def ids(self) -> tuple[str, ...]:
        return (self.id, *self.former_ids)


class Edit(NamedTuple):
    """A change that a record's source made to it."""

    time: int  # the number of its row in the whole archive
    fields: list[str]
    before: Record
    digest: str  # of the file that brought it


@dataclass(slots=True, kw_only=True)
class Entry:
    """A record that the library keeps. Its text stays on disk, so `record.text` is empty."""

    record: Record
    key: str  # unique, and the same in every load
    source: str  # absolute path of the file it came from
    digest: str  # of that file's bytes
    is_document: bool  # the file is the paper itself (PDF, text, Markdown, HTML), not an export
    text_size: int
    text_digest: int = 0
    identity: Identity = field(default_factory=Identity)
    standing: Standing = Standing.CURRENT
    arrival: int = 0  # a time, as in `Edit`
    edits: tuple[Edit, ...] = ()
    is_just_edited: bool = False  # by the last change to its file

    @property
    def ending(self) -> str:
        return ending_of(self.source)

    def changes_since(self, old: "Entry") -> list[str]:
        """The fields in which an earlier version differs."""
        names = ("id", *Description.__dataclass_fields__)
        changed = [name for name in names if getattr(old.record, name) != getattr(self.record, name)]
        if "further" in changed and not old.record.further:  # earlier readers left it empty
            changed.remove("further")
        return changed if old.text_digest == self.text_digest else [*changed, "text"]

    @property
    def may_be_note(self) -> bool:
        """Whether it is a kind of document that people write themselves."""
        return self.is_document and self.ending in (".txt", *_MARKDOWN, *_WEB_PAGE)

    @property
    def is_note(self) -> bool:
        """Whether nothing in it shows a publication. A note taken for one is published, so doubt says yes."""
        if not self.may_be_note:
            return False
        record = self.record
        if self.ending in _WEB_PAGE and (record.venue or record.doi or record.url):  # from a publisher's meta tags
            return False
        is_article = self.text_size >= _ARTICLE_CHARACTERS and len(record.references) >= _ARTICLE_REFERENCES
        return not is_article or self.ending in _MARKDOWN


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
    edition: str = ""  # the venue with its ordinal or volume, where `venue` names the whole series
    file: str = ""  # the document itself, where the library has it
    text_key: str = ""  # the entry that holds the text
    merges: list[Merge] = field(default_factory=list)
    note_tags: list[str] = field(default_factory=list)  # those of `tags` that only the user's notes give

    @property
    def keywords(self) -> list[str]:
        """The tags that may be published: none from a note, and no screening decision or reason for one."""
        return [tag for tag in without_decision(self.tags) if tag not in self.note_tags and not tag.startswith(REASON)]

    def further_lines(self, people: list[Name]) -> list[str]:
        """`further` as the graph holds it. `people` are the authors as the library spells them, perhaps more fully."""
        lines = [f"{name}={value}" for name, value in self.further.items()]
        if people != self.authors and len(people) == len(self.authors):
            pairs = zip(self.authors, people, strict=True)
            given = ((own if own.family.lower() == person.family.lower() else person).given for own, person in pairs)
            lines.append(f"{GIVEN_NAMES}=" + "\n".join(given))
        return lines


class Finding(TypedDict):
    """What became of a record that is not simply a paper."""

    id: str
    title: str
    file: str
    cause: str


class TopicName(NamedTuple):
    """The user's name for the topic that had these words when it was named."""

    name: str
    words: list[str]


@dataclass(slots=True, kw_only=True)
class Corrections:
    """The content of `corrections.toml`. Papers are named by any of their ids."""

    papers: dict[str, dict[str, Any]] = field(default_factory=dict)  # id -> field -> value
    same_papers: list[list[str]] = field(default_factory=list)
    different_papers: list[list[str]] = field(default_factory=list)
    same_people: list[list[str]] = field(default_factory=list)
    different_people: list[list[str]] = field(default_factory=list)
    stop_words: list[str] = field(default_factory=list)
    synonyms: dict[str, str] = field(default_factory=dict)
    removed: list[str] = field(default_factory=list)
    tags_added: dict[str, list[str]] = field(default_factory=dict)  # tag -> ids
    tags_removed: dict[str, list[str]] = field(default_factory=dict)
    topic_names: list[TopicName] = field(default_factory=list)
