"""Builds a record from named values: a table's row, a JSON object, BibTeX fields or front matter."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from kg.loader.records import Record
from kg.loader.sources import values
from kg.loader.sources.attachments import pdf_paths
from kg.loader.text.folding import fold

# The names that exports and people give to each field, folded and without spaces, best first.
_NAMES = {
    "id": "citationkey citekey bibtexkey id key paperid recordid",
    "title": "title articletitle documenttitle itemtitle papertitle primarytitle titles titel titre titulo",
    "authors": "authorfullnames authors author authornames authorname creators creator autor autoren auteurs",
    "year": "year publicationyear pubyear yearpublished publishedyear yearofpublication issued date "
    "publicationdate datepublished published coverdate jahr annee",
    "venue": "venue journal journaltitle journalname booktitle containertitle sourcetitle publicationtitle "
    "journalbook publication publishedin conference conferencename conferencetitle school institution",
    "volume": "volume journalvolume vol",
    "issue": "issue journalissue number",
    "pages": "pages page pagerange",
    "first_page": "firstpage startpage pagestart",
    "last_page": "lastpage endpage pageend",
    "kind": "kind entrytype itemtype documenttype contenttype publicationtype type documentidentifier",
    "doi": "doi itemdoi doilink doiurl",
    "arxiv": "arxiv arxivid eprint",
    "pmid": "pmid pubmedid",
    "url": "url link pdflink pdfurl",
    "abstract": "abstract abstractnote abstracts summary",
    "text": "text fulltext body content",
    "references": "references citedreferences reference referencelist bibliography",
    "tags": "tags tag keywords keyword authorkeywords manualtags automatictags indexkeywords keywordsplus "
    "ieeeterms meshterms",
    "attachments": "file files fileattachments attachments pdf",
}
_FIELDS = {name: (field, rank) for field, names in _NAMES.items() for rank, name in enumerate(names.split())}
_PLAIN_FIELDS = ("id", "title", "venue", "volume", "issue", "pages", "doi", "arxiv", "pmid", "url")
_YEAR = re.compile(r"(?<!\d)(?:1[4-9]|20)\d\d(?=(?:[01]\d[0-3]\d)?(?!\d))")
# The first pattern that a type matches decides. They cover BibTeX, RIS, CSL, Zotero and the databases.
_KINDS = {
    "inproceedings": "inproceedings|conf|cpaper|proceedings paper",
    "incollection": "incollection|inbook|chap|section",
    "mastersthesis": "master",
    "phdthesis": "thes|dissertation",
    "techreport": "report$|rprt",
    "article": "article|jour|review|letter|editorial|mgzn|magazine|^j$",
    "book": "book|^b$",
    "proceedings": "proceedings",
    "unpublished": "unp[bu]|manuscript",
    "misc": "misc|online|web|elec|blog|preprint|software|data|^gen$",
}


@lru_cache(maxsize=4096)
def field_of(name: str) -> str:
    """The field that a column or key of this name fills, or an empty string."""
    return _field_and_rank(name)[0]


def to_record(named: Mapping[str, Any], line: int, source: Path) -> Record:
    """The record that `named` describes. Values may have any type, and unknown names are left out."""
    found: dict[str, Any] = {}
    record = Record(line=line)
    for field, name in _plan(tuple(named)):
        value = named[name]
        if field == "tags":
            record.tags += values.tags(value)
        elif field not in found and not values.is_blank(value):
            found[field] = value
    for field in _PLAIN_FIELDS:
        if field in found:
            setattr(record, field, values.text(found[field]))
    record.abstract = values.paragraphs(found.get("abstract"))
    record.text = values.paragraphs(found.get("text"))
    record.authors = values.names(found.get("authors"))
    record.references = values.references(found.get("references"))
    record.year = _year(found.get("year"))
    if "first_page" in found and not record.pages:
        record.pages = f"{values.text(found['first_page'])}-{values.text(found.get('last_page'))}"
    if "kind" in found:
        record.kind = _kind(values.text(found["kind"]))
    if "attachments" in found:
        record.attachments = pdf_paths(values.paragraphs(found["attachments"]), source.absolute().parent)
    return record


def _year(date: object) -> int | None:
    # A spreadsheet may have formatted the year as a number with thousands.
    match = _YEAR.search(re.sub(r"^([12])\D(?=\d{3})", r"\1", unicodedata.normalize("NFKC", str(date))))
    return int(match[0]) if match else None


def _field_and_rank(name: object) -> tuple[str, int]:
    return _FIELDS.get(fold(str(name)).replace(" ", ""), ("", 0))


@lru_cache(maxsize=1024)
def _plan(names: tuple[str, ...]) -> list[tuple[str, str]]:
    """Each known name with its field, best first. The records of one file mostly share their names."""
    return [(field_of(name), name) for name in sorted(names, key=_field_and_rank) if field_of(name)]


@lru_cache(maxsize=256)
def _kind(label: str) -> str:
    return next((kind for kind, pattern in _KINDS.items() if re.search(pattern, label.strip().lower())), "")
