"""The authors: names near the title that are set in the same type as the first of them."""

import re

from kg.loader.records import Name
from kg.loader.sources.pdf.header.cells import Cell, cells
from kg.loader.sources.pdf.header.name_lists import AFFILIATION, MARK, is_marked, names_in, pieces
from kg.loader.sources.pdf.layout.rows import BOLD, Page, TextRow
from kg.loader.text.names import parse_name, split_names

_OTHER_PEOPLE = re.compile(
    r"(?:\w+ )?(?:editors?|edited by|communicated by|reviewed by|supervis\w+|advis[eo]rs?|committee)\b"
    r"|.{0,30}\b(?:thesis|dissertation|degree of|fulfill?ment|candidate for)\b",
    re.IGNORECASE,
)
_INVERTED = re.compile(r"(?:[^\W\d][\w'’ -]+, (?:[A-Z]\.[ -]?)+(?:[,;]? (?:and |& )?|$))+")
_MOST_ROWS_BEFORE = 8


def find_authors(page: Page, rows: list[TextRow], prose: str) -> tuple[list[Name], list[TextRow]]:
    """The people in `rows`, which run away from the title, and the rows that name them."""
    seen: list[Cell] = []
    row_of: dict[Cell, TextRow] = {}
    first: Cell | None = None
    for number, row in enumerate(rows):
        if (first and _OTHER_PEOPLE.match(row.text)) or (not first and number > _MOST_ROWS_BEFORE):
            break
        if not first and _INVERTED.fullmatch(row.text):
            return split_names(row.text), [row]
        if first and not _may_hold(page, row, first):
            continue
        for cell in cells(page, row):
            row_of[cell] = row
            if not (seen and _joined(seen[-1], cell)):
                seen.append(cell)
            if not first and names_in(cell.text, prose):
                first = seen[-1]
    if not first:
        return [], []
    named = _author_cells([cell for cell in seen if _is_alike(cell, first)], first, prose)
    names = (parse_name(name) for cell in named for name in names_in(cell.text, prose if cell is not first else ""))
    return list(dict.fromkeys(name for name in names if name.family)), [row_of[cell] for cell in named]


def _may_hold(page: Page, row: TextRow, first: Cell) -> bool:
    """Whether the row may hold names, by a few of its glyphs. Looking at all of them is slow."""
    sizes = page.glyphs.places(page.samples(row, (0, 1, 3, 5)))[2]
    return any(abs(size - first.size) < 0.04 * first.size for size in [row.size, *sizes])


def _is_alike(cell: Cell, other: Cell) -> bool:
    return cell.font == other.font and abs(cell.size - other.size) < 0.04 * other.size


def _joined(cell: Cell, below: Cell) -> bool:
    """Appends `below` if a list of names wraps into it, perhaps within a name."""
    if not (_is_alike(cell, below) and 0 < cell.y - below.y < 2.5 * cell.size and below.left < cell.right):
        return False
    before, after = pieces(cell.text), pieces(below.text)
    if len(before) < 2 or not after or not names_in(cell.text) or AFFILIATION.search(cell.text + " " + after[0]):
        return False
    is_open = cell.text[-1].isalpha() or cell.text[-1] in ".-"
    if not (is_open and (" " not in before[-1] or " " not in after[0] or before[-1].endswith("."))):
        return False
    cell.text += below.text if cell.text.endswith("-") else f" {below.text}"
    cell.y = below.y
    return True


def _author_cells(alike: list[Cell], first: Cell, prose: str) -> list[Cell]:
    """The cells that are names. In the same type, `Palo Alto` differs from a person only by its position."""
    alike = alike[alike.index(first) :]
    is_shared = any(AFFILIATION.search(cell.text) and not names_in(cell.text) for cell in alike)
    is_shared |= not BOLD.search(first.font)
    named: list[Cell] = []
    for at, cell in enumerate(alike):
        names = names_in(cell.text, prose)
        if not names:
            continue
        above = next((other for other in reversed(alike[:at]) if _is_just_above(other, cell)), None)
        if cell.text[0] == MARK and first.text[0] != MARK and cell.y < first.y - 1:
            continue
        if (
            not (is_shared and above)
            or _goes_on(above, cell, names, above in named)
            or (above in named and _is_second_row(above, cell, alike))
        ):
            named.append(cell)
    return named


def _is_second_row(above: Cell, cell: Cell, alike: list[Cell]) -> bool:
    """Whether more names follow below. An address is aligned with its name, and a second row of names is not."""
    beside = [other for other in alike if abs(other.y - cell.y) < 1]
    is_aligned = abs(above.left - cell.left) < 1 or abs(above.left + above.right - cell.left - cell.right) < 8
    return not is_aligned and len(beside) > 1 and all(names_in(other.text) for other in beside)


def _is_just_above(other: Cell, cell: Cell) -> bool:
    return 1 < other.y - cell.y < 1.7 * cell.size and other.left < cell.right and cell.left < other.right


def _goes_on(above: Cell, cell: Cell, names: list[str], above_is_named: bool) -> bool:
    if not above_is_named:
        return "@" in above.text and len(names) == len(pieces(cell.text)) and is_marked(cell.text)
    is_list = above.text.rstrip(MARK + " ").endswith((",", " and", " AND", "&", "·")) or cell.text.startswith("and ")
    has_address = AFFILIATION.search(above.text) or "@" in above.text
    is_pure = len(names) == len(pieces(cell.text))
    is_plain = is_marked(cell.text) or len(names) > 1
    return bool(is_list or has_address or (is_pure and is_plain))
