"""The keywords that a paper prints."""

import re
from itertools import pairwise

from kg.loader.sources.pdf.body.hyphens import Joiner
from kg.loader.sources.pdf.header.labels import KEYWORDS, Passage, starts_other_part
from kg.loader.sources.pdf.layout.rows import TextRow

_SEPARATOR = re.compile(r"[;,·•|，；、]| [–—-] ")


def find_keywords(rows: list[TextRow]) -> Passage:
    for at, row in enumerate(rows):
        if label := KEYWORDS.match(row.text):
            found, lines = [row], [row.text[label.end() :]]
            for last, below in pairwise(rows[at : at + 12]):
                is_near = 0 < last.y - below.y < (1.6 if lines[-1] else 2.5) * last.size
                is_open = lines[-1].endswith((",", ";", "·", "-")) and 0 < last.y - below.y < 2.5 * last.size
                if (
                    not (is_near or is_open)
                    or lines[-1].endswith(".")
                    or below.size > 1.08 * last.size
                    or starts_other_part(below)
                ):
                    break
                found.append(below)
                lines.append(below.text)
            return Passage(found, list(filter(None, lines)))
    return Passage([], [])


def split_keywords(lines: list[str], joiner: Joiner) -> list[str]:
    text = joiner.line(lines)
    if ";" in text:
        tags = text.split(";")
    else:
        tags = _SEPARATOR.split(text) if _SEPARATOR.search(text) else [joiner.line([line]) for line in lines]
    return list(dict.fromkeys(tag for tag in (tag.strip(" .。") for tag in tags) if 1 < len(tag) < 80))
