"""Writes papers as CSL-JSON, for Zotero, Pandoc and other citation processors."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import msgspec

from kg.loader.records import Name
from kg.loader.sources import values
from kg.loader.sources.attachments import file_item
from kg.loader.sources.further_fields import FURTHER
from kg.queries.exports.works import Work, tag_list

_TYPES = {
    "article": "article-journal",
    "inproceedings": "paper-conference",
    "incollection": "chapter",
    "book": "book",
    "proceedings": "book",
    "phdthesis": "thesis",
    "mastersthesis": "thesis",
    "techreport": "report",
    "unpublished": "manuscript",
}
_PARTICLES = re.compile(r"((?:[a-z']+ )*)(.+)")


def to_csl(works: Iterable[Work]) -> str:
    """A list with an item on each line."""
    return "[\n" + b",\n".join(msgspec.json.encode(_item(work)) for work in works).decode() + "\n]\n"


def _item(work: Work) -> dict[str, Any]:
    further = work.further
    kind = further.get("subtype") or _TYPES.get(work.cited_kind, "document")
    container, publisher = work.container_and_publisher
    item: dict[str, Any] = {
        "id": work.id,
        "citation-key": work.id,
        "type": kind,
        "title": work.title,
        "author": list(map(_person, work.authors)),
        "editor": list(map(_person, work.editors)),
        "container-title": container,
        "volume": work.volume,
        "number" if kind in ("report", "patent") else "issue": work.issue,
        "page": work.pages,
        "publisher": publisher,
        "ISSN": work.issn,
        "DOI": work.doi,
        "PMID": work.pmid,
        "URL": work.url,
        "abstract": work.abstract,
        "keyword": tag_list(work.tags, ", "),
        "annote": work.notes,
        **{FURTHER[name].csl: value for name, value in further.items() if FURTHER[name].csl},
    }
    custom = {"arxiv": work.arxiv, "times_cited": work.times_cited, "attachments": list(map(file_item, work.pdfs))}
    item |= {
        "genre": work.genre,
        "translator": list(map(_person, work.translators)),
        "issued": work.year and _date(work.year, further.get("month", ""), further.get("day", "")),
        "accessed": "accessed" in further and _date(*further["accessed"].split("-")),
        "custom": _filled(custom | {name: value for name, value in further.items() if not FURTHER[name].csl}),
    }
    return _filled(item)


def _filled(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value or (name == "times_cited" and value == 0)}


def _date(year: int | str, month: str, day: str) -> dict[str, Any]:
    if month and not month.isdecimal():
        return {"date-parts": [[int(year)]], "season": month}
    return {"date-parts": [[int(part) for part in (year, month, day) if part]]}


@lru_cache(maxsize=1 << 16)
def _person(name: Name) -> dict[str, str]:
    if values.inverted(name).startswith("{") or not (family := _PARTICLES.fullmatch(name.family)):
        return {"literal": str(name)}
    parts = {"family": family[2], "given": name.given, "non-dropping-particle": family[1].strip()}
    return _filled(parts | {"suffix": name.suffix})
