"""An entry's fields in the form in which they are compared. Most are worked out only when asked for."""

from functools import cached_property

from kg.loader.links.fields import family_word, first_number, page_range
from kg.loader.links.titles import is_routine, plain_title
from kg.loader.records import Entry
from kg.loader.text.folding import fold

_PREPRINT_DOI = "10.48550/arxiv."
_COMPARED_AUTHORS = 30


class Comparable:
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
        """Whether it has no field that tells it from another item, like an unsigned editorial."""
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
