"""One spelling for comparisons, whatever the case, accents and punctuation."""

import re
import unicodedata
from collections.abc import Iterable

_ACCENTS = re.compile(r"[\u0300-\u036f]")
_SEPARATORS = re.compile(r"[\W_]+")
# Letters that Unicode does not decompose into a base and an accent.
_STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "ð": "d", "þ": "th"})


def fold(text: str) -> str:
    """Lower-case words without accents, joined by single spaces: `Schölkopf, B.` gives `scholkopf b`."""
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold().translate(_STROKED)
    return _SEPARATORS.sub(" ", text.lower()).strip()


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def distinct_tags(tags: Iterable[str]) -> list[str]:
    """The first spelling of each tag, where case does not count."""
    spellings: dict[str, str] = {}
    for tag in tags:
        spellings.setdefault(tag.casefold(), tag)
    return list(spellings.values())
