"""Each paper's nearest papers under every model, in blocks, so that no N by N matrix is ever held."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from kg.loader.arrays import Floats, Integers, Sparse, best_columns, dense_product, keeping
from kg.loader.models import settings
from kg.loader.models.similarity.index import NOISE, Evidence, similarities
from kg.loader.parallel import Spread

_BLOCK = 128
_COMMON_SHARE, _COMMON_TERMS = 0.06, 800


class Nearest(NamedTuple):
    """A row per paper, best first. Places without a neighbour have the weight 0."""

    papers: Integers
    weights: Floats


Neighbours = dict[str, Nearest]


class ExactIndex:
    """The library, laid out for products with many papers at once."""

    def __init__(self, library: Evidence) -> None:
        self.library = library
        holders = np.bincount(library.terms.indices, minlength=library.terms.shape[1])
        commonest = np.argsort(-holders, kind="stable")[:_COMMON_TERMS]
        self.common = commonest[holders[commonest] > _COMMON_SHARE * library.size]
        self.is_rare = np.ones(len(holders), bool)
        self.is_rare[self.common] = False
        self.postings = {part: getattr(library, part).T.tocsr() for part in ("terms", "handles", "links_in")}

    @cached_property
    def common_postings(self) -> Floats:
        return np.asarray(self.postings["terms"][self.common].toarray())

    def dot(self, rows: Sparse | Floats, part: str) -> Floats:
        if isinstance(rows, np.ndarray):
            return np.asarray(rows @ getattr(self.library, part).T)
        if part != "terms" or rows.nnz < 30 * rows.shape[0]:
            return dense_product(rows, self.postings[part])
        # Common terms make up most of a sparse product's work, and BLAS does that part far faster.
        scores = dense_product(keeping(rows, self.is_rare[rows.indices]), self.postings[part])
        scores += rows[:, self.common].toarray() @ self.common_postings
        return scores


def nearest_of(scores: Floats, papers: Integers | None = None) -> Nearest:
    """The best of each row of `scores`, whose columns stand for `papers`, or for the whole library."""
    best = best_columns(scores, settings.NEIGHBOURS)
    weights = np.take_along_axis(scores, best, axis=1)
    found = best if papers is None else np.take_along_axis(papers, best, axis=1)
    padding = ((0, 0), (0, settings.NEIGHBOURS - best.shape[1]))
    return Nearest(np.pad(found.astype(np.int32), padding), np.pad(weights * (weights > NOISE), padding))


def _scores(index: ExactIndex, rows: Integers) -> dict[str, Floats]:
    scores = similarities(index.library.take(rows), index.dot)
    for each in scores.values():
        each[np.arange(len(rows)), rows] = 0
    return scores


def _exact_block(index: ExactIndex, rows: Integers) -> Neighbours:
    return {model: nearest_of(scores) for model, scores in _scores(index, rows).items()}


def blocks(rows: Integers) -> list[Integers]:
    return [rows[start : start + _BLOCK] for start in range(0, len(rows), _BLOCK)]


def gathered(
    library: Evidence, found: Iterator[tuple[Integers, Neighbours]], into: Neighbours | None = None
) -> Neighbours:
    shape = (library.size, settings.NEIGHBOURS)
    into = into or {model: Nearest(np.zeros(shape, np.int32), np.zeros(shape, np.float32)) for model in library.models}
    for rows, block in found:
        for model, nearest in block.items():
            into[model].papers[rows], into[model].weights[rows] = nearest
    return into


def exact_neighbours(library: Evidence, spread: Spread, rows: Integers | None = None) -> Neighbours:
    """Of all papers, or only of `rows`."""
    parts = blocks(np.arange(library.size) if rows is None else rows)
    return gathered(library, zip(parts, spread(_exact_block, ExactIndex(library), parts), strict=True))


def _offering_block(
    shared: tuple[ExactIndex, dict[str, Floats]], rows: Integers
) -> dict[str, tuple[Nearest, Integers, Floats]]:
    """Per model: the rows' own neighbours, and the papers whose lists they may enter, with the scores."""
    index, floors = shared
    offers: dict[str, tuple[Nearest, Integers, Floats]] = {}
    for model, scores in _scores(index, rows).items():
        takers = np.flatnonzero(scores.max(axis=0) >= floors[model])
        offers[model] = nearest_of(scores), takers, scores[:, takers].T
    return offers


def updated_neighbours(library: Evidence, old: Neighbours, old_rows: Integers, spread: Spread) -> Neighbours:
    """Bring `old` up to date. `old_rows` has each paper's earlier row, or -1 if it is new or has changed."""
    kept = np.flatnonzero(old_rows >= 0)
    new_rows = np.full(len(old["tfidf"].papers), -1)
    new_rows[old_rows[kept]] = kept
    result, floors = gathered(library, iter(())), {}
    for model, (papers, weights) in old.items():
        papers, weights = new_rows[papers[old_rows[kept]]], weights[old_rows[kept]]
        result[model].papers[kept], result[model].weights[kept] = nearest_of(weights * (papers >= 0), papers.clip(0))
        floors[model] = np.full(library.size, np.inf, np.float32)
        floors[model][kept] = np.maximum(weights[:, -1] - 1e-6, NOISE)
    parts = blocks(np.flatnonzero(old_rows < 0))
    if not parts and len(kept) == len(new_rows):
        return result
    index = ExactIndex(library)
    for rows, offers in zip(parts, spread(_offering_block, (index, floors), parts), strict=True):
        for model, (own, takers, scores) in offers.items():
            papers, weights = result[model]
            papers[rows], weights[rows] = own
            offered = np.hstack([papers[takers], np.broadcast_to(rows, scores.shape)])
            papers[takers], weights[takers] = nearest_of(np.hstack([weights[takers], scores]), offered)
    # A full list that now ends lower than before has lost someone, and the next in line is unknown.
    is_short = [
        (result[model].weights[kept, -1] < floor[kept]) & (floor[kept] > NOISE) for model, floor in floors.items()
    ]
    parts = blocks(kept[np.any(is_short, axis=0)])
    return gathered(library, zip(parts, spread(_exact_block, index, parts), strict=True), into=result)
