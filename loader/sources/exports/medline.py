"""PubMed's own text format, MEDLINE."""

import re
from collections.abc import Iterator
from pathlib import Path

from kg.loader.records import Record
from kg.loader.sources.decoding import read_text
from kg.loader.sources.exports.tagged import TaggedParser
from kg.loader.sources.fields import to_record
from kg.loader.text.names import organisation

_PARSER = TaggedParser(
    "MEDLINE",
    r"(?=.{4}[-–])([A-Z]{2,4})\s*[-–]",
    "PMID",
    {
        "pmid": "PMID",
        "title": "TI TT BTI",
        "authors": "FAU AU",
        "group": "CN",
        "year": "DP",
        "venue": "JT TA BTI",
        "volume": "VI",
        "issue": "IP",
        "pages": "PG",
        "doi": "LID AID",
        "abstract": "AB OAB",
        "tags": "OT",
        "mesh": "MH",
    },
)
_WRAPPED = re.compile(r"(?m)^[A-Z].*(?:\n {2,}\S.*)+")


def read(path: Path) -> Iterator[Record]:
    for line, named in _PARSER.records(_WRAPPED.sub(_unwrapped, read_text(path))):
        named["doi"] = [value.split()[0] for value in named["doi"] if value.endswith("[doi]")]
        named["tags"] = named["tags"] + [term.partition("/")[0].lstrip("*") for term in named.get("mesh", ())]
        named["authors"] = [*named.get("authors", ()), *(organisation(name) for name in named.get("group", ()))]
        yield as_article(to_record(named, line, path))


def as_article(record: Record) -> Record:
    """Takes off the full stop that PubMed puts after every title."""
    record.kind = "article"
    record.title = record.title.strip().removesuffix(".")
    return record


def _unwrapped(match: re.Match[str]) -> str:
    """A wrapped field as one line, followed by empty ones so that later lines keep their numbers."""
    return re.sub(r" *\n +", " ", match[0]) + "\n" * match[0].count("\n")
