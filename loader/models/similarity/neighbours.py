"""Each paper's nearest papers under every model, in blocks, so that no N by N matrix is ever held."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from kg.loader.arrays import Floats, Integers, Sparse, best_columns, chunks, from_rows
from kg.loader.models import settings
from kg.loader.models.similarity.index import NOISE, Index
from kg.loader.parallel import ParallelMap

_BLOCK = 128


class Nearest(NamedTuple):
    """A row per paper, best first. Places without a neighbour have the weight 0."""

    papers: Integers
    weights: Floats

    def as_matrix(self, count: int = settings.NEIGHBOURS) -> Sparse:
        """Papers by papers, with the weights from each to its `count` nearest."""
        papers, weights = self.papers[:, :count], self.weights[:, :count]
        matrix = from_rows(
            weights.flatten(), papers.flatten(), np.arange(len(papers) + 1) * papers.shape[1], len(papers)
        )
        matrix.eliminate_zeros()
        return matrix


Neighbours = dict[str, Nearest]  # by model


def nearest_of(scores: Floats, papers: Integers | None = None) -> Nearest:
    """The best of each row of `scores`, whose columns stand for `papers`, or for the whole library."""
    best = best_columns(scores, settings.NEIGHBOURS)
    weights = np.take_along_axis(scores, best, axis=1)
    found = best if papers is None else np.take_along_axis(papers, best, axis=1)
    padding = ((0, 0), (0, settings.NEIGHBOURS - best.shape[1]))
    return Nearest(np.pad(found.astype(np.int32), padding), np.pad(weights * (weights > NOISE), padding))


def without_own(scores: Floats, rows: Integers) -> Floats:
    """Zero the score of each of the papers `rows` against itself, in place."""
    scores[np.arange(len(rows)), rows] = 0
    return scores


def _no_neighbours(index: Index) -> Neighbours:
    shape = (index.papers.size, settings.NEIGHBOURS)
    return {model: Nearest(np.zeros(shape, np.int32), np.zeros(shape, np.float32)) for model in index.papers.models}


def search_in_blocks(
    search: Callable[[Index, Integers], Neighbours],
    index: Index,
    parallel_map: ParallelMap,
    rows: Integers | None,
    into: Neighbours | None = None,
) -> Neighbours:
    """Run `search` on `rows`, or on all papers, and enter what it finds in `into` or in empty lists."""
    blocks = chunks(np.arange(index.papers.size) if rows is None else rows, _BLOCK)
    into = into or _no_neighbours(index)
    for block, found in zip(blocks, parallel_map(search, index, blocks), strict=True):
        for model, nearest in found.items():
            into[model].papers[block], into[model].weights[block] = nearest
    return into


def _exact_block(index: Index, rows: Integers) -> Neighbours:
    scores = index.scores(index.papers.take(rows))
    return {model: nearest_of(without_own(each, rows)) for model, each in scores.items()}


def exact_neighbours(index: Index, parallel_map: ParallelMap, rows: Integers | None = None) -> Neighbours:
    """Of all papers, or only of `rows`."""
    return search_in_blocks(_exact_block, index, parallel_map, rows)


def _changed_block(
    shared: tuple[Index, dict[str, Floats]], rows: Integers
) -> dict[str, tuple[Nearest, Integers, Floats]]:
    """For new or changed papers, per model: their neighbours, the papers whose lists they may enter, and the scores."""
    index, lowest_kept = shared
    found: dict[str, tuple[Nearest, Integers, Floats]] = {}
    for model, scores in index.scores(index.papers.take(rows)).items():
        affected = np.flatnonzero(without_own(scores, rows).max(axis=0) >= lowest_kept[model])
        found[model] = nearest_of(scores), affected, scores[:, affected].T
    return found


def updated_neighbours(index: Index, old: Neighbours, old_rows: Integers, parallel_map: ParallelMap) -> Neighbours:
    """Bring `old` up to date. `old_rows` has each paper's earlier row, or -1 if it is new or has changed."""
    kept = np.flatnonzero(old_rows >= 0)
    new_rows = np.full(len(old["tfidf"].papers), -1)
    new_rows[old_rows[kept]] = kept
    result, lowest_kept = _no_neighbours(index), {}
    for model, (papers, weights) in old.items():
        papers, weights = new_rows[papers[old_rows[kept]]], weights[old_rows[kept]]
        result[model].papers[kept], result[model].weights[kept] = nearest_of(weights * (papers >= 0), papers.clip(0))
        lowest_kept[model] = np.full(len(old_rows), np.inf, np.float32)
        lowest_kept[model][kept] = np.maximum(weights[:, -1] - 1e-6, NOISE)
    blocks = chunks(np.flatnonzero(old_rows < 0), _BLOCK)
    if not blocks and len(kept) == len(new_rows):
        return result
    for rows, found in zip(blocks, parallel_map(_changed_block, (index, lowest_kept), blocks), strict=True):
        for model, (own, affected, scores) in found.items():
            papers, weights = result[model]
            papers[rows], weights[rows] = own
            candidates = np.hstack([papers[affected], np.broadcast_to(rows, scores.shape)])
            papers[affected], weights[affected] = nearest_of(np.hstack([weights[affected], scores]), candidates)
    # A full list that now ends lower than before has lost someone, and the next in line is unknown.
    is_short = [
        (result[model].weights[kept, -1] < lowest[kept]) & (lowest[kept] > NOISE)
        for model, lowest in lowest_kept.items()
    ]
    return search_in_blocks(_exact_block, index, parallel_map, kept[np.any(is_short, axis=0)], into=result)
