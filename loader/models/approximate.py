"""Neighbours in libraries too large to compare every paper's terms with every other's.

A cheap score picks candidates, and the real ranking function then scores those, so every stored weight
is exact and only a few neighbours may be missed. The dense models are still compared with all papers.
"""

import numpy as np

from kg.loader.arrays import Floats, Integers, Sparse, best_columns, from_rows, keeping, row_numbers
from kg.loader.models import ranking
from kg.loader.models.neighbours import Neighbours, blocks, gathered, nearest_of
from kg.loader.models.ranking import Evidence, similarities
from kg.loader.parallel import Spread

_POSTINGS_PER_PAPER = 0.6  # times the library's size
_LSI_STAND_IN = 0.08  # for the common terms that the cheap score leaves out
_BY_TEXT, _BY_ALL = 60, 40


class _Index:
    def __init__(self, library: Evidence) -> None:
        self.library = library
        self.postings = {part: getattr(library, part).T.tocsr() for part in ("terms", "handles", "links_in")}

    def cheap_dot(self, rows: Sparse, part: str, effort: float) -> Sparse:
        """The product over each row's most telling terms: those with the most weight for the least work."""
        postings = self.postings[part]
        work = postings.indptr[rows.indices + 1] - postings.indptr[rows.indices]
        owners = row_numbers(rows)
        order = np.argsort(
            owners - rows.data / (1.001 * np.maximum(work, 1) ** 0.5 * rows.data.max(initial=1e-9)),
            kind="stable",
        )
        spent = np.cumsum(work[order])
        spent -= np.concatenate([[0], spent])[rows.indptr[owners]]
        kept = np.zeros(rows.nnz, bool)
        kept[order[spent <= effort * _POSTINGS_PER_PAPER * self.library.size]] = True
        return keeping(rows, kept) @ postings


def _add(scores: Floats, more: Sparse) -> None:
    # SciPy adds a sparse matrix into a dense one only through a copy, or by a slow fancy index.
    np.add.at(
        scores.reshape(-1), row_numbers(more).astype(np.int64) * scores.shape[1] + more.indices, more.data
    )


def _selected(library: Evidence, candidates: Integers) -> ranking.Dot:
    """Products of each row with its own candidates only."""
    count, gathered_rows = candidates.shape[1], dict[str, Sparse]()

    def dot(rows: Sparse | Floats, part: str) -> Floats:
        whole = getattr(library, part)
        if isinstance(rows, np.ndarray):
            return np.asarray((whole[candidates] @ rows[:, :, None])[:, :, 0])
        if part not in gathered_rows:
            picked = whole[candidates.ravel()]
            gathered_rows[part] = [  # type: ignore[assignment]
                from_rows(
                    picked.data[starts[0] : starts[-1]],
                    picked.indices[starts[0] : starts[-1]],
                    starts - starts[0],
                    whole.shape[1],
                )
                for starts in (
                    picked.indptr[first : first + count + 1] for first in range(0, candidates.size, count)
                )
            ]
        scores, vector = np.zeros(candidates.shape, np.float32), np.zeros(whole.shape[1], np.float32)
        for row, theirs in enumerate(gathered_rows[part]):
            cells = slice(rows.indptr[row], rows.indptr[row + 1])
            vector[rows.indices[cells]] = rows.data[cells]
            scores[row] = theirs @ vector
            vector[rows.indices[cells]] = 0
        return scores

    return dot


def _block(index: _Index, rows: Integers) -> Neighbours:
    library, papers, own = index.library, index.library.take(rows), (np.arange(len(rows)), rows)
    found = {}
    for model in reversed(library.models[2:]):  # ends with LSI, whose scores serve again below
        scores = getattr(papers, model) @ getattr(library, model).T
        scores[own] = 0
        found[model] = nearest_of(scores)
    scores *= _LSI_STAND_IN
    _add(scores, index.cheap_dot(papers.terms, "terms", 1))
    scores[own] = -np.inf
    by_text = best_columns(scores, _BY_TEXT)
    np.put_along_axis(scores, by_text, -np.inf, axis=1)
    _add(scores, papers.links_out @ index.postings["links_in"])
    _add(scores, index.cheap_dot(papers.handles, "terms", 0.15))
    _add(scores, index.cheap_dot(papers.terms, "handles", 0.15))
    candidates = np.hstack([by_text, best_columns(scores, _BY_ALL)])
    exact = similarities(papers, _selected(library, candidates))
    return found | {model: nearest_of(exact[model], candidates) for model in ("combined", "tfidf")}


def approximate_neighbours(library: Evidence, spread: Spread) -> Neighbours:
    parts = blocks(np.arange(library.size), library.size)
    return gathered(library, zip(parts, spread(_block, _Index(library), parts), strict=True))
