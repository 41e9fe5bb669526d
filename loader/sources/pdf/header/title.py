"""The title: the most prominent block of a page that is no masthead, label or heading."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from kg.loader.sources.pdf.header.cells import cells
from kg.loader.sources.pdf.header.labels import find_label
from kg.loader.sources.pdf.header.name_lists import MARK, is_marked, names_in
from kg.loader.sources.pdf.layout.rows import BOLD, Page, TextRow
from kg.loader.text.folding import fold

_LABEL = re.compile(
    r"(?:(?:original|research|review|regular|full|short|brief|technical|working|case|special|open|invited"
    r"|length|articles?|papers?|reports?|letters?|communications?|access|notes?|issue|investigation"
    r"|contribution|accepted|author|manuscript|draft|preprint|abstract|summary|introduction|contents|chapter"
    r"|title|page|and|\d++|[ivx]++) ?)+"
)
_MASTHEAD = re.compile(
    r"^(?:\w+ ){0,3}(?:(?:journal|proceedings|annals|bulletin) of|(?:transactions|conference|workshop) on)"
    r"|\bjournal$|\b(?:vol(?:ume)? \d|issn|doi|www|https?|arxiv \d|sciencedirect|submitted (?:to|on|in)"
    r"|to appear|running (?:head|title)|public access|downloaded|журнал|вестник|удк)\b"
)
_UNDER_MASTHEAD = re.compile(r"(?i)\s*(?:j ?o ?u ?r ?n ?a ?l ?h ?o ?m ?e|www\.|https?://www\.|ISSN)")
_BOLD, _BYLINE, _HINTED = 1.1, 1.15, 1.4  # factors for bold type, for names below, and for agreeing metadata
_MOST_BONUS = _BOLD * _BYLINE
_MARKS = f"{MARK} *∗⋆⁎★†‡§¶✩☆"


class Title(NamedTuple):
    rows: list[TextRow]
    score: float  # about 1 for plain text, and 1.4 or more for large type above a line of names
    has_byline: bool = False


def find_title(page: Page, rows: list[TextRow], body_size: float, floor: float, hint: str) -> Title:
    """The best title above `floor`, the height of the abstract's label. `hint` is the metadata's title."""
    rows = [row for row in rows if row.text[:2].isalpha() or sum(map(str.isalpha, row.text[:20])) > 1]
    downwards = sorted(rows, key=lambda row: -row.y)
    top = set(downwards[:10])
    candidates = [row for row in rows if row in top or row.size > 1.1 * body_size]
    best = Title([], 0)
    for size in sorted({round(row.size) for row in candidates}, reverse=True):
        if (size + 0.5) / body_size * _MOST_BONUS * (_HINTED if hint else 1) < best.score:
            break
        for block in _blocks(page, candidates, size, body_size):
            below = [row for row in downwards if row.y < block[-1].y - 1][:3]
            score = _prominence(page, block, body_size) * _plausibility(block, below, hint)
            score *= (0.5 if block[0].y < floor - 1 else 1) * 0.995 ** downwards.index(block[0])
            has_byline = any(map(_is_byline, below))
            best = max(
                best, Title(block, score * (_BYLINE if has_byline else 1), has_byline), key=lambda title: title.score
            )
    if best.rows and (rest := candidates[candidates.index(best.rows[-1]) + 1 :]):
        subtitle = list(takewhile(lambda row: row.size == rest[0].size, rest))
        if _is_subtitle(best.rows, subtitle, hint):
            return best._replace(rows=best.rows + subtitle)
    return best


def title_lines(page: Page, rows: list[TextRow]) -> list[str]:
    """The text of a title's rows, without a label before it or footnote marks after it."""
    lines = [row.text for row in rows]
    if lines and (last := " ".join(cell.text for cell in cells(page, rows[-1]))).endswith(tuple(_MARKS)):
        tail = len(last) - len(last.rstrip(_MARKS + ","))
        marks = len(last[-tail:].replace(" ", ""))
        is_starred_word = re.search(r"\b[A-Z][*∗]$", lines[-1])
        lines[-1] = lines[-1] if is_starred_word else re.sub(rf"(?:\s*\S){{{marks}}}$", "", lines[-1])
    # Without a character map, TeX's script l comes out as a grave accent.
    return [re.sub(r"^(?:Title|TITLE) ?: ", "", re.sub(r"`(?= ?[\dp∞]\b)", "ℓ", line)) for line in lines]


