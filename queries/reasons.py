"""Why two papers are alike: the phrases, people and references that they share, and whether that is little."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from kg.loader.models.settings import NEIGHBOURS
from kg.queries.answers import Reasons
from kg.queries.lookup import Id, paper_id
from kg.queries.selection import open_overview
from kg.queries.snapshot import Snapshot

WEAK = "weak match: "
_PHRASES = 5
_LEAST_IN_TOPIC = {"lda": 0.1, "lsi": 0.1}
_MOST_KEPT = 6_000  # papers


class Nearest(NamedTuple):
    """What a paper's stored edges tell of its matches."""

    strong: set[str]
    is_complete: bool  # false if there may be more strong matches than edges


@dataclass
class Traits:
    """The top words, authors and cited works of a paper or draft, or of several together."""

    ids: set[str] = field(default_factory=set)
    phrases: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    links: dict[tuple[str, str], str] = field(default_factory=dict)  # (author, paper or work; its id) -> name
    nearest: Nearest | None = None  # read when first needed
    topics: dict[tuple[str, str], float] | None = None  # likewise: weights by model and name

    def add(self, other: "Traits") -> None:
        self.ids |= other.ids
        self.links |= other.links
        for phrase, weight in other.phrases.items():
            self.phrases[phrase] += weight


def traits_of(snapshot: Snapshot, papers: Iterable[str]) -> dict[str, Traits]:
    """By id. The snapshot keeps them, since a site explains each paper about thirty times."""
    known, wanted = snapshot.known_traits, set(papers)
    unknown = [paper for paper in wanted if paper not in known]
    if open_overview(snapshot):  # then NumPy and Polars are imported already
        known.update(zip(unknown, map(snapshot.stored_traits.of, unknown), strict=True))
    elif unknown:
        known.update(_traits_in_graph(snapshot, unknown))
    if len(known) > _MOST_KEPT:
        snapshot.known_traits = {}
    return {paper: known[paper] for paper in wanted}


def _traits_in_graph(snapshot: Snapshot, papers: list[str]) -> dict[str, Traits]:
    new = {paper: Traits({paper}) for paper in papers}
    for row in snapshot.ask("traits", papers=papers):
        if row["kind"] == "phrase":
            new[row["paper"]].phrases[row["key"]] = row["weight"]
        else:
            new[row["paper"]].links[row["kind"], row["key"]] = row["name"]
    return new


def strong_weights(snapshot: Snapshot) -> dict[str, float]:
    """By model, the weight that unrelated texts seldom reach. A match that reaches none of them is weak."""
    # The more papers there are, the nearer the nearest comes by chance.
    tenfolds = math.log10(max(1, snapshot.build.manifest()["counts"]["papers"] / 1000))
    weights = {"combined": 0.1 + 0.01 * tenfolds, "embedding": 0.5}
    return {model: weight for model, weight in weights.items() if model in snapshot.models}


def _read_nearest(snapshot: Snapshot, traits: dict[str, Traits]) -> None:
    if unread := [paper for paper, own in traits.items() if own.nearest is None]:
        least, edges = strong_weights(snapshot), snapshot.grouped("paper", "neighbours", papers=unread)
        for paper in unread:
            strong = [edge for edge in edges[paper] if edge["weight"] >= least.get(edge["model"], math.inf)]
            is_complete = all(edge["rank"] < NEIGHBOURS for edge in strong)
            traits[paper].nearest = Nearest({edge["id"] for edge in strong}, is_complete)


def reasons_for(snapshot: Snapshot, pairs: Sequence[tuple[str, str]]) -> list[Reasons]:
    traits = traits_of(snapshot, chain.from_iterable(pairs))
    for paper in (paper for paper, own in traits.items() if not (own.phrases or own.links)):
        paper_id(snapshot, Id(paper))  # raises unless it is a paper without words
    _read_nearest(snapshot, {paper: traits[paper] for paper, _ in pairs})
    return [reasons(traits[paper], traits[other], _is_near(traits[paper], traits[other])) for paper, other in pairs]


