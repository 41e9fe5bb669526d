"""Who works on this? Authors ranked by their papers nearest to it, without those who have a conflict."""

from collections.abc import Iterator

import numpy as np

from kg.loader.arrays import Floats, Integers, Sparse, best_columns, columns_of, row_numbers
from kg.loader.models.similarity.index import NOISE
from kg.loader.text.folding import fold
from kg.queries.answers import Expert
from kg.queries.ranking.matches import Matches, each_match
from kg.queries.ranking.subjects import Subjects
from kg.queries.snapshot import Snapshot

# An author's nearest paper counts in full and each further one for less: depth helps, but sheer output does not.
_DECAY = 0.5


def expertise(nearness: Floats, papers_by_author: Sparse) -> tuple[Floats, Integers]:
    """Each author's score, and their nearest paper."""
    authors, starts = row_numbers(papers_by_author), papers_by_author.indptr
    values = nearness[papers_by_author.indices].clip(0)
    order = np.argsort(authors - values / (values.max(initial=0) + 1))
    places = np.arange(len(authors)) - starts[authors]
    scores = np.bincount(authors, values[order] * _DECAY**places, minlength=len(starts) - 1) * (1 - _DECAY)
    return scores, papers_by_author.indices[order[starts[:-1]]]


def _nearness(scores: dict[str, Floats]) -> Floats:
    """An expert knows the subject in whatever words, so meaning counts for far more here than among neighbours."""
    return (scores["tfidf"] + scores["embedding"]) / 2 if "embedding" in scores else scores["combined"]


def _might_be(given: str, other: str) -> bool:
    """Whether two given names fit one person. When in doubt, a conflict of interest is assumed."""
    first, second = (next(iter(fold(name).split()), "") for name in (given, other))
    return first.startswith(second) or second.startswith(first)


def _submissions(snapshot: Snapshot, asked: Subjects) -> Iterator[tuple[str, Matches, list[int]]]:
    """Each paper's and draft's name, its scores against the library, and the columns of its own authors."""
    ranker = snapshot.ranker
    papers = ranker.index.papers.take(ranker.rows(asked.papers))
    own = (columns_of(papers.authors, row) for row in range(papers.size))
    yield from zip(asked.papers, each_match(snapshot, papers), own, strict=True)
    if asked.drafts:
        from kg.queries.ranking.drafts import analyse

        scored = each_match(snapshot, analyse(snapshot, asked.drafts).evidence, are_drafts=True)
        for draft, matches in zip(asked.drafts, scored, strict=True):
            namesakes = ((name, *each) for name in draft.authors for each in ranker.namesakes(name).items())
            conflicts = [at for name, at, other in namesakes if _might_be(name.given, other.given)]
            yield draft.id or "text", matches, conflicts


def experts(
    snapshot: Snapshot, asked: Subjects, k: int, keep_conflicts: bool, allowed: list[str] | None
) -> list[Expert]:
    ranker = snapshot.ranker
    authors, papers_by_author = ranker.index.papers.authors, ranker.index.postings.authors
    found: list[Expert] = []
    counts = ranker.mask(allowed, [])
    for paper, matches, own in _submissions(snapshot, asked):
        scores, closest = expertise(_nearness(matches.scores) * counts, papers_by_author)
        if own and not keep_conflicts:
            scores[authors[papers_by_author[own].indices].indices] = 0
        found += [
            Expert(
                paper=paper,
                rank=rank,
                author=str(ranker.person(person)[1]),
                author_id=ranker.person(person)[0],
                score=round(float(scores[person]), 5),
                closest=ranker.ids[closest[person]],
                weak=not matches.is_near[closest[person]],
            )
            for rank, person in enumerate(best_columns(scores[None], k)[0], 1)
            if scores[person] > NOISE / 100
        ]
    titles = {row["id"]: row["title"] for row in snapshot.in_order("cards", sorted({row["closest"] for row in found}))}
    return [row | {"closest": titles[row["closest"]]} for row in found]
