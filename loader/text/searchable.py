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
_PUNCTUATION = bytes(code for code in _ASCII if not chr(code).isalnum() and chr(code) != "\n")
_UPPER, _LOWER, _DIGITS = (each.encode() for each in (string.ascii_uppercase, string.ascii_lowercase, string.digits))
_TO_WORDS = bytes.maketrans(_UPPER + _PUNCTUATION, _LOWER + b" " * len(_PUNCTUATION))
_TO_SHAPES = bytes.maketrans(
    _UPPER + _LOWER + _DIGITS + _PUNCTUATION + b"\n", b"A" * 26 + b"a" * 36 + b" " * (len(_PUNCTUATION) + 1)
)
_CAPITALS = re.compile(rb"AA(?<![^ ]AA)A?(?![^ ])")
_SIGNS = [re.compile(sign + rb"(?<=\w.)" + more) for sign, more in ((rb"\+", rb"\+?"), (b"#", b""), (rb"\*", b""))]
_HYPHEN, _WORD = re.compile(rb"-\s?"), re.compile(rb"\S*")  # a space follows where a line broke the word
_LONGEST_WORD, _FEW_CHARACTERS = 40, 40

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
    if not text.isascii():
        unusual = set(text.encode(errors="replace").translate(None, _ASCII).decode())
        changes = {each: plain for each in sorted(unusual) if (plain := _plain(each)) != each}
        if len(changes) > _FEW_CHARACTERS:
            text = text.translate(str.maketrans(changes))
        else:
            for old, new in changes.items():
                text = text.replace(old, new)
    return text.encode(errors="replace")


def searchable(text: str) -> str:
    """`IL-6, naïve` gives `il 6  naive`. Line breaks stay, and each character is changed on its own."""
    return _plainly(text).translate(_TO_WORDS).decode()


def searchable_with_marks(text: str) -> tuple[str, list[str]]:
    """Also the marks, which keep what that loses: `on-line` has a hyphen, `c++` is no `c`, and `WHO` is no `who`."""
    plain = _plainly(text)
    words = plain.translate(_TO_WORDS)
    # Each pattern starts with one literal character, which makes the search quick.
    marks = [
        left + b"-" + _WORD.match(words, hyphen.end())[0]  # type: ignore[index]
        for hyphen in _HYPHEN.finditer(plain)
        if (left := _word_before(words, hyphen.start()))
    ]
    marks += (_word_before(words, sign.start()) + sign[0] for signs in _SIGNS for sign in signs.finditer(plain))
    capitals = (plain[slice(*found.span())] for found in _CAPITALS.finditer(plain.translate(_TO_SHAPES)))
    acronyms = filter(acronym_stop_words().__contains__, map(bytes.decode, capitals))
    return words.decode(), [*b" ".join(marks).decode(errors="ignore").split(), *acronyms]


def _word_before(words: bytes, at: int) -> bytes:
    return words[max(0, at - _LONGEST_WORD) : at].rpartition(b" ")[2].rpartition(b"\n")[2]


def title_mark(title: str) -> str:
    """Tells a pasted title from a query, whatever quotes, colons and capitals it has."""
    return f"={zlib.crc32(' '.join(title.split()).rstrip('.').encode(errors='replace'))}"
