"""The DOI, arXiv id, year and venue that a first page prints as the paper's own."""

import re
from typing import NamedTuple

from kg.loader.text.identifiers import find_arxiv, find_doi

_YEAR = r"((?:19|20)\d\d)(?!\d)"
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[A-Za-z]*\.?"
_NAME = r"([A-Z][A-Za-z.&:' -]{3,80}?[A-Za-z.])"
# Each gives a venue and a year.
_CITATIONS = [
    re.compile(pattern)
    for pattern in (
        rf"{_NAME},? (?:[Vv]ol\.? ?)?\d+(?: ?\(\d+\))? \({_YEAR}\),? e?\d+",
        rf"{_NAME},? (?:[Vv]ol\.? ?)?\d+(?: ?\(\d+\))?: ?\d+ ?[-–] ?\d+, {_YEAR}",
        rf"{_NAME} \({_YEAR}\),? \d+(?:\(\d+\))?[:,] ?\d+",
        rf"{_NAME},? {_YEAR}[,;] ?\d+(?:\(\d+\))?[:,] ?\d+",
        rf"{_NAME}, (?:VOL|Vol)\. ?\d+, (?:NO|No)\. ?\d+, (?:{_MONTH} )?{_YEAR}",
        rf"(?:Appearing in |In )?(Proceedings of [^,()]{{8,120}}?)(?: ?[,(].{{0,120}}?| ){_YEAR}",
        rf"Published as a \w+ paper at (\w+) {_YEAR}",
        rf"(\d+(?:st|nd|rd|th) [^,()]*(?:Conference|Symposium|Workshop)[^,()]*) \(\w+ {_YEAR}\)",
    )
]
_DATES = [
    re.compile(pattern)
    for pattern in (
        rf"(?i:published)(?i: online)?:? (?:\d\d? )?(?:{_MONTH} )?(?:\d\d?, )?{_YEAR}",
        rf"(?:©|Copyright|^\W?c\W?)(?: ?\(c\)| by| The Author\S*)? ?{_YEAR}",
    )
]
_STAMP = re.compile(r"arXiv:\S+v\d+\s+(?:\[|\d)")
_NOT_OWN = re.compile(
    r"(?i)\b(?:preliminary|earlier|shorter|previous|extended|conference) version|\bsee\b|^\[\d+\]"
    r"|\bdata(?:set)?s?\b.*\bavailable|zenodo|figshare|dryad|\b(?:erratum|correction) to|original article"
)


class Imprint(NamedTuple):
    doi: str
    arxiv: str
    year: int | None
    venue: str


def read_imprint(lines: list[str], sideways: list[str]) -> Imprint:
    """The imprint in `lines`, which must leave out the abstract and the body, since those cite other works."""
    lines = [line for line in lines if not _NOT_OWN.search(line)]
    dois = (find_doi(line) for line in _unwrapped(lines) + sideways)
    doi = next((doi for doi in dois if doi and not re.search(r"(?:nnnn|xxxx)", doi)), "")
    stamps = [line for line in ["".join(sideways), *lines] if _STAMP.search(line)]
    arxiv = find_arxiv(stamps[0]) if stamps else ""
    venue, year = _citation(lines)
    year = year or next((int(m[1]) for date in _DATES for line in lines if (m := date.search(line))), None)
    if not year and arxiv:
        year = 1991 + (int(arxiv.rpartition("/")[2][:2]) - 91) % 100
    return Imprint(doi, arxiv, year, venue)


def _unwrapped(lines: list[str]) -> list[str]:
    """Rejoin a DOI that a narrow column has broken after a slash, a hyphen or a full stop."""
    return [
        line + below
        if re.search(r"10\.\d{4,}\S*[/.-]$", line) and re.match(r"[a-z\d][\w./-]*\d\S*(?: |$)", below)
        else line
        for line, below in zip(lines, [*lines[1:], ""], strict=False)
    ]


def _citation(lines: list[str]) -> tuple[str, int | None]:
    dated = [" ".join(lines[at : at + 3]) for at in range(len(lines))]
    dated = [text for text in dated if "19" in text or "20" in text]
    for pattern in _CITATIONS:
        for text in dated:
            if match := pattern.match(text):
                venue = match[1].strip()
                return ("" if " et al" in venue else venue), int(match[2])
    return "", None
