"""Text as the search index holds it: every word and number in order, without case, accents and punctuation.

Papers, queries and the sentences that are shown all pass through here, so they agree on what a word is.
"""

import re
import string
import unicodedata
import zlib
from functools import cache

from kg.loader.text.stop_words import acronym_stop_words

_ASCII = bytes(range(128))
_SMALL_LETTERS = string.ascii_lowercase.encode()
_PUNCTUATION = bytes(code for code in _ASCII if not chr(code).isalnum() and chr(code) != "\n")
_TO_SPACES, _WITH_SIGNS = (
    bytes.maketrans(signs, b" " * len(signs)) for signs in (_PUNCTUATION, _PUNCTUATION.translate(None, b"-+#*"))
)
_TO_WORDS = _TO_SPACES.lower()
_FEW_CHARACTERS = 40

# A mark has the sign, a digit or up to two letters before it, and after a hyphen the next word. Each pattern
# starts with its sign, which makes the search quick. A space follows the hyphen of a word broken over lines.
_LETTER = r"[^\s+#*-]"
_MARKS = {
    sign: re.compile(rf"\{sign}(?:(?<=(\d.))|(?<=({_LETTER}{{2}}.))|(?<=({_LETTER}.))){rest}")
    for sign, rest in {"-": rf"\s?(?=({_LETTER}+))", "+": r"(\+?)", "#": "", "*": ""}.items()
}

# Accents, and the vowel signs of Hebrew and Arabic, which are mostly left out.
_ACCENT = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670\u0640\ufe00-\ufe0f]")
_ALIKE = str.maketrans(dict(zip("łıøđðیىکة", "liodd" + "ييكه", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"})
_HYPHENS = "‐‑–\u200c\u200d־"  # Persian and Indian scripts have invisible ones
_UNSPACED = ("CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN")


@cache
def is_unspaced(character: str) -> bool:
    """Whether its script joins words without spaces, so that each character counts as a word."""
    return unicodedata.name(character, "").removeprefix("HALFWIDTH ").startswith(_UNSPACED)


@cache
def _plain(character: str) -> str:
    if character in _HYPHENS:
        return "-"
    if unicodedata.category(character)[0] not in "LMN" or character in "ˆˇʼ":
        return {"⁺": "+", "♯": "#", "∗": "*"}.get(character, " ")
    if is_unspaced(character):
        return f" {' '.join(unicodedata.normalize('NFKC', character))} "
    letters = _ACCENT.sub("", unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold()))
    letters = "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in letters.translate(_ALIKE))
    # A raised digit is mostly a footnote's, and no part of the word before it.
    return f" {letters}" if unicodedata.decomposition(character).startswith("<super> 003") else letters


def _plainly(text: str) -> bytes:
    """With plain letters for all but ASCII. Few characters are such, so one pass over bytes finds them."""
    unusual = () if text.isascii() else set(text.encode(errors="replace").translate(None, _ASCII).decode())
    changes = {each: plain for each in sorted(unusual) if (plain := _plain(each)) != each}
    if len(changes) > _FEW_CHARACTERS:
        return text.translate(str.maketrans(changes)).encode(errors="replace")
    for old, new in changes.items():
        text = text.replace(old, new)
    return text.encode(errors="replace")


def searchable(text: str) -> str:
    """`IL-6, naïve` gives `il 6  naive`. Line breaks stay, and each character is changed on its own."""
    return _plainly(text).translate(_TO_WORDS).decode()


def searchable_with_marks(text: str) -> tuple[str, set[str]]:
    """Also the marks, which keep what that loses: `on-line` has a hyphen, `c++` is no `c`, and `WHO` is no `who`."""
    plain = _plainly(text)
    signed = plain.translate(_WITH_SIGNS).decode()
    marks = {
        "".join(mark).lower() for sign, marks in _MARKS.items() if sign in signed for mark in marks.findall(signed)
    }
    capitals = acronym_stop_words().intersection(plain.translate(_TO_SPACES, _SMALL_LETTERS).decode().split())
    marks.update(word for word in capitals if re.search(rf"{word}(?<!\w{word})s?\b", signed))
    return plain.translate(_TO_WORDS).decode(), marks


def hyphen_mark(left: str, right: str) -> str:
    return f"{left[-1] if left[-1].isdecimal() else left[-2:]}-{right}"


def title_mark(title: str) -> str:
    """Stands for this exact title, so that it is not read as a query when it is pasted."""
    return f"={zlib.crc32(' '.join(title.split()).rstrip('.').encode(errors='replace'))}"
