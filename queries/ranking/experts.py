"""Who works on this? Authors ranked by their papers nearest to it, without those who have a conflict."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from kg.loader.arrays import Floats, Integers, Sparse, best_columns, row_numbers
from kg.loader.models.similarity.index import NOISE, Evidence
from kg.loader.records import Name
from kg.loader.text.folding import fold
from kg.queries.answers import Expert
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


def _might_be(given: str, other: str) -> bool:
    """Whether two given names fit one person. When in doubt, a conflict of interest is assumed."""
    first, second = (next(iter(fold(name).split()), "") for name in (given, other))
    return first.startswith(second) or second.startswith(first)


def _submissions(
    snapshot: Snapshot, asked: Subjects, people: list[Name], authors: Sparse
) -> Iterator[tuple[list[str], Evidence, list[list[int]]]]:
    """Ids, evidence and own authors: of the library's papers, then of the drafts."""
    ranker = snapshot.ranker
    if asked.papers:
        rows = ranker.rows(asked.papers)
        yield asked.papers, ranker.evidence.take(rows), [authors[[row]].indices.tolist() for row in rows]
    if asked.drafts:
        from kg.queries.ranking.drafts import analyse

        namesakes = defaultdict(list)
        for at, person in enumerate(people if any(draft.authors for draft in asked.drafts) else ()):
            namesakes[fold(person.family)].append(at)
        own = [
            [
                at
                for name in draft.authors
                for at in namesakes[fold(name.family)]
                if _might_be(name.given, people[at].given)
            ]
            for draft in asked.drafts
        ]
        yield [draft.id or "text" for draft in asked.drafts], analyse(snapshot, asked.drafts).evidence, own


def _nearness(snapshot: Snapshot, evidence: Evidence) -> Iterator[Floats]:
    for part in evidence.in_parts():
        yield from snapshot.ranker.scores(part)["combined"]


def experts(snapshot: Snapshot, asked: Subjects, k: int, keep_conflicts: bool) -> list[Expert]:
    ranker = snapshot.ranker
    listed, authors = ranker.files.read_list("people"), ranker.files.read("authors")
    people, papers_by_author = [Name(*name) for _, *name in listed], authors.T.tocsr()
    found: list[Expert] = []
    for ids, evidence, own_authors in _submissions(snapshot, asked, people, authors):
        for paper, nearness, own in zip(ids, _nearness(snapshot, evidence), own_authors, strict=True):
            scores, closest = expertise(nearness, papers_by_author)
            if own and not keep_conflicts:
                scores[authors[papers_by_author[own].indices].indices] = 0
            found += [
                Expert(
                    paper=paper,
                    rank=rank,
                    author=str(people[person]),
                    author_id=listed[person][0],
                    score=round(float(scores[person]), 5),
                    closest=ranker.ids[closest[person]],
                )
                for rank, person in enumerate(best_columns(scores[None], k)[0], 1)
                if scores[person] > NOISE / 100
            ]
    titles = {row["id"]: row["title"] for row in snapshot.in_order("cards", sorted({row["closest"] for row in found}))}
    return [row | {"closest": titles[row["closest"]]} for row in found]
