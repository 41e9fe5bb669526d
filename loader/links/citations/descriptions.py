"""The fields that a printed reference gives beyond doubt. A wrong value is worse than none."""

import re
from typing import NamedTuple

from kg.loader.links.citations.references import parse_reference
from kg.loader.links.fields import family_word
from kg.loader.records import Name, Record
from kg.loader.text.identifiers import find_arxiv, find_doi
from kg.loader.text.names import split_names

_LABEL = re.compile(r"\s*(?:\[[^\]]{1,20}\]|\d{1,3}[.)]?(?= |[A-Z][a-z]))\s*")
_AFTER_AUTHORS = re.compile(
    r"(?:[\s,:;\"“‘]|\(?(?:1[6-9]|20)\d\d[a-z]?(?:, [\w ]{3,15})?\)?\.?|(?<=[^\W\dA-Z]{2})\.)+$"
)
_OTHERS = re.compile(r"[,;]? (?:(?:and )?et\.? al\b\.?|and others)$")
_EDITORS = re.compile(r"\b(?:[Ee]ditors?|[Ee]ds?)\b")
_NAME_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*\.?(?:-[^\W\d_]\.)?")
_LONGEST_PARTICLE = 3
_WEB_OF_SCIENCE = re.compile(
    r"([^,]+(?:, [^,\d]{1,30})?), \d{4}, (.+?)(?:, V(\d+))?(?:, P([A-Z]?\d+))?(?:, DOI .*)?\.?"
)
_NAME = r"[A-Z][^\W\d]*\.?(?:(?:[ -]|, (?=\w+,? and ))(?:[A-Z][^\W\d]*\.?|of|and|in|on|the|for|&|de|für)){0,12}"
_YEAR = r"(?:1[6-9]|20)\d\d"
_PAGES = r"(?P<pages>[A-Za-z]?\d++(?: ?[-–]+ ?[A-Za-z]?\d++)?)"
# `Journal, 12(3):101-9`, `Journal. 2020;12(3):101-9` and `Journal, vol. 12, no. 3, pp. 101-109`
_JOURNAL = re.compile(
    rf"[\s.,?!\"”]*(?:\({_YEAR}\),? )?(?!In\b)(?P<venue>{_NAME}),? (?:{_YEAR}(?:[\w ]{{0,8}}; ?|, ))?"
    rf"(?:[Vv]ol\. ?)?(?!{_YEAR}\b)(?P<volume>\d{{1,4}})"
    rf"(?: ?\((?!{_YEAR})(?P<issue>\d[\d–-]{{0,5}})\)|, [Nn]o\. ?(?P<number>\d+))?"
    rf"(?: \({_YEAR}\))?[:,] ?(?:pp?\. ?|pages )?(?!{_YEAR}\b(?![–-])){_PAGES}(?![\w–-]| [\d–-])"
)
_MEETING = re.compile(
    r"[\s.,?!\"”]*[Ii]n:? (?=[^,.]*\b(?:Proceedings|Conference|Symposium|Workshop|Advances in)\b)"
    rf"(?P<venue>[A-Z][^,.]{{5,150}})(?:, (?:pages|pp\.) ?{_PAGES}|, {_YEAR}\b|(?<!\bProc)\.$)"
)


class Described(NamedTuple):
    fields: Record
    has_more_authors: bool


def describe(reference: str) -> Described:
    """All but the year, on which a work's references have voted."""
    citation = parse_reference(reference)
    work = Record(title=citation.title, doi=_whole_doi(reference), arxiv=find_arxiv(reference))
    short = _WEB_OF_SCIENCE.fullmatch(reference)
    if short and reference.partition(", DOI")[0].count(",") < 6 and (short[3] or short[4] or short[2].isupper()):
        is_family_name = short[1].isalpha() and short[1].istitle()
        work.authors = [Name(short[1])] if is_family_name else _people(short[1], citation.lead)
        if not work.title and short[3]:
            work.kind, work.venue, work.volume, work.pages = "article", short[2], short[3], short[4] or ""
        return Described(work, False)
    start = label.end() if (label := _LABEL.match(reference)) else 0
    end = reference.find(citation.title or citation.rest, start)
    byline = _AFTER_AUTHORS.sub("", reference[start : max(start, end)][:600])
    if not (citation.title or re.search(rf"(?:,|{_YEAR}\)\.?) $", reference[:end])):
        return Described(work, False)  # the `J. Water` of `J. Water Res.` may have been taken for an author
    is_cut = bool(_OTHERS.search(byline))
    if not _EDITORS.search(byline):
        work.authors = _people(_OTHERS.sub("", byline), citation.lead)
    if source := _JOURNAL.match(citation.rest) or _MEETING.match(citation.rest):
        parts = source.groupdict("")
        venue = parts["venue"].strip()
        work.kind = "article" if "volume" in parts else "inproceedings"
        work.venue = venue.removesuffix(".") if venue.count(".") == 1 else venue
        work.volume, work.issue = parts.get("volume", ""), parts.get("issue") or parts.get("number", "")
        work.pages = re.sub(" ?[-–]+ ?", "-", parts["pages"])
    return Described(work, is_cut)


def _whole_doi(reference: str) -> str:
    """Not one that a line's end may have broken in two."""
    doi = find_doi(reference)
    after = reference.lower().partition(doi)[2] if doi else ""
    return "" if re.match(r"[./]? (?!\(|\[|url|pmid|issn|isbn|http|arxiv|epub|pubmed|\d{4}\.?$)\w", after) else doi


def _people(byline: str, lead: str) -> list[Name]:
    """Everyone or nobody, since one odd name shows that the list was cut in the wrong places."""
    people = split_names(byline)
    is_plain = all(name.given and len(str(name).split()) <= 6 and _has_name_words(name) for name in people)
    return people if people and is_plain and family_word(people[0].family) == lead else []


def _has_name_words(name: Name) -> bool:
    words = f"{name.given} {name.family}".split()
    if not all(map(_NAME_WORD.fullmatch, words)) or "." in name.family or len(name.family) < 2:
        return False
    return (
        words[0][0].isupper()
        and not words[-1].islower()
        and all(not word.islower() or len(word) <= _LONGEST_PARTICLE for word in words)
    )
