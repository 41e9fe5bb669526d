"""Neighbours in libraries too large to compare every paper's terms with every other's.

A cheap score picks candidates, and the real ranking function then scores those, so every stored weight
is exact and only a few neighbours may be missed. The dense models are still compared with all papers.
"""

from functools import cache

import numpy as np
from scipy import sparse

from kg.loader.arrays import (
    Floats,
    Integers,
    Sparse,
    best_columns,
    dense_product,
    from_rows,
    keeping,
    row_numbers,
)
from kg.loader.models.similarity import index
from kg.loader.models.similarity.index import Evidence, similarities
from kg.loader.models.similarity.neighbours import Neighbours, blocks, gathered, nearest_of
from kg.loader.parallel import Spread

_POSTINGS_PER_PAPER = 0.6  # times the library's size
_LSI_STAND_IN = 0.08  # for the common terms that the cheap score leaves out
_BY_TEXT, _BY_ALL = 60, 25
_ROWS_AT_ONCE = 8


class _Index:
    def __init__(self, library: Evidence) -> None:
        self.library = library
        parts = [getattr(library, part).T.tocsr() for part in ("terms", "handles", "links_in")]
        self.holders = {"terms": np.diff(parts[0].indptr), "handles": np.diff(parts[1].indptr)}
        self.postings = sparse.vstack(parts, format="csr")

    def most_telling(self, rows: Sparse, part: str, effort: float) -> Sparse:
        """Each row's terms with the most weight for the least work, up to a budget of postings."""
        work, owners = self.holders[part][rows.indices], row_numbers(rows)
        worth = rows.data / np.sqrt(np.maximum(work, 1))
        order = np.argsort(owners - worth / (worth.max(initial=0) + 1e-3))
        spent = np.cumsum(work[order])
        spent -= np.concatenate([[0], spent])[rows.indptr[owners]]
        kept = np.zeros(rows.nnz, bool)
        kept[order[spent <= effort * _POSTINGS_PER_PAPER * self.library.size]] = True
        return keeping(rows, kept & (work > 0))


def _selected(library: Evidence, candidates: Integers) -> index.Dot:
    """Products of each row with its own candidates only."""
    count = candidates.shape[1]
    vector = np.zeros(max(library.terms.shape[1], library.links_in.shape[1]), np.float32)

    @cache
    def picked(part: str) -> Sparse:
        return getattr(library, part)[candidates.ravel()]

    def dot(rows: Sparse | Floats, part: str) -> Floats:
        if isinstance(rows, np.ndarray):
            return np.asarray((picked(part).reshape(*candidates.shape, -1) @ rows[:, :, None])[:, :, 0])
        theirs, scores = picked(part), np.empty(candidates.shape, np.float32)
        # One matrix slides over the candidates, since making one per row costs more than its product.
        window = from_rows(theirs.data, theirs.indices, theirs.indptr[: count + 1], len(vector))
        for row in range(len(scores)):
            cells = slice(rows.indptr[row], rows.indptr[row + 1])
            window.indptr = theirs.indptr[row * count : (row + 1) * count + 1].astype(np.int32, copy=False)
            vector[rows.indices[cells]] = rows.data[cells]
            scores[row] = window @ vector
            vector[rows.indices[cells]] = 0
        return scores

    return dot


def _block(index: _Index, rows: Integers) -> Neighbours:
    library, papers, own = index.library, index.library.take(rows), (np.arange(len(rows)), rows)
    found, scores = {}, np.empty((len(rows), library.size), np.float32)
    for model in reversed(library.models[2:]):  # ends with LSI, whose scores serve again below
        np.matmul(getattr(papers, model), getattr(library, model).T, out=scores)
        scores[own] = 0
        found[model] = nearest_of(scores)
    text_terms = index.most_telling(papers.terms, "terms", 1)
    more_terms = sparse.hstack(
        [
            index.most_telling(papers.handles, "terms", 0.1),
            index.most_telling(papers.terms, "handles", 0.1),
            papers.links_out,
        ],
        format="csr",
    )
    candidates = np.empty((len(rows), _BY_TEXT + _BY_ALL), np.int64)
    # A few rows at a time, so that their scores stay in the processor's cache.
    for part in (slice(start, start + _ROWS_AT_ONCE) for start in range(0, len(rows), _ROWS_AT_ONCE)):
        rough = dense_product(text_terms[part], index.postings)
        rough += _LSI_STAND_IN * scores[part]
        np.put_along_axis(rough, rows[part, None], -np.inf, axis=1)
        candidates[part, :_BY_TEXT] = best_columns(rough, _BY_TEXT)
        np.put_along_axis(rough, candidates[part, :_BY_TEXT], -np.inf, axis=1)
        rough += dense_product(more_terms[part], index.postings)
        candidates[part, _BY_TEXT:] = best_columns(rough, _BY_ALL)
    exact = similarities(papers, _selected(library, candidates))
    return found | {model: nearest_of(exact[model], candidates) for model in ("combined", "tfidf")}


def approximate_neighbours(library: Evidence, spread: Spread, rows: Integers | None = None) -> Neighbours:
    parts = blocks(np.arange(library.size) if rows is None else rows)
    return gathered(library, zip(parts, spread(_block, _Index(library), parts), strict=True))