def _blocks(page: Page, rows: list[TextRow], size: int, body_size: float) -> Iterator[list[TextRow]]:
    """The runs of rows that belong together and start in this size."""
    block: list[TextRow] = []
    for row in rows:
        if block and _goes_on(page, block, row, body_size):
            block.append(row)
            continue
        if block:
            yield block
        block = [row] if round(row.size) == size else []
    if block:
        yield block


def _goes_on(page: Page, block: list[TextRow], row: TextRow, body_size: float) -> bool:
    last = block[-1]
    gap = last.y - row.y
    is_alike = abs(row.size - last.size) < 0.04 * last.size
    # A row of small capitals has the size of its first letter, which may be a small one.
    is_small_capitals = row.text.isupper() and last.text.isupper() and 0.75 < row.size / last.size < 1
    if not (is_alike or (is_small_capitals and gap < 1.5 * last.size and _has_size(page, last, row.size))):
        return False
    if not 0 < gap < 2.6 * last.size or (len(block) > 1 and gap > 1.3 * (block[-2].y - last.y)):
        return False
    if _LABEL.fullmatch(fold(last.text)) and len(block) == 1 and not last.text.endswith(":"):
        return False
    names = names_in(row.text)
    if row.size < 1.1 * body_size and not BOLD.search(page.font(last)):
        # In plain type only a row that reads as the rest of a wrapped one goes on.
        is_wrapped = len(last.text) > max(30, 0.8 * len(row.text)) or last.text.endswith(":")
        if len(names) > 1 or not is_wrapped:
            return False
    if find_label([row]) and len(row.text) < 20:
        return False
    if names and is_marked(row.text) and (len(names) > 1 or row.size < 1.25 * body_size):
        return False
    if page.font(row) == page.font(last):
        return not (names and gap > 1.8 * last.size and row.size < 1.25 * body_size and not BOLD.search(page.font(row)))
    same_weight = bool(BOLD.search(page.font(row))) == bool(BOLD.search(page.font(last)))
    return gap < 1.6 * last.size and (same_weight or (row.size > 1.25 * body_size and not names))


def _has_size(page: Page, row: TextRow, size: float) -> bool:
    return any(abs(own - size) < 0.1 for own in page.glyphs.places(page.samples(row, (1, 2, 3, 4)))[2])


def _prominence(page: Page, block: list[TextRow], body_size: float) -> float:
    size = max(row.size for row in block) / body_size
    size = min(size, 2 + (size - 2) / 4)  # logos are larger than any title
    return size * (_BOLD if BOLD.search(page.font(block[0])) else 1) * (0.6 if len(block) > 5 else 1)


def _plausibility(block: list[TextRow], below: list[TextRow], hint: str) -> float:
    text = " ".join(row.text for row in block)
    folded = fold(text)
    if _LABEL.fullmatch(folded) or _LABEL.fullmatch(folded.replace(" ", "")) or "@" in text:
        return 0.1
    if below and _UNDER_MASTHEAD.match(below[0].text):
        return 0.4
    if find_label(block[:1]) and len(block) > 2:
        return 0.3
    words = len(folded.split()) if sum(c > "\u2e80" for c in text) < 3 else len(text) // 2
    score = {1: 0.65, 2: 0.85}.get(words, 1.0)
    if _MASTHEAD.search(folded):
        score *= 0.55
    elif words > 2 and folded.replace(" ", "") == fold(hint).replace(" ", ""):
        score *= _HINTED
    if re.search(r"(?i)\b(?:universit|department|faculty)", folded):
        score *= 0.75
    names = names_in(text)
    if is_marked(text) and len(" ".join(names)) > 0.6 * len(text) and (len(names) > 1 or "." in text):
        score *= 0.6
    if re.search(r"\d{4}", text) and sum(map(str.isalpha, text)) < 15:
        score *= 0.5  # a date or a paper's number
    return score


def _is_byline(row: TextRow) -> bool:
    """Whether the row lists authors. It is not cut into cells yet, so several names may run together."""
    return row.text.lower() == "by" or bool(names_in(row.text) or names_in(" ".join(row.text.split()[:2])))


def _is_subtitle(title: list[TextRow], block: list[TextRow], hint: str) -> bool:
    if not 0 < title[-1].y - block[0].y < 3 * title[-1].size or len(block) > 3:
        return False
    whole = fold(" ".join(row.text for row in title + block))
    return title[-1].text.endswith((":", "–", "—")) or (whole == fold(hint) and not names_in(block[0].text))
