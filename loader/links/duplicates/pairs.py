"""What speaks for and against two records being one paper. A false merge loses a paper, so doubt says no."""

from functools import cached_property
from typing import NamedTuple

from rapidfuzz import fuzz

from kg.loader.links.duplicates import compare
from kg.loader.links.duplicates.compare import Comparable
from kg.loader.links.fields import first_number
from kg.loader.links.titles import Likeness, are_numbered_alike, are_siblings, likeness
from kg.loader.links.venues import venues_agree

_OTHER_ABSTRACT = 0.4
_TELLING_TITLE = 30  # letters
_TITLE_WORDING = {
    Likeness.EQUAL: "same title",
    Likeness.MISSPELT: "same title but for spelling",
    Likeness.EXTENDED: "one title extends the other",
    Likeness.SIMILAR: "similar title",
    Likeness.UNRELATED: "title in other words",
}


class Match(NamedTuple):
    strength: float
    reason: str


class Pair:
    """Two records side by side. Each comparison is True, False, or None where a record lacks the field."""

    def __init__(self, one: Comparable, other: Comparable) -> None:
        self.one, self.other = one, other
        self.has_document = one.is_document or other.is_document
        self.title = likeness(one.title, other.title)
        self.authors = compare.same_authors(one, other)
        self.year = one.year == other.year if one.year and other.year else None
        self.volume = one.volume == other.volume if one.volume and other.volume else None
        self.pages = compare.same_pages(one, other)
        self.venue = venues_agree(one.record.venue, other.record.venue)
        self.place = self._same_place()
        self.identifier = compare.shared_identifier(one, other)

    @cached_property
    def abstract(self) -> float | None:
        return compare.abstract_overlap(self.one, self.other)

    @property
    def same_abstract(self) -> bool:
        return (self.abstract or 0) >= compare.SAME_ABSTRACT

    def match(self) -> Match | None:
        """Why the two are one paper, if they are."""
        if self.conflicts():
            return None
        if self.identifier and self._identifier_holds():
            return Match(100 + self.title, f"same {self.identifier}")
        if not self._description_holds():
            return None
        facts = {
            "authors": self.authors,
            "year": self.year,
            "venue": self.venue,
            "volume": self.volume,
            "pages": self.pages,
            "abstract": self.same_abstract,
        }
        agreeing = [name for name, agrees in facts.items() if agrees]
        strength = self.title + len(agreeing) + (self.abstract or 0) - (self.year is False)
        return Match(strength, _TITLE_WORDING[self.title] + (f"; same {', '.join(agreeing)}" if agreeing else ""))

    def can_share_a_paper(self) -> bool:
        """Whether a third record that matches both may join them."""
        if self.conflicts():
            return False
        return self.title > Likeness.UNRELATED or not (self.one.key and self.other.key) or bool(self.match())

    def conflicts(self) -> bool:
        one, other = self.one, self.other
        if self.title < Likeness.EQUAL and one.key and other.key and are_siblings(one.title, other.title):
            return True
        if self.identifier:  # which chapters of one book may share
            return (one.is_routine or self.title < Likeness.MISSPELT) and False in (self.authors, self.pages)
        if compare.identifiers_differ(one, other) and not (
            self.place and self.title == Likeness.EQUAL and self.authors
        ):
            return True
        if self.authors is False and not (self.has_document and (self.same_abstract or self.place)):
            return True
        if self.place:
            return compare.year_gap(one, other) > 1
        return self.volume is False or self.pages is False or self._are_versions()

    def _same_place(self) -> bool:
        """The same first page of the same volume, or of the same year's proceedings under whatever name."""
        if not self.pages or self.volume is not None:
            return bool(self.pages and self.volume)
        pages = self.one.pages
        is_same_range = pages is not None and pages == self.other.pages and 1 < pages[0] < pages[1]
        return bool(self.year and (self.venue or (is_same_range and self.title >= Likeness.MISSPELT)))

    def _are_versions(self) -> bool:
        """Whether they only share a title, as a conference paper does with its journal version or a thesis."""
        one, other = self.one, self.other
        if self.abstract is not None and self.abstract < _OTHER_ABSTRACT and not (self.year and self.venue):
            return True
        if one.is_document and other.is_document:
            sizes = sorted((one.entry.text_size, other.entry.text_size))
            # Without abstracts the title may be a site's or a journal's, and only the length is left.
            least = 0.99 if self.abstract is None else 0.6 if self.same_abstract else 0.85
            if sizes[0] <= least * sizes[1]:
                return True
        if self.has_document:
            return self._document_is_another_version()
        if (self.venue is False and not self.volume) or (self.venue is None and compare.kinds_differ(one, other)):
            return True
        # An article that is online ahead of print gets its volume, and often its year, later.
        is_printed_later = self.venue and (one.volume or other.volume) and not compare.kinds_differ(one, other)
        return compare.year_gap(one, other) > (1 if is_printed_later else 0)

    def _document_is_another_version(self) -> bool:
        """As `_are_versions`, but lenient: a PDF may print the year of its submission, or a running head."""
        is_preprint = any(item.is_document and item.arxiv for item in (self.one, self.other))
        gap = compare.year_gap(self.one, self.other)
        if is_preprint:
            return gap > 2
        if self.venue is False:
            return gap > 0 or not (self.same_abstract or self.volume)
        return gap > 1 or (gap == 1 and not (self.venue or self.volume or self.same_abstract))

    def _identifier_holds(self) -> bool:
        one, other = self.one, self.other
        if not (one.key and other.key) or self.title >= Likeness.MISSPELT or self.same_abstract:
            return True
        is_of_a_book = self.identifier == "DOI" and not any(c.record.kind == "article" for c in (one, other))
        if is_of_a_book:
            return self.title == Likeness.EXTENDED or bool(self.pages and self.authors)
        if self.title == Likeness.EXTENDED or self.identifier != "DOI":
            return self.title > Likeness.UNRELATED or bool(self.authors)
        # The abstracts of a meeting share the DOI of their supplement.
        return bool(self.authors and (self.has_document or self._fill_the_same_pages() or self._is_reworded()))

    def _description_holds(self) -> bool:
        one, other = self.one, self.other
        if one.is_routine or other.is_routine:
            issues = {first_number(one.record.issue), first_number(other.record.issue)} - {None}
            is_located = self.place and len(issues) < 2 and (self.authors or self.venue)
            return self.title == Likeness.EQUAL and bool(is_located or self.same_abstract)
        if self.title >= Likeness.MISSPELT:
            return self._is_confirmed()
        if self.title == Likeness.EXTENDED:
            if self.place or self.same_abstract:
                return True
            is_telling = min(len(one.key), len(other.key)) >= _TELLING_TITLE
            is_near = self.has_document or (self.year and self.venue and self.volume)
            return bool(is_telling and self.authors and is_near and are_numbered_alike(one.title, other.title))
        if self.title == Likeness.SIMILAR:
            if self.same_abstract and self.has_document:
                return True
            return bool(self._fill_the_same_pages() or (self.place and self.authors and self._is_reworded()))
        if self.same_abstract and self.has_document:  # the page's title was misread
            return bool(self.authors)
        return bool(self.authors and self.venue and self._fill_the_same_pages())

    def _is_confirmed(self) -> bool:
        """Whether anything beside the title agrees, as far as a title of this length needs it."""
        if self.place or self.same_abstract:
            return True
        if self.volume and self.year and self.venue is not False:
            return True
        if self.authors:
            return len(self.one.title.split()) > 1 or bool(self.year) or len(self.one.key) > 8
        return len(self.one.key) >= _TELLING_TITLE or bool(self.year and self.venue and len(self.one.key) >= 15)

    def _fill_the_same_pages(self) -> bool:
        """Several short items can start on one page, but only one article runs over the same three."""
        pages = self.one.pages
        return bool(self.place and pages and pages == self.other.pages and pages[1] - pages[0] > 1 and pages[0] > 1)

    def _is_reworded(self) -> bool:
        is_near = fuzz.ratio(self.one.key, self.other.key) >= 93
        return is_near and self.one.families[:1] == self.other.families[:1]
