"""A page as rows of text, each with its place and size."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate, compress
from statistics import median

from kg.loader.sources.pdf.glyphs import BREAK, FILLER, HYPHEN_BREAK, Glyphs
from kg.loader.sources.pdf.repairs import repaired

BOLD = re.compile(r"(?i:bold|bx|medi|demi|black|heavy)|[-.]B\b|TB")  # in the name of a font
_INK = re.compile(rf"[^\s{FILLER}]")
_SAME_ROW = 0.85  # of the font size: indices and large operators stay within it, the next row does not
_NARROWEST = 0.12  # of the font size, per character, even where indices are stacked
_BLANK = f" \t\xa0\u3000{FILLER}"
_SAMPLED_LENGTH = 24


@dataclass(slots=True, eq=False)
class Row:
    """One printed line. `start` and `stop` are positions in the text of its page."""

    text: str
    x: float
    y: float
    size: float
    start: int
    stop: int


class Page:
    """The upright rows of a page, in the order of drawing, and the text that runs up its margins."""

    def __init__(self, glyphs: Glyphs) -> None:
        self.glyphs = glyphs
        self.text = repaired(glyphs)
        self.sideways: list[str] = []
        self.rows = self._merged()
        self._resample_sizes()

    def part(self, start: int, stop: int) -> Row | None:
        """The text between two positions as a row of its own, unless it is blank."""
        if not (ink := _INK.search(self.text, start, stop)):
            return None
        _, (y,), (size,) = self.glyphs.places([ink.start()])
        text = self.text[start:stop].replace(BREAK, " ").replace(HYPHEN_BREAK, "-").replace(FILLER, "")
        return Row(" ".join(text.split()), self.glyphs.span(ink.start())[0], y, size, ink.start(), stop)

    def inked(self, row: Row) -> list[int]:
        """The positions of a row's visible characters."""
        return [match.start() for match in _INK.finditer(self.text, row.start, row.stop)]

    def font(self, row: Row) -> str:
        """The font of most of a row."""
        inked = self.inked(row) or [row.start]
        return commonest(self.glyphs.font(inked[len(inked) * part // 6]) for part in (3, 1, 5))

    def _merged(self) -> list[Row]:
        """PDFium starts a line at every index or fraction. Those that share a baseline become one row."""
        lines, stops = _lines(self.text)
        starts = [stop - len(line) - 1 for line, stop in zip(lines, stops, strict=True)]
        xs, ys, sizes = self.glyphs.places(starts)
        rows: list[Row] = []
        row = Row("", 0, -1e9, 0, 0, 0)
        for line, start, stop, x, y, size in zip(lines, starts, stops, xs, ys, sizes, strict=True):
            text = line[:-1].rstrip(_BLANK) if line[-1] == "\r" else line + "-"
            reach = _SAME_ROW * (row.size if row.size > size else size)
            if not size:
                self.sideways.append(text)
            elif -reach < y - row.y < reach and x - row.x > _NARROWEST * size * len(row.text):
                if len(text) > 2 * len(row.text) + 2:
                    row.y, row.size = y, size
                row.text += text if text[0] in ",.;:)]" else " " + text
                row.stop = stop
            else:
                row = Row(text, x, y, size, start, stop)
                rows.append(row)
        row.stop = min(row.stop, len(self.text))
        if FILLER in self.text:
            for row in rows:
                row.text = row.text.replace(FILLER, "")
        return rows

    def _resample_sizes(self) -> None:
        """A row that starts with a footnote mark or a large initial has the size of the rest of it."""
        rows = [row for row in self.rows if len(row.text) > _SAMPLED_LENGTH]
        if not rows:
            return
        usual = median([row.size for row in rows])
        odd = [row for row in rows if not usual - 0.3 < row.size < 1.6 * usual]
        inner = [
            _INK.search(self.text, row.start + (row.stop - row.start) * part // 3, row.stop)
            for row in odd
            for part in (1, 2)
        ]
        indices = [ink.start() if ink else odd[at // 2].start for at, ink in enumerate(inner)]
        sizes = self.glyphs.places(indices)[2]
        for row, one, other in zip(odd, sizes[::2], sizes[1::2], strict=True):
            rest = sorted((row.size, one, other))[1]
            if rest > row.size or (0 < rest < 0.6 * row.size and row.size > usual):
                row.size = rest


def _lines(text: str) -> tuple[list[str], list[int]]:
    """The lines that have ink, and where each stops. One ends in a carriage return, unless a hyphen broke it."""
    # Any other newline is a glyph of a font without a character map.
    lines = (text + BREAK).replace(BREAK, "\r" + HYPHEN_BREAK).replace("\n", " ").split(HYPHEN_BREAK)
    stops = accumulate([len(line) + 1 for line in lines])
    lines = [line.lstrip(_BLANK) for line in lines]
    inked = [line not in ("", "\r") for line in lines]
    return list(compress(lines, inked)), list(compress(stops, inked))


def commonest(values: Iterable[str]) -> str:
    return Counter(values).most_common(1)[0][0]


@dataclass(slots=True, frozen=True)
class Measures:
    """What running text looks like in a document."""

    size: float
    pitch: float  # from one baseline to the next
    length: int  # of a full row, in characters

    @classmethod
    def of(cls, rows: list[Row]) -> "Measures":
        pairs = list(zip(rows[:: len(rows) // 200 + 1], rows[1 :: len(rows) // 200 + 1], strict=False))
        if not pairs:
            return cls(rows[0].size, 1.2 * rows[0].size, len(rows[0].text))
        weights: Counter[float] = Counter()
        for row, _ in pairs:
            weights[round(row.size, 1)] += len(row.text)
        # Small print can outweigh a short paper's body, so the largest size that is common wins.
        size = max(size for size, weight in weights.items() if weight >= 0.55 * max(weights.values()))
        pairs = [(row, below) for row, below in pairs if abs(row.size - size) < 0.3]
        length = sorted(len(row.text) for row, _ in pairs)[len(pairs) * 3 // 4]
        gaps = [row.y - below.y for row, below in pairs if len(row.text) > 0.8 * length]
        return cls(size, median([gap for gap in gaps if 0.9 * size < gap < 3 * size] or [1.2 * size]), length)
