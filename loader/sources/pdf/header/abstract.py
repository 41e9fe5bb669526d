"""The abstract, with or without a label."""

import re
from dataclasses import replace
from itertools import pairwise

from kg.loader.sources.pdf.body.paragraphs import ends_sentence, is_wordy
from kg.loader.sources.pdf.header.labels import ABSTRACT, AFTER, FIRST_HEADING, Passage, starts_other_part
from kg.loader.sources.pdf.header.name_lists import AFFILIATION
from kg.loader.sources.pdf.layout.rows import BOLD, Page, TextRow

_STRUCTURE = re.compile(
    r"(?=[A-Z])(?i:background|context|objectives?|aims?|purpose|importance|motivation|introduction|design"
    r"|setting|participants|(?:materials? and )?methods?(?: and \w+)?|methodology|(?:principal )?findings"
    r"|results?|discussion|conclusions?(?: and relevance)?|interpretation|significance|interventions?"
    r"|measurements|main outcomes?[a-z ]*|originality|(?:practical |research )?(?:implications|limitations)"
    r"|availability[a-z ]*|case presentation)(?:/\w+)*(?:[:.]|$| (?=[A-Z]))"
)
_SHORTEST = 150  # characters in an abstract without a label
_LONGEST = 6000


def labelled_abstract(page: Page | None, rows: list[TextRow], label: TextRow, next_page: list[TextRow]) -> Passage:
    """The abstract that a label announces. `page` is None for a later page, whose glyphs are no longer held."""
    rest = ABSTRACT.sub("", label.text, count=1)
    after = rows[rows.index(label) + 1 :] + next_page
    if len(rest) > 3:
        found = _extent(page, [replace(label, text=rest), *after])[1:]
        return Passage([label, *found], [rest, *(row.text for row in found)])
    start = _row_under(rows, label)
    after = (rows[rows.index(start) :] if start else []) + next_page
    if not page:  # a thesis repeats its title and author under the label
        after = after[next((at for at, pair in enumerate(pairwise(after[:15])) if _opens_prose(*pair)), 0) :]
    found = _extent(page, after) if after else []
    return Passage([label, *found], [row.text for row in found])


def unlabelled_abstract(page: Page, rows: list[TextRow], body_size: float) -> Passage:
    """The first paragraph in `rows`, if its type, its width or what follows sets it apart from the body."""
    for at, row in sorted(enumerate(rows[:-1]), key=lambda item: (-round(item[1].y / 4), item[1].x)):
        is_part = ":" in row.text[:15] and len(row.text) > 30  # of a structured abstract
        if FIRST_HEADING.match(row.text) and not is_part:
            break
        if _opens_prose(row, rows[at + 1]):
            found = _extent(page, rows[at:])
            text = " ".join(row.text for row in found)
            if len(text) >= _SHORTEST and len(AFFILIATION.findall(text)) < len(text) / 60:
                rest = rows[at + len(found) :]
                is_apart = len(text) < _LONGEST // 2 and _is_apart(page, found, rest, body_size)
                return Passage(found, [row.text for row in found]) if is_apart else Passage([], [])
    return Passage([], [])


def _row_under(rows: list[TextRow], label: TextRow) -> TextRow | None:
    """The next row drawn, unless another column's text comes between the label and its own."""
    at = rows.index(label)
    near = [
        row for row in rows[max(at - 30, 0) : at + 40] if -1 < label.y - row.y < 5 * label.size and row is not label
    ]
    aligned = [row for row in near if abs(row.x - label.x) < 2 and row.y < label.y]
    if aligned and not (rows[at + 1 :] and rows[at + 1] in near and len(rows[at + 1].text) > 40):
        return max(aligned, key=lambda row: row.y)
    return rows[at + 1] if rows[at + 1 :] else None