def with_shared_topics(
    snapshot: Snapshot, model: str, pairs: Sequence[tuple[str, str]], whys: list[Reasons]
) -> list[Reasons]:
    """Under LDA and LSI two papers may share no word, so the topic that adds most to their weight is named too."""
    if model not in _LEAST_IN_TOPIC:
        return whys
    traits = traits_of(snapshot, chain.from_iterable(pairs))
    if unread := [paper for paper, own in traits.items() if own.topics is None]:
        rows = snapshot.grouped("paper", "paper_topics", papers=unread)
        for paper in unread:
            # The first LSI dimension is what all papers share. A dimension's name tells nothing of its negative side.
            strong = (row for row in rows[paper] if row["weight"] >= _LEAST_IN_TOPIC[row["model"]])
            traits[paper].topics = {(r["model"], r["name"]): r["weight"] for r in strong if r["id"] != "lsi-1"}

    def worded(pair: tuple[str, str], why: Reasons) -> Reasons:
        one, other = (traits[paper].topics or {} for paper in pair)
        if not (shared := [topic for topic in one if topic[0] == model and topic in other]):
            return why
        _, name = max(shared, key=lambda topic: one[topic] * other[topic])
        return why | {"why": f"{why['why']}; both {'on the topic' if model == 'lda' else 'high on'} “{name}”"}

    return list(map(worded, pairs, whys))


def _is_near(asked: Traits, found: Traits) -> bool:
    """By the stored edges, and beyond them by whether the two share more than one top word."""
    strong, is_complete = asked.nearest or Nearest(set(), is_complete=False)
    return bool(found.ids & (strong | asked.ids)) or (not is_complete and len(_shared_phrases(asked, found)) > 1)


def distinct_phrases(phrases: Iterable[str]) -> list[str]:
    """The first few phrases, without those that another contains: `support vector` ousts `vector`."""
    kept: list[str] = []
    for phrase in phrases:
        words = _stems(phrase)
        inside = [other for other in kept if _stems(other) < words]
        if inside:
            kept = [phrase if other == inside[0] else other for other in kept if other not in inside[1:]]
        elif len(kept) < _PHRASES and not any(words <= _stems(other) for other in kept):
            kept.append(phrase)
    return kept


@lru_cache(100_000)
def _stems(phrase: str) -> frozenset[str]:
    return frozenset(word.rstrip("s") for word in phrase.lower().replace("-", " ").split())


def _shared_phrases(asked: Traits, found: Traits) -> list[str]:
    common = found.phrases.keys() & asked.phrases.keys()
    strengths = {each: found.phrases[each] * asked.phrases[each] for each in sorted(common)}
    return distinct_phrases(phrase for phrase, _ in Counter(strengths).most_common(3 * _PHRASES))


def reasons(asked: Traits, found: Traits, is_near: bool) -> Reasons:
    """A match is weak unless its weight makes it near, or one of the two cites the other."""
    phrases = _shared_phrases(asked, found)
    shared = [(kind, name) for (kind, key), name in found.links.items() if (kind, key) in asked.links]
    authors = [name for kind, name in shared if kind == "author"]
    references = [name for kind, name in shared if kind != "author"]
    cited = any(("paper", paper) in asked.links for paper in found.ids)
    citing = any(("paper", paper) in found.links for paper in asked.ids)
    parts = [
        ", ".join(phrases),
        authors and f"also by {', '.join(authors[:3])}{' and others' if len(authors) > 3 else ''}",
        references and f"both cite “{references[0]}”" + (f" and {len(references) - 1} more" if references[1:] else ""),
        cited and ("cited by it" if asked.ids else "already cited"),
        citing and "cites it",
    ]
    why = "; ".join(str(part) for part in parts if part)
    if not (is_near or cited or citing):
        why = WEAK + (why or "no top word is shared")
    return {
        "why": why or "related vocabulary, though no top word is shared",
        "phrases": phrases,
        "shared_authors": authors,
        "shared_references": references,
        "cited": cited,
        "citing": citing,
    }
