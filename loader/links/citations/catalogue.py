"""Finds the paper that a reference names."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

import polars as pl
from rapidfuzz import fuzz

from kg.loader.links.citations.letter_runs import letter_runs, letters, lookup_keys
from kg.loader.links.citations.references import Citation, parse_reference, years_in
from kg.loader.links.citations.relatives import is_elsewhere, is_on_page, names_a_relative
from kg.loader.links.fields import family_word, first_number, page_range
from kg.loader.links.titles import are_siblings, is_routine, plain_title, without_remarks
from kg.loader.links.venues import is_meeting, mentions_venue
from kg.loader.records import Description
from kg.loader.text.folding import fold
from kg.loader.text.identifiers import find_arxiv, find_doi
from kg.loader.text.names import parse_name

_NUMBER = re.compile(r"\d{1,9}")
_LONGEST = 3000
_CROWDED = 30  # papers under one key, beyond which it tells nothing
_TITLE_WITHOUT_AUTHOR = 35  # letters
_SHORT_TITLE = 25
_YEARS_BETWEEN_VERSIONS = 5
_TEXT_FIELDS = ("title", "venue", "volume", "pages", "kind", "doi", "arxiv")
_OPENING = 12  # letters


def is_anachronism(citing: Description, cited: Description, reference: str) -> bool:
    """Whether the reference names a manuscript of a paper that appeared only after the citing one."""
    if not (citing.year and cited.year and cited.year > citing.year):
        return False
    is_identified = any(identifier and identifier in reference.lower() for identifier in (cited.doi, cited.arxiv))
    is_announced = cited.year in years_in(reference) or (
        cited.venue and mentions_venue(parse_reference(reference).rest, cited.venue)
    )
    return not (is_identified or is_announced)


def number_pairs(reference: str) -> set[tuple[str, str]]:
    """What may be a volume and a first page: two numbers side by side, or with an issue between them."""
    numbers = _NUMBER.findall(reference)
    return {pair for step in (1, 2) for pair in zip(numbers, numbers[step:], strict=False)}


def other_names(aliases: Sequence[str], pmid: str | None) -> list[str]:
    """Some databases list references by their own ids. A short number is more likely a row's."""
    return [name for name in (*aliases, pmid or "") if len(name) > 6]


def described(paper: Mapping[str, Any]) -> Description:
    """A stored paper, as far as a catalogue needs it."""
    fields: dict[str, Any] = {name: paper[name] or "" for name in _TEXT_FIELDS}
    return Description(authors=list(map(parse_name, paper["authors"])), year=paper["year"], **fields)


class Catalogue:
    """Papers by identifier, by the pieces of their titles, and by where they were printed."""

    def __init__(self, papers: Sequence[Description]) -> None:
        self._papers = papers
        self._titles: list[str] = []
        self._by_identifier: defaultdict[str, list[int]] = defaultdict(list)
        self._by_phrase: defaultdict[str, list[int]] = defaultdict(list)
        self._by_place: defaultdict[tuple[str, str], dict[str, list[int]]] = defaultdict(dict)
        for at, paper in enumerate(papers):
            runs = letter_runs(without_remarks(paper.title))
            self._titles.append(title := "".join(runs))
            for key in {title, *lookup_keys(runs if title in runs else [title, *runs])} if len(title) > 3 else ():
                self._by_phrase[key].append(at)
            for identifier in filter(None, (paper.doi, paper.arxiv)):
                self._by_identifier[identifier].append(at)
            if paper.authors and (pages := page_range(paper.pages)):
                place = str(first_number(paper.volume) or paper.year), str(pages[0])
                self._by_place[place].setdefault(family_word(paper.authors[0].family), []).append(at)

    def find(self, reference: str) -> int | None:
        reference = reference[:_LONGEST]
        doi = find_doi(reference) if self._by_identifier else ""
        named = self._by_identifier.get(doi or (find_arxiv(reference) if self._by_identifier else ""), [])
        if len(named) == 1:
            return named[0]
        runs = letter_runs(reference)
        titled = {at for key in self._by_phrase.keys() & lookup_keys(runs) for at in self._listed(key)}
        fits = [(fit, -at) for at in titled if (fit := self._fit(at, reference, runs, doi)) is not None]
        if fits:
            return -max(fits)[1]
        return self._printed_at(reference) if self._by_place else None

    def _listed(self, key: str) -> list[int]:
        papers = self._by_phrase[key]
        return papers if len(papers) <= _CROWDED else []

    def _fit(self, at: int, reference: str, runs: list[str], doi: str) -> float | None:
        """How well a paper fits a reference that shares a phrase with its title. None if it is another."""
        paper, title = self._papers[at], self._titles[at]
        around = _around_title(title, runs)
        if around is None or (doi and paper.doi and not paper.doi.startswith(doi)):
            return None
        head = "".join(around[0])
        is_short = len(title) < _SHORT_TITLE
        if is_short and is_routine(plain_title(paper.title)):
            return None
        gap = min((abs(paper.year - year) for year in years_in(reference)), default=None) if paper.year else None
        if not _names_author(paper, head, reference):
            is_unsigned = not any(name.given for name in paper.authors) or len(head) < 4
            if not (len(title) >= _TITLE_WITHOUT_AUTHOR and is_unsigned and not gap):
                return None
        citation = parse_reference(reference)
        if names_a_relative(paper, title, citation, around, gap):
            return None
        fit = _version_fit(paper, citation, gap, 1 if is_short else _YEARS_BETWEEN_VERSIONS)
        # A title with its subtitle beats the same without.
        return None if fit is None else fit + len(title) / 2

    def _printed_at(self, reference: str) -> int | None:
        """The paper with this first author, year, volume and first page, where a title is absent or misspelt."""
        places = self._by_place.keys() & number_pairs(reference)
        if not places:
            return None
        citation, years = parse_reference(reference), years_in(reference)
        found = {
            at
            for place in places
            for at in self._by_place[place].get(citation.lead, ())
            if self._papers[at].year in (*years, None) and not _is_a_neighbour(self._papers[at], citation)
        }
        if len(found) > 1 and citation.title:
            found = {at for at in found if self._titles[at] == letters(citation.title)}
        return found.pop() if len(found) == 1 else None


