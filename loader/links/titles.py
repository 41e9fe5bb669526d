"""How alike two titles are, where one changed word can mean another paper."""

import re
from enum import IntEnum

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel, Prefix

from kg.loader.text.folding import fold, word_set

# What databases append to a title: its language, its original, the kind of item, a later erratum.
_APPENDED = re.compile(
    r"(?<=\S)(?<!\[)[\s.]*(?:\[(?:published )?(?:erratum appears|comment in|retract\w+ in).*|<original>.*"
    r"|(?:\[[^\[\]]{4,}\][\s.]*)+$|\((?:special topic|extended abstract|structured abstract|review\)).*)"
    r"|(?<=\]) (?-i:[A-Z]{2}):.*",
    re.IGNORECASE,
)
_NOTICE = re.compile(
    r"\b(?:errat(?:um|a)|corrigend(?:um|a)|addendum|retraction|rejoinder|reply|comment(?:s|ary)?|supplement\w*"
    r"|appendix|reprint)\b|^(?:(?:authors? |publisher )?correction|re|response|discussion|letter|review of)\b"
    r"|\b(?:correction|response|(?<!includes )discussion|revisited)$|\bvol \d+ pg \w+ \d{4}$"
)
_GREEK = str.maketrans({"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "κ": "kappa", "μ": "mu"})
_NUMERALS = {
    word: str(number)
    for words in ("i ii iii iv v vi vii viii ix x", "one two three four five six seven eight nine ten")
    for number, word in enumerate(words.split(), 1)
}
_PART = re.compile(r"\b(?:part|vol|volume|chapter|paper|study|lecture) (\w)\b")
_DIGITS = re.compile(r"\d+")
_FILLERS = frozenset({"a", "an", "and", "the", "of", "s"})
# A title made of only these heads many unrelated items.
_ROUTINE_WORDS = word_set(
    "a abstract abstracts acknowledgements acknowledgments afterword an and announcement announcements "
    "answer appendix article author authors back bibliography board book books brief chair chairs chapter "
    "chief column comment commentary comments conclusion conclusions contents contributors corner "
    "correction corrections correspondence corrigendum cover discussion editor editorial editors epilogue "
    "errata erratum foreword from front general guest highlights in index information introduction issue "
    "letter letters matter message news note notes obituary of overview page poster posters preface "
    "president proceedings program question readme received references rejoinder replies reply report "
    "respond response review reviewers reviews s section session special subject summary table the this "
    "title to untitled view views welcome"
)
_SHORTEST_STEM = 12


class Likeness(IntEnum):
    UNRELATED = 0
    SIMILAR = 1  # reworded, as in two translations
    EXTENDED = 2  # one lacks the other's subtitle, or is cut short
    MISSPELT = 3
    EQUAL = 4


def without_remarks(title: str) -> str:
    title = title[:500]
    return _APPENDED.sub("", title) if "[" in title or "(" in title or "<" in title else title


def plain_title(title: str) -> str:
    """The folded title without a database's remarks."""
    title = fold(without_remarks(title))
    return title if title.isascii() else title.translate(_GREEK)


def is_routine(title: str) -> bool:
    """Whether many unrelated items bear this plain title, as with "Editorial" or none at all."""
    return all(word in _ROUTINE_WORDS or word.isdigit() for word in title.split())


def are_siblings(one: str, other: str) -> bool:
    """Whether plain titles mark numbered parts, or a paper and a notice about it."""
    if bool(_NOTICE.search(one)) != bool(_NOTICE.search(other)):
        return True
    numbers, others = _numbers(one), _numbers(other)
    return bool(numbers - others and others - numbers)


def likeness(one: str, other: str) -> Likeness:
    """Compare two plain titles."""
    short, long = one.replace(" ", ""), other.replace(" ", "")
    if len(short) > len(long):
        short, long = long, short
    if short == long:
        return Likeness.EQUAL
    score = fuzz.ratio(short, long)
    if score >= 85 and _differ_in_spelling(one.split(), other.split()):
        return Likeness.MISSPELT
    if len(short) >= _SHORTEST_STEM and (long.startswith(short) or long.endswith(short)):
        return Likeness.EXTENDED
    is_similar = score >= 70 or (len(short) >= 2 * _SHORTEST_STEM and fuzz.token_set_ratio(one, other) >= 75)
    return Likeness.SIMILAR if is_similar else Likeness.UNRELATED


def are_numbered_alike(one: str, other: str) -> bool:
    return _numbers(one) == _numbers(other)


def _numbers(title: str) -> set[str]:
    spelt = (_NUMERALS[word] for word in title.split() if word in _NUMERALS)
    return {*spelt, *_DIGITS.findall(title), *(_NUMERALS.get(part, part) for part in _PART.findall(title))}


def _differ_in_spelling(one: list[str], other: list[str]) -> bool:
    one, other = ([_NUMERALS.get(w, w) for w in words if w not in _FILLERS] for words in (one, other))
    left, right = [word for word in one if word not in other], [word for word in other if word not in one]
    if not left and not right:
        return one == other  # "A on B" is not "B on A"
    if len(left) != len(right):
        left, right = ["".join(left)], ["".join(right)]
    return all(map(_is_variant, left, right))


def _is_variant(one: str, other: str) -> bool:
    """Whether two words are spellings of one. Opposites differ early: `typical`, `atypical`; `micro`, `macro`."""
    if min(len(one), len(other)) < 4 or _DIGITS.findall(one) != _DIGITS.findall(other):
        return False
    shared = Prefix.similarity(one, other)
    return Indel.distance(one, other) <= 2 and shared >= (4 if len(one) == len(other) else 1)
