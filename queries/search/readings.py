"""The ways in which the library's papers write a word or phrase of a query."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, pairwise, product
from typing import NamedTuple

from kg.loader.library.builds.search_files import FOREIGN
from kg.loader.text import inflection
from kg.loader.text.searchable import hyphen_mark, is_unspaced, searchable, searchable_with_marks
from kg.loader.text.spellings import common_form, possible_spellings
from kg.loader.text.stop_words import acronym_stop_words
from kg.queries.search.index import SearchIndex
from kg.queries.search.lexer import TRUNCATION

_OTHER_FORM = 0.5  # what a use of `пчёлами` counts for `пчёлы`
_OTHER_HYPHENS = 0.25  # low, so that the paper with a phrase just as it is quoted comes first
_MOST_READINGS, _MOST_FORMS, _LONGEST_WORD = 24, 60, 40
_LETTER_AND_DIGIT = re.compile(r"(?<=\d)(?=[^\W\d])|(?<=[^\W\d])(?=\d)")


class Reading(NamedTuple):
    """Words of the index side by side, in a paper that has these marks. A word that ends in `*` is truncated."""

    words: tuple[str, ...]
    marks: tuple[str, ...] = ()
    closeness: float = 1.0

    def then(self, other: "Reading") -> "Reading":
        return Reading(self.words + other.words, self.marks + other.marks, min(self.closeness, other.closeness))


def words_of(text: str) -> tuple[str, ...]:
    *truncated, last = TRUNCATION.split(text)
    return tuple(f"{''.join(searchable(part).rstrip() + '* ' for part in truncated)}{searchable(last)}".split())


class Reader:
    """Looks words up in some fields of the index."""

    def __init__(self, index: SearchIndex, fields: tuple[str, ...]) -> None:
        self._index, self._fields = index, fields
        self._holders = cache(lambda word: sum(index.holders(field, word) for field in fields))

    def phrase(self, text: str) -> list[Reading]:
        """Word for word, though hyphens may come and go. The first reading is the one typed."""
        chunks = [self._hyphenations(words, _signs(chunk)) for chunk in text.split() if (words := words_of(chunk))]
        if _acronym(text):
            return self.word(text)
        typed = [chunk[0] for chunk in chunks]
        one_changed = ([*typed[:at], other, *typed[at + 1 :]] for at, own in enumerate(chunks) for other in own[1:])
        choices = [typed, *islice(one_changed, 4 * _MOST_READINGS), *islice(product(*chunks), _MOST_READINGS)]
        first, *others = dict.fromkeys(map(_joined, choices))
        return [first, *(other._replace(closeness=_OTHER_HYPHENS) for other in others)]

    def word(self, text: str) -> list[Reading]:
        """Also in the plural, and in other spellings and inflections."""
        text = inflection.without_particles(re.sub(r"(?<=\w\w)['’]s\b|^[dlDL]['’](?=\w\w)", "", text))
        if not (words := words_of(text)):
            return []
        marks = _signs(text) or _acronym(text)
        if marks or words[-1].endswith("*") or is_unspaced(words[-1][0]):
            return self._hyphenations(words, marks)
        readings = []
        for last in self._spellings(words[-1]):
            readings += self._hyphenations((*words[:-1], last), ())
        if len(words) > 1:
            readings += (Reading((each,)) for each in self._spellings("".join(words)) if _is_joinable(words))
        else:
            readings += (Reading((form,), (), _OTHER_FORM) for form in self._inflections(words[0]))
        known = {reading.words: reading for reading in reversed(readings) if all(map(self._holders, reading.words))}
        return list(dict.fromkeys([readings[0], *reversed(known.values())]))

    def _spellings(self, word: str) -> list[str]:
        """The word, its plural and its other spellings, if the library has them whole or with a hyphen."""
        form, (_, *guesses) = common_form(word), possible_spellings(word)
        near = {word + "s", word.removesuffix("s")}
        return [
            word,
            *(each for each in guesses if (each in near or self._holders(each)) and common_form(each) == form),
        ]

    def _hyphenations(self, words: tuple[str, ...], marks: tuple[str, ...]) -> list[Reading]:
        """As typed, then without hyphens, then with one more."""
        readings = [Reading(words, marks)]
        joined = "".join(words)
        if len(words) > 1 and _is_joinable(words) and not marks and (self._holders(joined) or joined.endswith("*")):
            readings.append(Reading((joined,)))
        for at, word in enumerate(words):
            before, after = Reading(words[:at], marks), Reading(words[at + 1 :])
            readings += (before.then(halves).then(after) for halves in self._halves(word))
        return readings

    def _halves(self, word: str) -> Iterator[Reading]:
        for at in range(1, len(word) if len(word) <= _LONGEST_WORD else 0):
            left, right = word[:at], word[at:]
            # PDFs give `CO 2` and PubMed `CO(2)`, but `p. 53` is a page.
            if _LETTER_AND_DIGIT.match(word, at) and left != "p":
                if self._holders(left) and self._holders(right):
                    yield Reading((left, right))
            elif not word[at - 1 : at + 1].isdigit() and self._index.holders("marks", mark := hyphen_mark(left, right)):
                yield Reading((left, right), (mark,))

    def _inflections(self, word: str) -> list[str]:
        """English has none but the plural, and `cart` must not find `carton`."""
        if len(word) > _LONGEST_WORD or any(map(str.isdigit, word)):
            return []
        among = None
        if word.isascii():
            among = self._index.marked(FOREIGN)
            if not self._index.holders("marks", FOREIGN) or self._is_english(word):
                return []
        starts, ending = inflection.forms(word)
        found = (
            term
            for start, field in product(starts, self._fields)
            for term in self._index.starting_with(field, start, among)
            if re.fullmatch(ending, term[len(start) :])
        )
        return sorted(set(found), key=lambda form: (-self._holders(form), form))[:_MOST_FORMS]

    def _is_english(self, word: str) -> bool:
        return 2 * sum(self._index.foreign_holders(field, word) for field in self._fields) < self._holders(word)


def _is_joinable(words: tuple[str, ...]) -> bool:
    """Whether they can be one word. `1.5` is not `15`."""
    return not any(one[-1] == "*" or (one[-1] + other[0]).isdigit() for one, other in pairwise(words))


def _signs(text: str) -> tuple[str, ...]:
    """The marks of a name such as `C++`, `CD4+` or `A*`."""
    if not re.search(r"[+#*⁺♯∗]\W*$", text) or TRUNCATION.search(text):
        return ()
    return tuple(mark for mark in sorted(searchable_with_marks(text)[1]) if mark[-1] in "+#*")


def _acronym(text: str) -> tuple[str, ...]:
    """The mark of a word such as `WHO`."""
    return tuple(acronym_stop_words().intersection([text.strip(".,;:?!")]))


def _joined(readings: Sequence[Reading]) -> Reading:
    words = tuple(word for reading in readings for word in reading.words)
    return Reading(words, tuple(mark for reading in readings for mark in reading.marks))
