"""Tells apart the authors who share a family name and a first initial."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kg.loader.links.authors.spellings import Given, are_compatible

_ENOUGH_EVIDENCE = 2
_MOST_RIVALS = 40  # among more namesakes, a name that fits only one does so by chance
_MOST_NAMESAKES_OF_A_COAUTHOR = 20


class Mention(NamedTuple):
    """One name on one paper."""

    paper: int
    position: int
    given: Given


@dataclass(slots=True, eq=False)
class _Author:
    mentions: list[Mention]
    spellings: set[Given]
    papers: set[int] = field(init=False)
    absorbed_by: "_Author | None" = None

    def __post_init__(self) -> None:
        self.papers = {mention.paper for mention in self.mentions}

    def current(self) -> "_Author":
        author = self
        while author.absorbed_by:
            author = author.absorbed_by
        return author

    def can_be(self, other: "_Author") -> bool:
        return self.papers.isdisjoint(other.papers) and all(
            are_compatible(mine, theirs) for mine in self.spellings for theirs in other.spellings
        )

    def absorb(self, other: "_Author") -> None:
        self.mentions += other.mentions
        self.spellings |= other.spellings
        self.papers |= other.papers
        other.absorbed_by = self


def tell_apart(
    mentions: Sequence[Mention], coauthors: Mapping[int, dict[int, int]], is_common: bool
) -> list[list[Mention]]:
    """Group mentions by person. `coauthors` gives, per paper, its other names and how telling each is."""
    authors = _by_spelling(mentions)
    _join_on_coauthors(authors, coauthors)
    authors = [author for author in authors if not author.absorbed_by]
    if is_common or len({author.mentions[0].given for author in authors}) > _MOST_RIVALS:
        _join_middle_initials(authors)
    else:
        _join_without_rival(authors)
    return [author.mentions for author in authors if not author.absorbed_by]


def _by_spelling(mentions: Sequence[Mention]) -> list[_Author]:
    """The first guess, fullest name first: a spelt-out name is one person, and each use of initials another."""
    repeats: Counter[tuple[int, object]] = Counter()
    grouped: defaultdict[object, list[Mention]] = defaultdict(list)
    for mention in mentions:
        if mention.given.is_spelt_out:
            spelling = "".join(mention.given.words), mention.given.suffix
            repeats[mention.paper, spelling] += 1
            grouped[spelling, repeats[mention.paper, spelling]].append(mention)
        else:
            grouped[mention].append(mention)
    authors = [_Author(group, {mention.given for mention in group}) for group in grouped.values()]
    return sorted(authors, key=lambda author: author.mentions[0].given.fullness, reverse=True)


def _join_on_coauthors(authors: list[_Author], coauthors: Mapping[int, dict[int, int]]) -> None:
    colleagues: defaultdict[int, list[_Author]] = defaultdict(list)
    for author in authors:
        circle = {name: weight for mention in author.mentions for name, weight in coauthors[mention.paper].items()}
        evidence: defaultdict[_Author, int] = defaultdict(int)
        for name, weight in circle.items():
            known = colleagues[name] = list(dict.fromkeys(other.current() for other in colleagues[name]))
            for other in known:
                evidence[other] += weight
            if len(known) < _MOST_NAMESAKES_OF_A_COAUTHOR:
                known.append(author)
        likely = [other for other, weight in evidence.items() if weight >= _ENOUGH_EVIDENCE and other.can_be(author)]
        likely.sort(key=evidence.__getitem__, reverse=True)
        if not likely or any(evidence[o] == evidence[likely[0]] and not o.can_be(likely[0]) for o in likely[1:]):
            continue
        likely[0].absorb(author)
        for other in likely[1:]:
            if likely[0].can_be(other):
                likely[0].absorb(other)


def _join_without_rival(authors: list[_Author]) -> None:
    """Join `J. Doe` to `John Doe` if no other Doe fits. Failing that, equal spellings stay together."""
    settled: list[_Author] = []
    by_spelling: dict[Given, _Author] = {}
    for author in authors:
        given = author.mentions[0].given
        if (twin := by_spelling.get(given)) and twin.can_be(author):
            twin.absorb(author)
            continue
        rivals = settled if len(settled) <= _MOST_RIVALS else []
        fitting = [other for other in rivals if are_compatible(other.mentions[0].given, given)]
        if len(fitting) == 1 and fitting[0].can_be(author) and not _is_nickname(given, fitting[0]):
            fitting[0].absorb(author)
            by_spelling[given] = fitting[0]
        else:
            settled.append(author)
            by_spelling.setdefault(given, author)


def _is_nickname(given: Given, author: _Author) -> bool:
    """`Chris` may be `Christopher` or `Christine`, so that takes a co-author."""
    return len(given.words[0]) > 1 and all(other.words[0] != given.words[0] for other in author.spellings)


def _join_middle_initials(authors: list[_Author]) -> None:
    """With a common family name, only `Daniel Lee` and `Daniel D. Lee` join without a co-author."""
    by_first_name: defaultdict[str, list[_Author]] = defaultdict(list)
    for author in authors:
        first, *middle = author.mentions[0].given.words
        if len(first) > 1 and all(len(word) == 1 for word in middle):
            by_first_name[first].append(author)
    for namesakes in by_first_name.values():
        if len(namesakes) > 1:
            _join_without_rival(namesakes)
