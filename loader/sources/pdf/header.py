"""Finds the paper's own first page behind any cover pages, and reads its title block."""

import re
from dataclasses import dataclass
from itertools import chain

from kg.loader.records import Name
from kg.loader.sources.pdf.abstract import (
    Passage,
    find_keywords,
    find_label,
    labelled_abstract,
    unlabelled_abstract,
)
from kg.loader.sources.pdf.authors import find_authors
from kg.loader.sources.pdf.columns import split_at
from kg.loader.sources.pdf.rows import Page, Row
from kg.loader.sources.pdf.title import Title, find_title, title_lines
from kg.loader.text.folding import fold

_COVER_PHRASES = (
    "to cite this", "cite this version", "citation for", "recommended citation", "how to cite", "citation (apa)",
    "to link to this", "stable url", "permanent link", "citable link", "terms and conditions", "terms & conditions",
    "terms of use", "general rights", "take down", "takedown", "repository", "open access archive", "jstor", "hal id",
    "researchgate", "see profile", "author profiles", "uploaded by", "downloaded from", "download date",
    "document version", "version of record", "follow this and additional", "brought to you", "please cite",
    "to appear in:", "pdf file of an", "you may also like", "may be interested in", "view the article online",
    "submit your article", "view related articles", "publisher's version", "accepted manuscript",
)  # fmt: skip
_SIDE_BY_SIDE = re.compile(r"(?i)(?:articleinfo\w*|keywords:?)abstract")
_PAGES_TO_ABSTRACT = 12  # a thesis prints it after declarations and thanks
_SURE = 1.3  # the score of a title in larger type above names


@dataclass(slots=True, kw_only=True)
class Header:
    page: int
    title: list[str]
    authors: list[Name]
    abstract: list[str]
    keywords: list[str]
    rows: set[Row]  # all that is no part of the body
    beside: list[Row]  # the title block's other rows: affiliations, dates, the journal's name


def read_header(front: list[Page], pages: list[list[Row]], body_size: float, hint: str) -> Header:
    """`pages` holds the rows of all pages, and `front` the first few with their glyphs."""
    number, title = _first_page(front, pages, body_size, hint)
    page = front[number]
    rows = pages[number] = _parted(page, pages[number])
    label = find_label([row for row in rows if row not in title.rows])
    bottom = title.rows[-1].y if title.rows else max((row.y for row in rows), default=0) + 2
    floor = label.y if label and label.y < bottom else -1e9
    downwards = sorted(rows, key=lambda row: (-round(row.y), row.x))
    following = list(chain.from_iterable(pages[number + 1 : number + 2]))
    if label:
        abstract = labelled_abstract(page, rows + following, label)
    else:
        below = [row for row in rows if row.y < bottom - 1]
        abstract = _later_abstract(pages, number) or unlabelled_abstract(page, below, body_size)
        floor = abstract.rows[0].y if abstract.rows and abstract.rows[0] in rows else floor
    prose = page.text + " ".join(row.text for row in following)
    zone = [row for row in downwards if floor + 1 < row.y < bottom - 1]
    authors, named = find_authors(page, zone if floor > -1e9 else _before_prose(zone), prose)
    if not authors and title.rows:
        above = [row for row in reversed(downwards) if row.y > title.rows[0].y + 1]
        authors, named = find_authors(page, above[:2], prose)
    if authors and not label and _list_goes_on(front, pages, number, abstract):
        rest = [row for row in following if row.y > abstract.rows[0].y + 1]
        more, _ = find_authors(front[number + 1], rest, prose)
        authors = list(dict.fromkeys(authors + more))
        abstract = Passage(abstract.rows + rest, abstract.lines)
    if not authors and number:
        authors, _ = find_authors(front[0], _under_title(front[0], pages[0], body_size, hint), prose)
    keywords = find_keywords(
        rows + following[: 40 if abstract.rows and abstract.rows[-1] in following else 0] or rows
    )
    beside = _title_block(
        rows, abstract, min((row.y for row in named + title.rows), default=bottom), body_size
    )
    taken = {*title.rows, *abstract.rows, *keywords.rows}
    return Header(
        page=number,
        title=title_lines(page, title.rows),
        authors=authors,
        abstract=abstract.lines,
        keywords=keywords.lines,
        rows=taken | set(beside),
        beside=[row for row in beside if row not in taken],
    )


