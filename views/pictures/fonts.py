"""Text on a Matplotlib figure: its fonts, its size, and its line breaks."""

import textwrap
import unicodedata

from matplotlib import font_manager
from matplotlib.textpath import text_to_path

# The first that is installed sets the text, and the later ones fill in the scripts that it lacks.
_FAMILIES = (
    *("Arial", "Liberation Sans", "DejaVu Sans", "Noto Sans", "Noto Sans CJK JP", "Noto Sans CJK SC"),
    *("Hiragino Sans", "PingFang SC", "Arial Unicode MS", "Microsoft YaHei", "Malgun Gothic", "Nirmala UI"),
)
_LINE_HEIGHT, _LONGEST_WORD = 1.18, 20


def families() -> list[str]:
    installed = {font.name for font in font_manager.fontManager.ttflist}
    return [family for family in _FAMILIES if family in installed]


def missing_characters(text: str) -> set[str]:
    paths = (font_manager.findfont(font_manager.FontProperties(family=[family])) for family in families())
    known = [font_manager.get_font(path).get_charmap() for path in paths]
    return {each for each in set(text) - {"\n"} if not any(ord(each) in characters for characters in known)}


def wrapped(text: str, columns: int, most_lines: int) -> str:
    if sum(unicodedata.east_asian_width(each) in "WF" for each in text) > len(text) / 3:
        columns //= 2
    text = text[: (columns + _LONGEST_WORD) * (most_lines + 1)]
    must_break = any(len(word) > _LONGEST_WORD or not word.isascii() for word in text.split() if len(word) > columns)
    lines = textwrap.wrap(text, max(1, columns), break_long_words=must_break)
    return "\n".join(lines[:most_lines]) + ("…" if len(lines) > most_lines else "")


def extent(text: str, size: float, weight: str = "normal") -> tuple[float, float]:
    """Width and height in points."""
    font, lines = font_manager.FontProperties(size=size, weight=weight), text.split("\n")
    widths = (text_to_path.get_text_width_height_descent(line, font, ismath=False)[0] for line in lines)
    return max(widths), len(lines) * size * _LINE_HEIGHT
