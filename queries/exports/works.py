"""A full record in the shape that the writers share, with names in their parts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import starmap, zip_longest
from typing import Any

from kg.loader.records import GIVEN_NAMES, OTHER_PDFS, Description, Name
from kg.loader.sources import values
from kg.loader.sources.further_fields import GENRES, ISSUED_BY_VENUE
from kg.loader.text.names import parse_name

_TEXTS = ("id", "title", "volume", "issue", "pages", "kind", "doi", "arxiv", "pmid", "url", "issn", "publisher")


@dataclass(slots=True, kw_only=True)
class Work(Description):
    id: str
    pdfs: list[str]
    has_more_authors: bool  # as a cited work may

    @property
    def cited_kind(self) -> str:
        """The kind, for formats that require one."""
        return self.kind or ("article" if self.venue else "misc")

    @property
    def genre(self) -> str:
        return self.further.get("genre") or GENRES.get(self.kind, "")

    @property
    def translators(self) -> list[Name]:
        return values.names(self.further["translators"]) if "translators" in self.further else []

    @property
    def container_and_publisher(self) -> tuple[str, str]:
        """As RIS and CSL see them, to which a university is the publisher of a thesis."""
        is_issuer = self.kind in ISSUED_BY_VENUE and not self.publisher
        return ("", self.venue) if is_issuer else (self.venue, self.publisher)


def work_of(record: Mapping[str, Any]) -> Work:
    """The record may lack any field of `FullRecord`."""
    get = record.get
    further = dict(line.split("=", 1) for line in get("further") or ())
    files = [get("file") or "", *further.pop(OTHER_PDFS, "").split("\n")]
    authors = _names(get("authors") or (), get("families") or ())
    if given := further.pop(GIVEN_NAMES, ""):
        pairs = zip(authors, given.split("\n"), strict=True)
        authors = [name._replace(given=own or name.given) for name, own in pairs]
    is_numbered = (get("kind") or "article") == "article" and get("volume")
    texts: dict[str, Any] = {name: str(get(name) or "") for name in (*_TEXTS, "abstract", "notes")}
    return Work(
        **texts,
        authors=authors,
        editors=_names(get("editors") or (), get("editor_families") or ()),
        year=get("year"),
        venue=(None if is_numbered else get("edition")) or get("venue") or "",
        times_cited=get("times_cited"),
        tags=get("tags") or [],
        further=further,
        pdfs=[path for path in files if path.lower().endswith(".pdf") and path.isprintable()],
        has_more_authors=bool(get("has_more_authors")),
    )


def tag_list(tags: list[str], separator: str) -> str:
    """One text that reads back as these tags. A semicolon at its end shows that commas do not separate."""
    for text in (separator.join(tags), "; ".join(tags), "; ".join(tags) + ";"):
        if [tag for tag in map(str.strip, values.tags(text)) if tag] == tags:
            return text
    return repr(tags)


def _names(texts: Sequence[str], families: Sequence[str]) -> list[Name]:
    return list(starmap(_name, zip_longest(texts, families[: len(texts)], fillvalue="")))


@lru_cache(maxsize=1 << 16)
def _name(text: str, family: str) -> Name:
    """The order of the words does not show a family name such as `García López`, so it is given beside them."""
    if not family:
        return name if str(name := parse_name(text)) == text else Name(text)
    given, found, suffix = f" {text} ".rpartition(f" {family} ")
    return Name(family, given.strip(), suffix.strip()) if found else Name(text)
