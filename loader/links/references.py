"""Take the first author, the title and the numbers from a reference, whatever its style."""

import re
from functools import lru_cache
from typing import NamedTuple

from kg.loader.text.folding import fold

_LONGEST = 1500
_CAPITAL = "[A-ZÀ-ÞĀ-ſА-Я]"
_WORD = rf"{_CAPITAL}[\w'’-]++"
_PARTICLES = r"(?:(?:v[ao]n|de[nrl]?|d[aiou]s?|della|l[ae]|te[nr]|al|el|St\.)[ -]|d['’])*+"
_FAMILY = rf"{_PARTICLES}{_WORD}(?: {_PARTICLES}{_WORD}){{0,2}}"
_INITIALS = rf"(?:{_CAPITAL}(?:\. ?-?|-)(?:(?<=-)[a-z]\. ?)?)++"
_JUNIOR = r"(?:,? (?:Jr\.?|III?\b))?+"
_AND = r"(?: ?[,;]? ?(?:and|&) | ?[,;] )"
_OTHERS = r"(?:,? ?(?:et\.? al\b|and others))?+"


def _list_of(name: str) -> str:
    return rf"(?P<first>{name})(?:{_AND}{name})*"


_AUTHOR_STYLES = [
    re.compile(style)
    for style in (
        # A. B. Doe and C. Roe
        _list_of(rf"{_INITIALS}{_FAMILY}{_JUNIOR}")
        + rf"{_OTHERS}(?:[.:]|,(?! (?:and |{_CAPITAL}\.))|(?= \(?\d{{4}}))",
        # Doe, A. B., & Roe, C.
        _list_of(rf"{_FAMILY}{_JUNIOR},? {_INITIALS}{_JUNIOR}")
        + rf"(?<=[. ]){_OTHERS}(?![\w'’-]+(?:, | and ){_CAPITAL}\.)",
        # Doe AB, Roe C.
        _list_of(rf"{_FAMILY}(?: {_CAPITAL}{{1,3}})\b{_JUNIOR}") + rf"{_OTHERS}(?:[.:,]|(?= \(?\d{{4}}))",
        # Ann B. Doe and Carl Roe.
        r"(?P<first>[^,(\"“:]+?(?=,| and | & | et al|(?<=\w\w)\.|[(\"“:]))"
        r"[^(\"“]*?(?:(?<=\w\w)(?<!\bJr)(?<!\bSt)[.:]|(?=[(\"“]))",
    )
]
_LABEL = re.compile(r"\s*(?:\[[^\]]{1,20}\]|\d{1,3}[.)](?= ))?\s*")
_BEFORE_TITLE = re.compile(
    r"(?:[\s.,:;]+|\(?(?:editors?|[eE]ds?)\b\.?\)?(?=[.,: ])"
    r"|\((?:19|20)\d\d[^()]{0,15}\)|(?:19|20)\d\d[a-z]?(?=[.,:]))*+"
)
_QUOTED = re.compile(r"[\"“‘]+(.{4,}?)[,.]?(?:[\"”]|’(?!\w))")
_TITLE_END = re.compile(
    r"(?<!\bvs)(?<!\.\w)\.(?: |$)|(?<=[?!]) | \((?:19|20)\d\d|, (?:(?:19|20)\d\d|vol|pages|pp\.|, |in )"
)
_SOURCE_AND_NUMBER = re.compile(r"(?:[A-Z&][\w-]*\.?,? ?|of |and ){1,8}[,(]? ?(?:[VP]|pp?\. )?\d")
_YEAR_FIRST = re.compile(r"([^,]*), (\d{4}), ([^,a-z]+|.+?(?=, (?:V\d|P\d|DOI )))(, .*)?")
_YEAR = re.compile(r"(?:19|20)\d\d(?<![\d/]\d{4})(?![\d/]|\.\d)")
_PAGE_SPAN = re.compile(r"\d+ ?[-–]+ ?\d+")


class Citation(NamedTuple):
    lead: str  # the last word of the first author's family name, folded
    title: str  # empty in styles that give only the journal, volume and page
    rest: str  # what follows


def parse_reference(reference: str) -> Citation:
    text = reference[:_LONGEST]
    if found := _YEAR_FIRST.fullmatch(text):  # Web of Science
        is_article = (found[4] or "").startswith((", V", ", P"))
        return Citation(_lead(found[1]), "" if is_article else found[3].rstrip("."), text[found.start(3) :])
    start = _end(_LABEL, text, 0)
    for style in _AUTHOR_STYLES:
        if authors := style.match(text, start):
            return Citation(_lead(authors["first"]), *_title(text, authors.end()))
    return Citation("", *_title(text, start))


def years_in(reference: str) -> list[int]:
    years = _YEAR.findall(reference)
    if len(years) > 1:
        years = _YEAR.findall(_PAGE_SPAN.sub("", reference)) or years
    return list(map(int, years))


def _end(optional: re.Pattern[str], text: str, start: int) -> int:
    return found.end() if (found := optional.match(text, start)) else start


def _title(text: str, authors_end: int) -> tuple[str, str]:
    start = _end(_BEFORE_TITLE, text, authors_end)
    if quoted := _QUOTED.match(text, start):
        return quoted[1], text[quoted.end() :]
    end = found.start() if (found := _TITLE_END.search(text, start)) else len(text)
    between = text[max(0, authors_end - 1) : start]
    if "," in between:
        if (source := _SOURCE_AND_NUMBER.match(text, start)) and not _YEAR.match(text, source.end() - 1):
            return "", text[start:]
        # Where commas part the fields, the title ends at one, unless the year in brackets ends it.
        if not text.startswith(" (", end) or re.search(r", .*\d$", text[start:end]):
            end = start + len(text[start:end].partition(", ")[0])
    elif end - start < 6 and _SOURCE_AND_NUMBER.match(text, start):
        return "", text[start:]
    return text[start:end], text[end:]


def _lead(name: str) -> str:
    words = name.partition(",")[0].replace(".", " ").split()
    while len(words) > 1 and (words[-1] == "Jr" or (len(words[-1]) <= 3 and words[-1].isupper())):
        words.pop()
    return family_word(words[-1]) if words else ""


@lru_cache(maxsize=1 << 16)
def family_word(family: str) -> str:
    """What all styles keep of a family name: `berg` of `van der Berg`."""
    return fold(family).rpartition(" ")[2]