def _around_title(title: str, runs: list[str]) -> tuple[list[str], list[str]] | None:
    """The runs before and after the title, if the title stands whole between two punctuation marks."""
    runs = list(filter(None, runs))
    start, edges = "".join(runs).find(title), [0, *accumulate(map(len, runs))]
    if start not in edges or start + len(title) not in edges:
        return None
    return runs[: edges.index(start)], runs[edges.index(start + len(title)) :]


def _is_a_neighbour(paper: Description, citation: Citation) -> bool:
    """Whether the numbers fit by chance, as an issue fits a first page, or are those of a reply on that page."""
    if not citation.title:
        return False
    return is_elsewhere(paper, citation) or are_siblings(plain_title(paper.title), plain_title(citation.title))


def _names_author(paper: Description, head: str, reference: str) -> bool:
    """Whether the reference names one of the first authors before its title. Editors come after it."""
    for name in paper.authors[:3]:
        family = family_word(name.family)
        if len(family) <= 3:  # "Li" and "Ng" are inside many a name
            if family in head and family in plain_title(reference).split():
                return True
        elif len(head) >= len(family) and fuzz.partial_ratio(family, head) >= 83:
            return True
    return False


def _version_fit(paper: Description, citation: Citation, gap: int | None, widest_gap: int) -> float | None:
    """A score by page, venue and year, to choose among a conference paper and its journal version."""
    rest, on_page = citation.rest, is_on_page(paper, citation)
    if gap and gap > widest_gap and not on_page:
        return None
    at_venue = bool(paper.venue) and mentions_venue(rest, paper.venue)
    same_kind = is_meeting(rest) == (is_meeting(paper.venue) or paper.kind == "inproceedings")
    return 3 * on_page + 2.5 * at_venue + 0.5 * same_kind + (1 if gap is None else 2 - 1.5 * min(gap, 2))


def find_cited(references: list[str], papers: pl.LazyFrame) -> dict[str, int]:
    """For a draft: each reference that names a stored paper, with its row in `papers`, the graph's table.

    A catalogue of 100,000 papers takes seconds to make, so it gets only those whose title's opening,
    identifier, or volume and page the references hold.
    """
    printed = pl.lit(fold(" ".join(references)).replace(" ", ""))
    title, doi, arxiv = (pl.col(name).str.replace_all(r"[\W_]", "") for name in ("folded", "doi", "arxiv"))
    volume, page = (pl.col(name).str.extract(r"0*(\d+)") for name in ("volume", "pages"))
    places = [" ".join(pair) for reference in references for pair in number_pairs(reference)]
    may_be_cited = pl.any_horizontal(
        *(
            printed.str.contains(text.str.to_lowercase(), literal=True)
            for text in (title.str.head(_OPENING), doi, arxiv)
        ),
        pl.format("{} {}", pl.coalesce(volume, pl.col("year").cast(pl.String)), page).is_in(places),
    )
    found = papers.with_row_index().filter(may_be_cited).select("index", "authors", "year", *_TEXT_FIELDS).collect()
    catalogue = Catalogue(list(map(described, found.to_dicts())))
    return {each: found["index"][at] for each in references if (at := catalogue.find(each)) is not None}
