"""The sentence of a paper that shows best why it matches."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from kg.loader.text.searchable import searchable, searchable_with_marks
from kg.loader.text.spellings import ABBREVIATIONS
from kg.queries.search.fields import IDENTIFIERS, TEXT
from kg.queries.search.plan import Plan
from kg.queries.search.readings import Reading
from kg.queries.search.wanted import Wanted

# Only the hits' texts are cut, and without Polars, so this is simpler than `split_sentences`.
_SENTENCE_END = re.compile(
    r"""\.(?=["”’)]?;? ["“\[]?[^\W\da-z])(?<![ (.][A-Z]\.)(?<!\.[a-z]\.)"""
    + "".join(rf"(?<!\b{re.escape(word)})" for word in ABBREVIATIONS.split())
    + r"\S* "
)
_OTHER_ENDS = ("? ", "! ", *"。！？।؟")
_BROKEN_WORD = re.compile(r"(?<=[a-z]{2})- (?!(?:and|as|but|nor|or|to|versus|vs|oder|und)\b)(?=[a-z])")
_READABLE, _LONGEST, _CONTEXT = range(30, 450), 600, 200  # characters

Span = tuple[int, int]


class Passage(NamedTuple):
    sentence: str
    words: list[str]  # those of the sentence that match
    fit: float  # 1 if it holds every term, and 2 if it is the query word for word
    held: list[Wanted]  # the terms that the paper has anywhere


class _Field:
    """One field of a paper, with a line for each sentence."""

    def __init__(self, name: str, text: str) -> None:
        if name in ("abstract", "body"):
            text = _SENTENCE_END.sub(lambda end: end[0] + "\n", text)
            for end in _OTHER_ENDS:
                text = text.replace(end, end + "\n")
        self.name, self.lines, self._words = name, text.split("\n"), f" {searchable(text)} "
        self._starts = list(accumulate((len(line) + 1 for line in self._words.split("\n")), initial=0))
        self._marks = cache(lambda span: searchable_with_marks(self.text(span))[1])

    def text(self, span: Span) -> str:
        return " ".join(line.strip() for line in self.lines[span[0] : span[1] + 1])

    def holding(self, wanted: Wanted) -> dict[Span, float]:
        """The first and last line of each use, and its closeness."""
        spans: dict[Span, float] = {}
        for reading in wanted.readings if self.name in wanted.fields else ():
            for start, end in _uses(reading, self._words):
                span = bisect_right(self._starts, start) - 1, bisect_right(self._starts, end - 1) - 1
                if all(mark in self._marks(span) for mark in reading.marks):
                    spans[span] = max(spans.get(span, 0), reading.closeness)
        return spans


def best_passage(plan: Plan, texts: Mapping[str, str]) -> Passage:
    """`texts` has the paper's fields by name."""
    for wanted in plan.terms:
        if (name := wanted.fields[0]) in IDENTIFIERS and wanted.readings[0].words == (texts[name].lower(),):
            return Passage(f"{name}: {texts[name]}", [texts[name]], 2, plan.terms)
    in_text = [wanted for wanted in (*plan.terms, *plan.extras) if wanted.fields[0] in TEXT]
    worth = sum(wanted.worth for wanted in in_text if wanted.holders or wanted in plan.terms)
    shares: defaultdict[tuple[_Field, Span], float] = defaultdict(float)
    held = set()
    for field in (_Field(name, texts[name]) for name in TEXT):
        for wanted in in_text:
            for span, closeness in field.holding(wanted).items() if wanted.holders else ():
                shares[field, span] += closeness * wanted.worth / worth + (wanted in plan.extras[:1])
                held.add(wanted)
    if not shares:
        lines = [_shown(name, texts[name], [term]) for term in plan.terms for name in term.fields if name not in TEXT]
        return Passage(*max(lines, key=lambda line: bool(line[1]), default=(texts["title"], [])), 0, [])

    def merit(place: tuple[_Field, Span]) -> tuple[float, bool, bool, int]:
        """Among equals, a readable sentence says more than a heading, or than the title again."""
        field, span = place
        is_readable = field.name in ("abstract", "body") and len(field.text(span)) in _READABLE
        return round(shares[place], 6), is_readable, field.name != "body", -span[0]

    field, span = best = max(shares, key=merit)
    terms = [wanted for wanted in plan.terms if wanted in held]
    return Passage(*_shown(field.name, field.text(span), terms), shares[best], terms)


def _shown(field: str, sentence: str, terms: list[Wanted]) -> tuple[str, list[str]]:
    """The sentence, cut down if it is long, and its words that match."""
    pieces = list(map(_searchable_character, sentence))
    starts, words = list(accumulate(map(len, pieces), initial=1)), f" {''.join(pieces)} "
    uses = {
        (bisect_right(starts, start) - 1, bisect_right(starts, end - 1))
        for wanted in terms
        for reading in wanted.readings
        for start, end in _uses(reading, words)
    }
    if len(sentence) > _LONGEST:
        start, end = max(sorted(uses), key=lambda use: use[1] - use[0], default=(0, 0))
        start, end = max(0, start - _CONTEXT), end + _CONTEXT
        uses = {use for use in uses if start <= use[0] and use[1] <= end}
        shown = "…" * (start > 0) + sentence[start:end] + "…" * (end < len(sentence))
    else:
        shown = sentence
    matched = (_BROKEN_WORD.sub("", sentence[start:end]) for start, end in sorted(uses))
    label = "" if field in ("title", "abstract", "body") else f"{field}: "
    return label + _BROKEN_WORD.sub("", shown), list(dict.fromkeys(matched))


_searchable_character = cache(searchable)


def _uses(reading: Reading, words: str) -> Iterator[Span]:
    if all(word.removesuffix("*") in words for word in reading.words):
        yield from (use.span() for use in _pattern(reading.words).finditer(words))


@lru_cache(1000)
def _pattern(words: tuple[str, ...]) -> re.Pattern[str]:
    """It starts with plain letters, and only then looks for the space before them, which is far quicker."""
    stems = [re.escape(word.removesuffix("*")) for word in words]
    stems[0] += rf"(?<=\s{stems[0]})"
    endings = (r"\S*" if word.endswith("*") else "" for word in words)
    return re.compile(r"\s+".join(map(str.__add__, stems, endings)) + r"(?=\s)")
