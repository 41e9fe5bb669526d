"""From the pages of an open PDF to a record."""

import re
from itertools import chain

from kg.loader.records import Record
from kg.loader.sources.pdf.columns import in_reading_order
from kg.loader.sources.pdf.glyphs import FRONT_PAGES, Document, ParseError
from kg.loader.sources.pdf.header import Header, read_header
from kg.loader.sources.pdf.imprint import read_imprint
from kg.loader.sources.pdf.margins import margin_rows
from kg.loader.sources.pdf.paragraphs import SMALL, paragraphs
from kg.loader.sources.pdf.references import split_references
from kg.loader.sources.pdf.rows import Measures, Page, Row
from kg.loader.sources.pdf.words import Joiner

_NOTICE = re.compile(
    r"©|\W?c\W? ?(?:19|20)\d\d |Copyright\b|(?:Appearing in )?Proceedings of |Preprint\b|(?:https?://(?:dx\.)?)?(?:doi|DOI)\b"
    r"|arXiv:\S+v\d"
)
_STAMP = re.compile(r"(?i)download|copyright|©|licen[cs]e|http|scann|digiti[sz]ed|library")
_KEYWORD_SEPARATOR = re.compile(r"[;,·•|，；、]| [–—-] ")


class NoTextError(Exception):
    """No page has text."""


class GarbledError(Exception):
    """The fonts do not say which characters their glyphs are."""


def read_document(document: Document) -> Record:
    front: list[Page] = []
    pages: list[list[Row]] = []
    for glyphs in document.pages:
        page = Page(glyphs)
        pages.append(in_reading_order(page))
        if len(pages) <= FRONT_PAGES:
            front.append(page)
    if not pages:
        raise ParseError
    margins = margin_rows(pages)
    rows = [row for row in chain.from_iterable(pages) if row not in margins]
    if not rows and not any(_STAMP.search(row.text) for row in margins):
        rows, margins = list(chain.from_iterable(pages)), set()
    text = "\n".join([row.text for row in rows])
    _check_text(text, len(pages))
    measures = Measures.of(rows)
    # A title may recur as the running head, but then in smaller type.
    margins = {row for row in margins if row.size < 1.15 * measures.size}
    inner = [[row for row in page if row not in margins] for page in pages]
    header = read_header(front, inner, measures.size, document.title)
    notes = _notes(inner[header.page], header, measures, len(pages) == 1)
    skipped = header.rows | set(notes)
    if len(pages) < 6:
        skipped |= margin_rows(pages, " ".join([*header.title, *map(str, header.authors)])) - set(
            pages[header.page]
        )
    body, entries = split_references(
        [row for row in chain.from_iterable(inner[header.page :]) if row not in skipped]
    )
    joiner = Joiner(text)
    around = [row for row in pages[header.page] if row in margins] + header.beside + notes
    imprint = read_imprint(
        joiner.lines([row.text] for row in around + list(chain.from_iterable(pages[: header.page]))).split(
            "\n"
        ),
        front[header.page].sideways,
    )
    return Record(
        title=joiner.line(header.title),
        authors=header.authors,
        abstract=joiner.line(header.abstract),
        tags=_tags(header.keywords, joiner),
        text=_tidy(joiner.lines(paragraphs(body, measures))),
        references=_tidy(joiner.lines(entries)).splitlines(),
        **imprint._asdict(),
    )


def _check_text(text: str, pages: int) -> None:
    """A scan may carry a stamp or page numbers as text, but no more."""
    if len(text) < 10 * pages and (pages > 1 or not any(map(str.isalpha, text))):
        raise NoTextError
    sample = text[:: len(text) // 500 + 1].replace(" ", "")
    if sum(map(str.isalpha, sample)) + sum(map(str.isdigit, sample)) / 2 < 0.4 * len(sample):
        raise GarbledError


def _notes(rows: list[Row], header: Header, measures: Measures, is_only_page: bool) -> list[Row]:
    """The small print of a first page: addresses, thanks, rights and where the paper appeared."""
    rows = [row for row in rows if row not in header.rows]
    has_body = any(row.size >= SMALL * measures.size for row in rows) or not is_only_page
    lowest = sorted(row.y for row in rows)[:4]
    return [
        row
        for row in rows
        if (has_body and row.size < SMALL * measures.size)
        or (row.y in lowest and _NOTICE.match(row.text))
        or row.text[0] == "©"
    ]


def _tags(lines: list[str], joiner: Joiner) -> list[str]:
    text = joiner.line(lines)
    if ";" in text:
        tags = text.split(";")
    else:
        tags = (
            _KEYWORD_SEPARATOR.split(text)
            if _KEYWORD_SEPARATOR.search(text)
            else [joiner.line([line]) for line in lines]
        )
    return list(dict.fromkeys(tag for tag in (tag.strip(" .。") for tag in tags) if 1 < len(tag) < 80))


def _tidy(text: str) -> str:
    return "\n".join(filter(None, map(str.strip, text.split("\n"))))
