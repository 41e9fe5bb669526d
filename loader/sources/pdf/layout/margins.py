"""Running heads, footers and page numbers."""

import re
from collections import Counter, defaultdict
from operator import attrgetter

from kg.loader.sources.pdf.layout.rows import TextRow

_DEPTH = 3  # rows from the top, and from the bottom, that may belong to a margin
_PARTING = 1.5  # font sizes from baseline to baseline: more than in running text
_PAGE_NUMBER = re.compile(r"\W*(?:(?:page |p\. ?)?\d{1,5}(?: ?(?:of|/) ?\d+)?|[ivx]{1,6})\W*", re.IGNORECASE)


def margin_rows(pages: list[list[TextRow]], known: str = "") -> set[TextRow]:
    """Rows at a page's edge that recur at the same height, and others set apart at such a height.

    A paper of two pages prints its running head only once, so one whose words are all in `known` counts too.
    """
    edges = [edge for rows in pages if rows for edge in _edges(rows)]
    alike: defaultdict[tuple[bytes, int], list[TextRow]] = defaultdict(list)
    for edge in edges:
        for row in edge[:_DEPTH]:
            alike[row.text.encode("utf-8", "replace").translate(None, b"0123456789 "), round(row.y / 4)].append(row)
    fewest = 2 if len(pages) < 8 else 3
    recurring = {row for rows in alike.values() if len(set(rows)) >= fewest for row in rows}
    found = {row for edge in edges for row in _outermost(edge, recurring)}
    heights = Counter(round(row.y) for row in found)
    known_words = set(re.findall(r"\w+", known.lower())) | {"et", "al", "and"}
    for number, edge in enumerate(edges):
        row, inner = edge[0], next((other for other in edge if abs(other.y - edge[0].y) > 2), None)
        if inner and abs(row.y - inner.y) > _PARTING * row.size:
            words = re.findall(r"[^\W\d]{2,}", row.text.lower()) if known else []
            repeats_header = number > 1 and words and known_words.issuperset(words)
            if heights[round(row.y)] >= max(2, len(pages) // 4) or repeats_header:
                found.update(other for other in edge if abs(other.y - row.y) <= 2)
    return found


def _edges(rows: list[TextRow]) -> tuple[list[TextRow], list[TextRow]]:
    """The rows nearest to the top and to the bottom, outermost first."""
    rows = sorted(rows, key=attrgetter("y"))
    return rows[: -_DEPTH - 2 : -1], rows[: _DEPTH + 1]


def _outermost(edge: list[TextRow], recurring: set[TextRow]) -> list[TextRow]:
    """The recurring rows and page numbers at an edge, if some space parts them from the body."""
    found: list[TextRow] = []
    parted = 0
    for row, inner in zip(edge[:_DEPTH], [*edge[1:], None], strict=False):
        is_number = not found and _PAGE_NUMBER.fullmatch(row.text)
        if row in recurring or is_number:
            found.append(row)
        elif abs(row.y - edge[0].y) > 2:
            break
        if is_number or not inner or abs(row.y - inner.y) > _PARTING * row.size:
            parted = len(found)
    return found[:parted]
