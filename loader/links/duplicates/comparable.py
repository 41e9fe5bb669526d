"""An entry's fields in the form in which they are compared. Most are worked out only when asked for."""

import re
from functools import cached_property

from kg.loader.links.citations.references import family_word
from kg.loader.links.titles import is_routine, plain_title
from kg.loader.records import Entry
from kg.loader.text.folding import fold

_NUMBER = re.compile(r"\d{1,9}")
_PAGES = re.compile(r"\W*(?:pp?\b\W*)?[a-z]{0,3}(\d{1,9})[a-z]?(?:\s*[-–—‐]+\s*[a-z]{0,3}(\d{1,9}))?", re.I)
# A spreadsheet turns pages 1-6 into a date.
_DATE = re.compile(r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|\d/\d", re.I)
_PREPRINT_DOI = "10.48550/arxiv."
_COMPARED_AUTHORS = 30


def first_number(text: str) -> int | None:
    return int(found[0]) if text and (found := _NUMBER.search(text)) else None


def page_range(pages: str) -> tuple[int, int] | None:
    """The first and last page of `742-8; discussion 748`, `S134` or `e43268`."""
    if not pages or not (found := _PAGES.match(pages)) or _DATE.search(pages):
        return None
    first, last = found[1], found[2] or found[1]
    return int(first), max(int(first), int(first[: max(0, len(first) - len(last))] + last))


class Card:
    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.record = record = entry.record
        self.is_document = entry.is_document
        self.title = plain_title(record.title)
        self.key = self.title.replace(" ", "")
        self.year = record.year
        self.volume = first_number(record.volume)
        self.pages = page_range(record.pages)
        self.doi, self.arxiv = record.doi, record.arxiv
        if self.doi.startswith(_PREPRINT_DOI):
            self.doi, self.arxiv = "", self.doi.removeprefix(_PREPRINT_DOI)

    @cached_property
    def is_routine(self) -> bool:
        return is_routine(self.title)

    @cached_property
    def families(self) -> list[str]:
        """The last word of each family name, since databases drop particles."""
        return [word for name in self.record.authors[:_COMPARED_AUTHORS] if (word := family_word(name.family))]

    @cached_property
    def name_words(self) -> set[str]:
        """Given names too, since databases swap them with family names."""
        return set(fold(" ".join(map(str, self.record.authors[:_COMPARED_AUTHORS]))).split())

    @cached_property
    def abstract_words(self) -> set[str]:
        return {word for word in fold(self.record.abstract[:3000]).split() if len(word) > 3}

    @cached_property
    def is_blank(self) -> bool:
        """Nothing in it could tell two items apart, as with two unsigned editorials of one year."""
        record = self.record
        return self.is_routine and not (
            record.authors or record.pages or record.doi or record.pmid or record.url or record.abstract
        )

    def fingerprint(self) -> tuple[object, ...]:
        """Equal for one record, in whatever format it was exported."""
        record = self.record
        described = (self.key, self.year, self.volume, self.pages, self.doi, self.arxiv, record.pmid)
        worded = (record.issue, record.venue, record.abstract[:200], *map(str, record.authors[:3]))
        text_size = self.entry.text_size
        # Two untitled texts can be equally long.
        locator = self.is_routine and (record.url, text_size and (record.id or record.line))
        telling = (record.kind == "inproceedings", text_size, locator)
        return (*described, *map(fold, worded), *telling)
