"""The other forms of a word, in any language: what `kg search` finds beside the word as typed.

A query does not say its language, so the rules go by script. They are for words as `searchable` gives them.
"""

import re
import unicodedata
from typing import NamedTuple

_CYRILLIC_VOWEL = "[аеиоуыэюяієь]"
_KOREAN_PARTICLES = "은|는|이|가|을|를|의|에|에서|에게|와|과|도|만|로|으로|부터|까지|들"
# By the script's name in Unicode: what may stand before a stem, and what after it.
_AFFIXES = {
    "CYRILLIC": ([""], rf"(?:{_CYRILLIC_VOWEL}{{1,3}}(?:[вмхг]{_CYRILLIC_VOWEL}?)?|ата|ите|ът)?"),
    "GREEK": ([""], "(?:[αεηιουω]{1,3}[σν]?(?:τ[αοω][σν]?)?)?"),
    "ARABIC": (
        ["", *"وبل", *(first + article for first in ("", *"وف") for article in ("ال", "بال", "كال", "لل"))],
        "(?:ات|ان|ون|ين|ها|هاي|هم|يه|[هيا])?",
    ),
    "HEBREW": ([first + second for first in ("", *"וש") for second in ("", *"בלמהכ")], "(?:ים|ות|יות|[התי])?"),
}
_SHORTEST_STEM, _LONGEST_ENDING = 3, 5
_ENGLISH = frozenset(("the", "of", "and", "with", "from", "that", "this", "which"))
_FOREIGN = re.compile(r"(?i)\b(?:der|die|das|und|im|les|des|du|la|el|los|del|di|het|een|och|na|ve|ja)\b|[à-öø-ɏ]")


class Forms(NamedTuple):
    """The words that are one of `starts`, followed by what the pattern `ending` matches."""

    starts: list[str]
    ending: str


def forms(word: str) -> Forms:
    """The word with other endings or particles."""
    script = unicodedata.name(word[0], "").partition(" ")[0]
    if script in _AFFIXES:
        before, after = _AFFIXES[script]
        return Forms([particle + stem for stem in _stems(word, before, after) for particle in before], after)
    # Elsewhere endings are too many to list, so the last letters may differ, and a few more may follow.
    stem = word[: max(_SHORTEST_STEM + 1, len(word) - 3, 2 * len(word) // 3)]
    ending = rf"\D{{0,{len(word) - len(stem) + _LONGEST_ENDING}}}"
    # In Indian scripts a vowel is a sign on its consonant, and changes with the ending.
    if len(stem) > 1 and unicodedata.category(stem[-1])[0] == "M":
        return Forms([stem[:-1]], rf"\W{ending}")
    return Forms([stem], ending)


def without_particles(word: str) -> str:
    """A Korean word without the particles that it takes in a sentence."""
    return re.sub(rf"(?<=..)(?:{_KOREAN_PARTICLES}){{1,3}}$", "", word)


def is_foreign(text: str) -> bool:
    """Whether a text in Latin letters is clearly not English."""
    words = text.lower().split()
    english = sum(map(_ENGLISH.__contains__, words))
    return 30 * english < len(words) and (len(words) > 25 or bool(_FOREIGN.search(text)))


def _stems(word: str, before: list[str], after: str) -> list[str]:
    """Every way to take affixes off the word, since what looks like one may belong to the stem."""
    starts = [len(particle) for particle in before if word.startswith(particle)]
    ends = [at for at in range(len(word) + 1) if re.fullmatch(after, word[at:])]
    return [word[start:end] for start in starts for end in ends if end - start >= _SHORTEST_STEM] or [word]
