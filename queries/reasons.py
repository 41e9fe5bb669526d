"""Why two papers are alike: the phrases, people and references that they share."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from kg.queries.answers import Reasons
from kg.queries.snapshot import Snapshot

_PHRASES = 5


@dataclass
class Traits:
    """Of one paper or draft, or of several together."""

    ids: set[str] = field(default_factory=set)
    phrases: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    links: dict[tuple[str, str], str] = field(default_factory=dict)  # (author, paper or work; its id) -> name

    def add(self, other: "Traits") -> None:
        self.ids |= other.ids
        self.links |= other.links
        for phrase, weight in other.phrases.items():
            self.phrases[phrase] += weight


def traits_of(snapshot: Snapshot, papers: list[str]) -> dict[str, Traits]:
    traits = {paper: Traits({paper}) for paper in papers}
    for row in snapshot.ask("traits", papers=list(traits)) if papers else ():
        if row["kind"] == "phrase":
            traits[row["paper"]].phrases[row["key"]] = row["weight"]
        else:
            traits[row["paper"]].links[row["kind"], row["key"]] = row["name"]
    return traits


def _distinct(phrases: Iterable[str]) -> list[str]:
    """Without the words that a listed phrase already holds."""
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


def reasons(asked: Traits, found: Traits) -> Reasons:
    strengths = {
        phrase: weight * asked.phrases[phrase] for phrase, weight in found.phrases.items() if phrase in asked.phrases
    }
    phrases = _distinct(phrase for phrase, _ in Counter(strengths).most_common(3 * _PHRASES))
    shared = [(kind, name) for (kind, key), name in found.links.items() if (kind, key) in asked.links]
    authors = [name for kind, name in shared if kind == "author"]
    references = [name for kind, name in shared if kind != "author"]
    cited = any(("paper", paper) in asked.links for paper in found.ids)
    citing = any(("paper", paper) in found.links for paper in asked.ids)
    parts = [
        ", ".join(phrases),
        authors and f"also by {', '.join(authors[:3])}{' and others' * (len(authors) > 3)}",
        references and f"both cite “{references[0]}”" + f" and {len(references) - 1} more" * (len(references) > 1),
        cited and ("cited by it" if asked.ids else "already cited"),
        citing and "cites it",
    ]
    return {
        "why": "; ".join(str(part) for part in parts if part) or "related vocabulary, though no top word is shared",
        "phrases": phrases,
        "shared_authors": authors,
        "shared_references": references,
        "cited": cited,
        "citing": citing,
    }
