"""Groups rows into paragraphs. Formulas and tables are dropped; captions and footnotes wait for a paragraph's end."""

import re

from kg.loader.sources.pdf.rows import Measures, Row

CAPTION = re.compile(
    r"(?:Fig(?:ure|ura)?|FIG(?:URE)?|Tab(?:le|leau|elle|la)|TABLE|Algorithm|Listing|Scheme|Abb(?:ildung)?|Рис(?:унок)?"
    r"|Таблица|图|表)\.? ?[A-Z]?\.?[\dIVX]+(?:\.\d+)?(?:[.:|] | ?[-–—|] | [A-ZА-Я]|[.:]?$)"
)
_SENTENCE_END = re.compile(r"[.?!:。？！][\"'”’)\]]*(?: ?\d{1,2}(?:[,–]\d+)*)?$")
_WORDS = re.compile(r"[^\W\d_]{3,}|\b(?:[aiou][fnst]|[bhmw]e|[dnst]o|by|or)\b")
_RELATION = re.compile("[=≤≥<>∈∑∫≈←→]")
_BULLETS = "•◦▪●■"
_SMALL = 0.93  # of the body size


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text, len(text) - 12))


def is_wordy(text: str) -> bool:
    """Whether a row is mostly words, unlike a formula or a row of a table."""
    if len(text) < 3:
        return False
    words = _WORDS.findall(text)
    share = (len("".join(words)) + len(words)) / len(text)
    return share > 0.6 or (share > 0.35 and len(words) > 4 if _RELATION.search(text) else share > 0.4)


def paragraphs(rows: list[Row], measures: Measures) -> list[list[str]]:
    found: list[list[str]] = []
    body, notes = _Flow(found, measures), _Flow(found, measures)
    flow: _Flow | None = None  # the one that took the last row
    full, near = 0.75 * measures.length, 1.15 * measures.pitch
    last = Row("", 0, 0, 0, 0, 0)
    for row in rows:
        gap, shift = last.y - row.y, row.x - last.x
        follows = 0 < gap < near and -0.5 < row.size - last.size < 0.5
        if (
            flow
            and follows
            and -2.5 * row.size < shift < 2
            and len(last.text) > full
            and row.text[0] not in _BULLETS
        ):
            flow.extend(row)
        elif not is_wordy(row.text) and not (
            flow and 0 < gap < 1.3 * near and abs(shift) < 2 and len(last.text) > full
        ):
            if flow and 0 < gap < 3 * measures.pitch:
                flow.close()
            flow = None
        elif CAPTION.match(row.text) and not (follows and flow and not ends_sentence(last.text)):
            flow = _Flow(found, measures)
            flow.add(row)
        else:
            if not (flow and follows):
                flow = notes if row.size < _SMALL * measures.size else body
            flow.add(row)
        last = row
    return found


class _Flow:
    """Text of one kind, whose last paragraph may go on after other kinds have come between."""

    def __init__(self, found: list[list[str]], measures: Measures) -> None:
        self._found = found
        self._measures = measures
        self._lines: list[str] = []
        self._last: Row | None = None
        self._waiting: list[str] = []  # a paragraph cut off in mid-sentence, perhaps by a table

    def extend(self, row: Row) -> None:
        self._lines.append(row.text)
        self._last = row

    def close(self) -> None:
        self._last = None

    def add(self, row: Row) -> None:
        last = self._last
        if not (last and self._continues(last, row)):
            was_full = last and len(last.text) > 0.75 * self._measures.length
            if last and was_full:
                self._waiting = (
                    [] if ends_sentence(last.text) or 0 < last.y - row.y < 2 * row.size else self._lines
                )
            elif len(self._lines) > 1:
                self._waiting = []
            if self._waiting and self._resumes(row):
                self._lines, self._waiting = self._waiting, []
            else:
                self._lines = []
                self._found.append(self._lines)
        self.extend(row)

    def _resumes(self, row: Row) -> bool:
        is_full = len(row.text) > 0.75 * self._measures.length
        return row.text[0].islower() and (is_full or ends_sentence(row.text))

    def _continues(self, last: Row, row: Row) -> bool:
        gap, pitch = last.y - row.y, self._measures.pitch * max(1, row.size / self._measures.size)
        if abs(row.size - last.size) > 0.12 * last.size or row.text[0] in _BULLETS:
            return False
        length = min(self._measures.length * self._measures.size / row.size, max(len(row.text), 30))
        was_full, is_near = len(last.text) > 0.75 * length, 0 < gap < 1.25 * pitch
        if ends_sentence(last.text):
            return (is_near and was_full and row.x - last.x < 2) or (is_near and row.text[0].islower())
        if 0 < gap < 2.5 * pitch:
            return row.text[0].islower() or last.text[-1] in ",-" or (is_near and was_full)
        is_prose = len(row.text) > 0.75 * self._measures.length or ends_sentence(row.text)
        return len(last.text) > 0.7 * self._measures.length and is_prose
