"""Compares one field of two records. None means that it tells nothing."""

from rapidfuzz import fuzz, process

from kg.loader.links.duplicates.comparable import Comparable

SAME_ABSTRACT = 0.85  # share of words in common
_WHOLE_WORKS = ("book", "proceedings", "phdthesis", "mastersthesis", "thesis")


def year_gap(one: Comparable, other: Comparable) -> int:
    return abs(one.year - other.year) if one.year and other.year else 0


def kinds_differ(one: Comparable, other: Comparable) -> bool:
    kinds = {one.record.kind, other.record.kind} - {"", "misc"}
    return kinds == {"article", "inproceedings"} or len({kind in _WHOLE_WORKS for kind in kinds}) > 1


def shared_identifier(one: Comparable, other: Comparable) -> str:
    if one.record.pmid and one.record.pmid == other.record.pmid:
        return "PubMed id"
    if one.doi and other.doi:
        return "DOI" if one.doi == other.doi else ""
    return "arXiv id" if one.arxiv and one.arxiv == other.arxiv else ""


def identifiers_differ(one: Comparable, other: Comparable) -> bool:
    if one.doi and other.doi:
        short, long = sorted((one.doi, other.doi), key=len)
        is_cut_by_a_line_end = (one.is_document or other.is_document) and long.startswith(short)
        return not is_cut_by_a_line_end
    return any(a and b and a != b for a, b in ((one.arxiv, other.arxiv), (one.record.pmid, other.record.pmid)))


def same_authors(one: Comparable, other: Comparable) -> bool | None:
    """True if one's first author, or most of its authors, are among the other's."""
    if not (one.families and other.families):
        return None
    for item, rest in ((one, other), (other, one)):
        found = [family in rest.name_words for family in item.families]
        if found[0] or sum(found) * 2 >= len(found):
            return True
    if process.extractOne(one.families[0], other.families[:3], scorer=fuzz.ratio, score_cutoff=80):
        return True
    # One database credits the study group, and another its members.
    is_group = [" " in item.record.authors[0].family and not item.record.authors[0].given for item in (one, other)]
    return None if is_group[0] != is_group[1] else False


def same_pages(one: Comparable, other: Comparable) -> bool | None:
    if not (one.pages and other.pages):
        return None
    (first, last), (other_first, other_last) = one.pages, other.pages
    if first == other_first:
        return True
    # Pages count from 1 ahead of print, and beside an article number.
    if any(pages[0] == 1 < pages[1] for pages in (one.pages, other.pages)) and not (
        one.is_routine or (first < last and other_first < other_last and one.volume and other.volume)
    ):
        return None
    return None if max(first, other_first) < min(last, other_last) else False


def abstract_overlap(one: Comparable, other: Comparable) -> float | None:
    if not (one.record.abstract and other.record.abstract):
        return None
    fewer, more = sorted((len(one.abstract_words), len(other.abstract_words)))
    if fewer < 8:
        return None
    shared = len(one.abstract_words & other.abstract_words)
    # An abstract that was cut short still agrees with the whole one, but proves less.
    return max(shared / more, min(shared / fewer, SAME_ABSTRACT - 0.01))
