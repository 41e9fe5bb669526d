"""Which undecided paper is a review likeliest to include?"""

from kg.queries.answers import Hit
from kg.queries.ranking.similar import similar
from kg.queries.ranking.subjects import Subjects
from kg.queries.snapshot import Snapshot


def screen(
    snapshot: Snapshot, included: list[str], excluded: list[str], k: int, allowed: list[str] | None
) -> list[Hit]:
    undecided = set(snapshot.ranker.ids if allowed is None else allowed).difference(excluded)
    return similar(snapshot, Subjects(included, []), "combined", k, sorted(undecided))
