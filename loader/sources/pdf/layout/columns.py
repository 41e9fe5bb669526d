"""Reading order on a page of two columns. Most files draw it right, so cheap checks come first."""

import re
from itertools import pairwise
from statistics import median

from kg.loader.sources.pdf.layout.rows import Page, TextRow

_SPACE = re.compile(r"(?<=\S)\s+(?=\S)|(?<=\ufffe)")
_FEWEST_ROWS = 4
_PROSE_LENGTH = 20  # the fewest characters in a column's row; table cells have fewer
_INDENT = 5  # the deepest one, in font sizes
_GUTTER = 0.85  # the narrowest one, in font sizes


def in_reading_order(page: Page) -> list[TextRow]:
    """The left column whole, then the right, also where the file draws across both."""
    rows = page.rows
    if (gutter := _crossed_gutter(page)) is not None:
        rows = split_at(page, rows, gutter)
    elif (gutter := _jumped_gutter(rows)) is None:
        return rows
    top = max((row.y for row in rows if 0 < row.x - gutter < _INDENT * row.size), default=0)
    above = [row for row in rows if row.y > top + row.size]
    below = [row for row in rows if row.y <= top + row.size]
    return sorted(above, key=lambda row: -round(row.y)) + sorted(below, key=lambda row: (row.x > gutter, -row.y))


def split_at(page: Page, rows: list[TextRow], gutter: float) -> list[TextRow]:
    """Cuts in two each row that has a gap at this x."""
    parts: list[TextRow | None] = []
    for row in rows:
        gaps = _gaps(page, row, row.start, row.stop) if row.x < gutter else []
        cut = next((at for at, left, right in gaps if left < gutter <= right), None)
        parts += [row] if cut is None else [page.part(row.start, cut), page.part(cut, row.stop)]
    return [part for part in parts if part]


def _gaps(page: Page, row: TextRow, start: int, stop: int) -> list[tuple[int, float, float]]:
    """The position after each wide space, and its left and right edge."""
    span, gaps = page.glyphs.span, []
    for space in _SPACE.finditer(page.text, start, min(stop, row.stop - 1)):
        left, right = span(space.start() - 1)[1], span(space.end())[0]
        if right - left > _GUTTER * row.size:
            gaps.append((space.end(), left, right))
    return gaps


def _crossed_gutter(page: Page) -> float | None:
    """The x just left of the right column, if rows run across both columns."""
    rows = [row for row in page.rows if len(row.text) > 3 * _PROSE_LENGTH]
    if len(rows) < _FEWEST_ROWS:
        return None
    # In a long row both columns are full, so the gutter is near its middle.
    if not _middle_gaps(page, sorted(rows, key=lambda row: len(row.text))[len(rows) * 3 // 4], 10):
        return None
    starts = [(right, row, at) for row in rows for at, _, right in _middle_gaps(page, row, 4)]
    edge = _edge([x for x, _, _ in starts], median([x for x, _, _ in starts] or [0]), rows[0].size)
    halves = [
        half
        for x, row, at in starts
        if 0 <= x - edge < _INDENT * row.size
        for half in (page.text[row.start : at], page.text[at : row.stop])
    ]
    text = "".join(halves)
    is_prose = sum(map(str.isalpha, text)) > 0.7 * len(text)
    return edge - 3 if len(halves) >= max(2 * _FEWEST_ROWS, len(rows) // 2) and is_prose else None


def _edge(xs: list[float], typical: float, size: float) -> float:
    """Where a column starts, even if most of its rows are indented."""
    return min((x for x in xs if x > typical - _INDENT * size), default=typical)


def _middle_gaps(page: Page, row: TextRow, narrowness: int) -> list[tuple[int, float, float]]:
    middle, reach = (row.start + row.stop) // 2, (row.stop - row.start) // narrowness
    return _gaps(page, row, middle - reach, middle + reach)


def _jumped_gutter(rows: list[TextRow]) -> float | None:
    """The x just left of the right column, if the file goes back and forth or starts on the right."""
    rows = [row for row in rows if len(row.text) > _PROSE_LENGTH]
    if len(rows) < 2 * _FEWEST_ROWS:
        return None
    xs = sorted([row.x for row in rows])
    size = rows[len(rows) // 2].size
    if xs[len(xs) * 3 // 4] - xs[len(xs) // 4] < 12 * size:
        return None
    edge = _edge(xs, xs[len(xs) * 3 // 4], size)
    if sum(0 <= x - edge < _INDENT * size for x in xs) < len(xs) // 4:
        return None
    gutter = edge - 3
    returns = [(at, a, b) for at, (a, b) in enumerate(pairwise(rows)) if b.x < gutter < a.x]
    if not returns or any(row.x < gutter < row.x + 0.35 * row.size * len(row.text) for _, _, row in returns):
        return None  # rows that reach across are in no column
    if len(returns) >= _FEWEST_ROWS:
        return gutter
    # A few returns are right for footnotes and under page-wide formulas, but not to an empty column.
    at, bottom, top = returns[0]
    left_came_first = any(row.x < gutter and row.y < top.y for row in rows[:at])
    return gutter if top.y > bottom.y + _FEWEST_ROWS * size and not left_came_first else None