def _first_page(front: list[Page], pages: list[list[Row]], body_size: float, hint: str) -> tuple[int, Title]:
    def title_of(number: int) -> Title:
        label = find_label(pages[number])
        return find_title(front[number], pages[number], body_size, label.y if label else -1e9, hint)

    number, title = 0, title_of(0)
    for later in range(1, len(front)):
        text = " ".join(row.text for row in pages[number]).lower()
        is_cover = sum(phrase in text for phrase in _COVER_PHRASES) >= 2
        is_sparse = len(text) < 1500 and not find_label(pages[number])
        if not (is_cover or is_sparse) and (title.score >= _SURE or find_label(pages[number])):
            break
        if not pages[later]:
            continue
        other = title_of(later)
        words, other_words = (fold(" ".join(row.text for row in found.rows)) for found in (title, other))
        has_abstract = (
            bool(other.rows)
            and (label := find_label(pages[later])) is not None
            and label.y < other.rows[-1].y
        )
        is_repeated = len(other_words) > 15 and (
            other_words == words or (is_cover and other_words in fold(text))
        )
        if other.score > 1 and (is_repeated or (has_abstract and (is_cover or other.score >= _SURE))):
            number, title = later, other
        elif not title.rows or (
            other.score >= _SURE and is_cover and len(text) < 2500 and not find_label(pages[number])
        ):
            number, title = later, other
        else:
            break
    return number, title


def _parted(page: Page, rows: list[Row]) -> list[Row]:
    """Cuts the rows where a column of keywords and dates runs beside the abstract."""
    for at, row in enumerate(rows):
        if len(row.text) < 50 and _SIDE_BY_SIDE.fullmatch(row.text.replace(" ", "")):
            gutter = page.glyphs.span(page.inked(row)[-len("abstract")])[0] - 3
            parts = split_at(page, rows[at:], gutter)
            right = [part for part in parts if gutter < part.x < gutter + 3 * part.size]
            bottom = min((part.y for part in right), default=row.y) - 1
            left = [part for part in parts if part.x < gutter and bottom < part.y < row.y + 1]
            return rows[:at] + left + [part for part in parts if part not in left]
    return rows


def _later_abstract(pages: list[list[Row]], first: int) -> Passage | None:
    """The abstract on a page of its own, after a title page."""
    if sum(len(row.text) for row in pages[first]) > 2500:
        return None
    for number in range(first + 1, min(first + _PAGES_TO_ABSTRACT, len(pages))):
        label = find_label(pages[number][: 60 if number == first + 1 else 12])
        if label and (number == first + 1 or "summary" not in label.text.lower()):
            return labelled_abstract(None, list(chain.from_iterable(pages[number : number + 2])), label)
    return None


def _list_goes_on(front: list[Page], pages: list[list[Row]], number: int, abstract: Passage) -> bool:
    """Whether so many authors fill the first page that the abstract comes only on the next."""
    return (
        number + 1 < len(front)
        and len(pages[number]) > 25
        and bool(abstract.rows)
        and abstract.rows[0] in pages[number + 1][3:]
    )


def _under_title(page: Page, rows: list[Row], body_size: float, hint: str) -> list[Row]:
    title = find_title(page, rows, body_size, -1e9, hint)
    return _before_prose([row for row in rows if title.rows and row.y < title.rows[-1].y - 1])


def _before_prose(rows: list[Row]) -> list[Row]:
    for at, row in enumerate(rows):
        words = row.text.split()
        if (
            len(words) > 7 and sum(map(str.islower, words)) > 0.7 * len(words)
        ) or "ntroduction" in row.text.lower():
            return rows[:at]
    return rows


def _title_block(rows: list[Row], abstract: Passage, bottom: float, body_size: float) -> list[Row]:
    """The rows above the abstract, or down to the authors. A second column may start higher, and is body."""
    if not (abstract.rows and abstract.rows[0] in rows):
        return [row for row in rows if row.y > bottom - 1]
    at, top = rows.index(abstract.rows[0]), abstract.rows[0].y
    before = [
        row for row in rows[:at] if row.y > top - 1 or abs(row.size - body_size) > 0.3 or len(row.text) < 30
    ]
    return before + [row for row in rows[at:] if row.y > max(bottom, top + 1) - 1]
