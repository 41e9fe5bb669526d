"""Builds a record from named values: a table's row, a JSON object, BibTeX fields or front matter."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from kg.loader.records import Name, Record
from kg.loader.sources import dates, kinds, notes, reference_lists, values
from kg.loader.sources.attachments import pdf_paths
from kg.loader.sources.exports import vault
from kg.loader.sources.field_names import FIRST_AUTHOR, GATHERED, LAST_AUTHOR, field_and_rank, field_of
from kg.loader.sources.further_fields import FURTHER
from kg.loader.text.names import organisation

_PLAIN_FIELDS = ("id", "title", "venue", "volume", "issue", "pages", "arxiv", "pmid", "url", "publisher")
_GATHER: dict[str, Callable[[Any], list[str]]] = {
    "tags": values.tags,
    "year": dates.texts,
    "notes": lambda notes: values.texts(values.listed(notes)),
}
ZOTERO_EXTRAS = ("attachment", "note", "annotation")  # its item types that are no paper


def to_record(named: Mapping[str, Any], line: int, source: Path) -> Record:
    """The record that `named` describes. Values may have any type, and unknown names are left out."""
    found: dict[str, Any] = {}
    gathered: dict[str, list[str]] = {field: [] for field in GATHERED}
    some_authors: list[tuple[int, object]] = []
    for field, name in _plan(tuple(named)):
        value = named[name]
        if field in GATHERED:
            gathered[field] += _GATHER.get(field, values.texts)(value)
        elif field == "some_authors":
            some_authors.append((field_and_rank(name)[1], value))
        elif field not in found and not values.is_blank(value):
            found[field] = value
    if vault.ID_KEY in named:
        gathered["tags"] = vault.original_tags(named)
    record = Record(line=line, tags=gathered["tags"], issn=" ".join(gathered["issn"]))
    for field in _PLAIN_FIELDS:
        if field in found:
            setattr(record, field, values.text(found[field]))
    record.id = reference_lists.bare_id(record.id)
    record.doi = next((doi for doi in gathered["doi"] if "10." in doi), "")
    record.further = {field: _further(field, value) for field, value in found.items() if field in FURTHER}
    dates.fill(record, gathered["year"])
    record.abstract = values.paragraphs(found.get("abstract"))
    record.text = values.paragraphs(found.get("text"))
    record.authors = _authors(found.get("authors"), some_authors)
    record.authors += map(organisation, values.texts(found.get("collective_authors")))
    record.pages = record.pages or _pages(values.text(found.get("first_page")), values.text(found.get("last_page")))
    if "editors" in found:
        record.editors = values.names(found["editors"])
    if "references" in found:
        record.references = reference_lists.entries(found["references"])
    if isinstance(found.get("times_cited"), str | int | float):  # not a list of the citing papers
        record.times_cited = _count(values.text(found["times_cited"]))
    kinds.fill(record, values.text(found.get("kind", "")))
    if gathered["attachments"]:
        record.attachments = pdf_paths("\n".join(gathered["attachments"]), source.absolute().parent)
    if "printed_note" in found:
        gathered["extra"].append(record.further["printed_note"])
    if gathered["notes"] or gathered["extra"]:
        notes.fill(record, gathered["notes"], gathered["extra"])
    return record


def _further(field: str, value: Any) -> str:
    if field == "translators":
        return values.name_list(values.names(value))
    if field == "accessed":
        return dates.iso_date(str(value))
    return values.paragraphs(value) if field == "printed_note" else values.text(value)


def _pages(first: str, last: str) -> str:
    """Some databases put the whole range under one of the two."""
    first, last = first.strip(), last.strip()
    if not (first and last) or first.endswith((f"-{last}", f"–{last}")):
        return first or last
    return f"{first}-{last}"


def _count(text: str) -> int | None:
    digits = re.sub(r"\.0$|[,. ](?=\d{3})", "", text.strip())
    return int(digits) if digits.isdecimal() and len(digits) < 10 else None


def _authors(whole: object, some: list[tuple[int, object]]) -> list[Name]:
    """The authors of a column for all of them, and of those like `Co-authors` or `Author 2`, by their places."""
    authors = values.names(whole)
    if authors and some and some[0][0] == FIRST_AUTHOR:
        return authors  # PubMed repeats the first
    for place, value in some:
        if not (whole and place == LAST_AUTHOR):
            authors += [name for name in values.names(value) if name not in authors]
    return authors


@lru_cache(maxsize=1024)
def _plan(names: tuple[str, ...]) -> list[tuple[str, str]]:
    """Each known name with its field, best first. The records of one file mostly share their names."""
    return [(field_of(name), name) for name in sorted(names, key=field_and_rank) if field_of(name)]
