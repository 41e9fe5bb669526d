"""Page numbers, volumes and family names, reduced to what every database and citation style keeps."""

import re
from functools import lru_cache

from kg.loader.text.folding import fold

_NUMBER = re.compile(r"\d{1,9}")
_PAGES = re.compile(r"\W*(?:pp?\b\W*)?[a-z]{0,3}(\d{1,9})[a-z]?(?:\s*[-–—‐]+\s*[a-z]{0,3}(\d{1,9}))?", re.I)
# A spreadsheet turns pages 1-6 into a date.
_DATE = re.compile(r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|\d/\d", re.I)


def first_number(text: str) -> int | None:
    return int(found[0]) if text and (found := _NUMBER.search(text)) else None


def page_range(pages: str) -> tuple[int, int] | None:
    """The first and last page of `742-8; discussion 748`, `S134` or `e43268`."""
    if not pages or not (found := _PAGES.match(pages)) or _DATE.search(pages):
        return None
    first, last = found[1], found[2] or found[1]
    return int(first), max(int(first), int(first[: max(0, len(first) - len(last))] + last))


@lru_cache(maxsize=1 << 16)
def family_word(family: str) -> str:
    """What all styles keep of a family name: `berg` of `van der Berg`."""
    return fold(family).rpartition(" ")[2]