def _extent(page: Page | None, rows: list[TextRow]) -> list[TextRow]:
    """The rows from the first up to the abstract's end."""
    found, length, pitch = rows[:1], 0, 0.0
    size = next((row.size for row in rows[:3] if len(row.text) > 30), rows[0].size)
    is_structured = bool(_STRUCTURE.match(rows[0].text))
    for at, row in enumerate(rows[1:], 1):
        last = found[-1]
        gap, is_over = last.y - row.y, ends_sentence(last.text)
        is_near = -1 < gap < (1.2 * pitch or 2.5 * size)
        is_other_size = abs(row.size - size) > 0.06 * size
        if is_structured and _is_part_heading(last, row, size):
            found.append(row)
            continue
        if is_other_size and row.size < size and not is_over and not 0 < gap < 1.5 * size:
            continue  # a footnote, under an abstract that goes on in the next column
        if (
            length > _LONGEST
            or (starts_other_part(row) and (is_over or not is_near or row.text[0].isupper()))
            or (is_other_size and (is_over or not is_near) and not (is_near and row.text[0].islower()))
            or (is_over and not _goes_on(page, found, rows[at:], is_near))
            or (not is_near and gap > 0 and _is_heading(row))
        ):
            break
        pitch = pitch or (gap if len(last.text) > 25 and size < gap < 2.6 * size else 0)
        length += len(row.text)
        found.append(row)
    return found


def _is_heading(row: TextRow) -> bool:
    return len(row.text) < 30 and row.text[0].isupper() and is_wordy(row.text) and not ends_sentence(row.text)


def _is_part_heading(last: TextRow, row: TextRow, size: float) -> bool:
    """Whether the row starts a part of a structured abstract, or is the first under a part's heading."""
    if _STRUCTURE.fullmatch(last.text):
        return True
    return bool(_STRUCTURE.match(row.text)) and not _restarts(row) and row.size < 1.3 * size


def _restarts(row: TextRow) -> bool:
    """Whether the row is the body's first heading, whose name a part of the abstract may have had too."""
    return row.text.lower().startswith(("introduction", "background"))


def _goes_on(page: Page | None, found: list[TextRow], rest: list[TextRow], is_near: bool) -> bool:
    """Whether the text after a full stop is still the abstract."""
    last, row = found[-1], rest[0]
    if last.text.endswith(":") and last.y > row.y:
        return True
    width = max(len(row.text) for row in found)
    if len(row.text) < 0.6 * width and not ends_sentence(row.text) and not (is_near and len(last.text) > 0.8 * width):
        return False
    if is_near and len(last.text) > 0.85 * width and row.x < last.x + 2:
        return True
    left = min(row.x for row in found)
    if last.y - row.y > 3.2 * row.size or len(row.text) > 1.35 * width:
        return False
    if row.y > last.y:
        return len(last.text) > 0.85 * width
    if (
        min(other.x for other in rest[:2]) < left - row.size
        and len(found) > 1
        and abs(rest[:2][-1].size - row.size) < 0.3
    ):
        return len(row.text) < 0.8 * width
    return not (page and _is_bold(page, found[len(found) // 2]) and not _is_bold(page, row))


def _is_bold(page: Page, row: TextRow) -> bool:
    return row in page.rows and bool(BOLD.search(page.font(row)))


def _opens_prose(row: TextRow, below: TextRow) -> bool:
    words = f"{row.text} {below.text}".split()
    if sum(map(str.islower, row.text.split())) < 0.4 * len(row.text.split()) and "，" not in row.text:
        return False
    is_running = sum(word.islower() for word in words) > 0.55 * len(words) and len(words) > 11
    return (
        (is_running or "，" in row.text)
        and len(row.text) > 35
        and "@" not in row.text + below.text
        and row.text[0].isalpha()
        and not row.text[0].islower()
        and not AFTER.match(row.text)
    )


def _is_apart(page: Page, found: list[TextRow], rest: list[TextRow], body_size: float) -> bool:
    middle = found[len(found) // 2]
    width = max(len(row.text) for row in found)
    return (
        bool(_STRUCTURE.match(found[0].text))
        or any(map(starts_other_part, rest[:3]))
        or abs(middle.size - body_size) > 0.04 * body_size
        or _is_bold(page, middle)
        or not 0.75 < max((len(row.text) for row in rest[:8]), default=width) / width < 1.12
    )
