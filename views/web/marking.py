"""Marks the words of a text that a search matched."""

import re
from collections.abc import Iterable

from markupsafe import Markup

from kg.loader.text.searchable import is_unspaced


def pattern_of(words: Iterable[str]) -> re.Pattern[str] | None:
    longest_first = sorted(set(filter(None, words)), key=lambda word: (-len(word), word))
    return re.compile("|".join(map(re.escape, longest_first)), re.IGNORECASE) if longest_first else None


def _is_within_word(text: str, at: int) -> bool:
    pair = text[max(0, at - 1) : at + 1]
    return len(pair) == 2 and (pair.isalpha() or pair.isdigit()) and not any(map(is_unspaced, pair))


def marked(text: str, pattern: re.Pattern[str] | None) -> Markup:
    pieces, done = [], 0
    for start, end in (use.span() for use in pattern.finditer(text)) if pattern else ():
        if not (_is_within_word(text, start) or _is_within_word(text, end)):
            pieces += [text[done:start], Markup("<mark>{}</mark>").format(text[start:end])]
            done = end
    return Markup().join([*pieces, text[done:]])
