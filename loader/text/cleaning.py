"""Repairs the characters that extraction and export leave in text."""

import re
import unicodedata
from functools import cache

_ORDINARY = bytes(range(32, 127)).replace(b"`", b"") + b"\n\t"
_TERMINAL_ESCAPE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\))")
_LINE_BREAKS = "\r\v\f\x85\u2028\u2029"
# Soft hyphen, zero-width spaces, direction marks and overrides, and non-characters. Joiners carry meaning.
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffe\uffff]")
_COMBINING = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328"
_ACCENTS = dict(zip("`´ˆ˜¯˘˙¨˚˝ˇ¸˛", _COMBINING, strict=True))
_LETTER = r"[^\W\d_ˆˇ]"
# Each pattern starts with its accent, so that the search is for one literal character.
_ACCENTED = {
    accent: re.compile(
        rf"{accent}(?:(?<={_LETTER}{{2}}.)|(?<={_LETTER}.)(?={_LETTER}{{2}})|(?=[A-Za-z][a-z]{{2}}))({_LETTER})"
    )
    for accent in _ACCENTS
}


def clean(text: str) -> str:
    """`text` in NFC, with plain letters for ligatures and loose accents, and without invisible characters.

    Newlines and tabs stay. Other line breaks become newlines, and other spaces plain ones.
    """
    # Few characters are unusual, so one pass over bytes finds them, and only those are looked at.
    residue = text.encode("utf-8", "surrogatepass").translate(None, _ORDINARY)
    if not residue:
        return text
    unusual = set(residue.decode("utf-8", "surrogatepass"))
    if "\x1b" in unusual:
        text = _TERMINAL_ESCAPE.sub("", text)
    if "\r" in unusual:
        text = text.replace("\r\n", "\n")
    for character in filter(_is_replaced, unusual):
        text = text.replace(character, _replacement(character))
    for accent in sorted(unusual.intersection(_ACCENTS)):
        text = _ACCENTED[accent].sub(_accented, text)
    if "¸" in unusual:
        text = text.replace("c¸", "ç").replace("C¸", "Ç")
    if any(map(_may_compose, unusual)):
        text = " ".join([word if word.isascii() else unicodedata.normalize("NFC", word) for word in text.split(" ")])
    return text


@cache
def _is_replaced(character: str) -> bool:
    return _replacement(character) != character


@cache
def _replacement(character: str) -> str:
    category = unicodedata.category(character)
    if character in _LINE_BREAKS:
        return "\n"
    if category in ("Cc", "Cs") or _INVISIBLE.match(character):
        return ""
    if category == "Zs":
        return " "
    return unicodedata.normalize("NFKC" if "ﬀ" <= character <= "ﬆ" else "NFC", character)


@cache
def _may_compose(character: str) -> bool:
    """Whether NFC can join the character to the one before it: marks, and the parts of Korean syllables."""
    return unicodedata.category(_replacement(character)[-1:] or " ")[0] == "M" or "\u1160" <= character <= "\u11ff"


def _accented(match: re.Match[str]) -> str:
    accent, letter = match[0][0], match[1]
    before = match.string[max(match.start() - 1, 0) : match.start()]
    after = match.string[match.end() : match.end() + 1]
    if accent in "´`":  # also typed for apostrophes and quotes: it´s, O´Neil, `about'
        opens_quote = accent == "`" and not before.isalpha()
        ends_word = letter == "s" and not after.isalpha()
        starts_name = before.isalpha() and letter.isupper() and after.islower()
        if opens_quote or ends_word or starts_name:
            return match[0]
    if accent == "¸" and before in ("c", "C"):
        return match[0]
    composed = unicodedata.normalize("NFC", letter.replace("ı", "i") + _ACCENTS[accent])
    return composed if len(composed) == 1 and composed < "\u0250" else match[0]
