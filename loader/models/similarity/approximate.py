"""Neighbours in libraries too large to compare every paper's terms with every other's.

A cheap score picks candidates, and the real ranking function then scores those, so every stored weight
is exact and only a few neighbours may be missed. The dense models are still compared with all papers.
"""

import numpy as np

from kg.loader.arrays import Integers, Sparse, best_columns, dense_product, masked, row_numbers
from kg.loader.models.similarity.index import Index
from kg.loader.models.similarity.neighbours import Neighbours, nearest_of, search_in_blocks, without_own
from kg.loader.parallel import ParallelMap

_POSTINGS_PER_PAPER = 0.6  # times the library's size
_LSI_STAND_IN = 0.08  # for the common terms that the cheap score leaves out
_BY_TEXT, _BY_ALL = 60, 25
_ROWS_AT_ONCE = 8


def approximate_neighbours(index: Index, parallel_map: ParallelMap, rows: Integers | None = None) -> Neighbours:
    """Of all papers, or only of `rows`."""
    return search_in_blocks(_block, index, parallel_map, rows)


def _most_telling(rows: Sparse, postings: Sparse, effort: float) -> Sparse:
    """Each row's terms with the most weight for the least work, up to a budget of postings."""
    work, owners = postings.indptr[rows.indices + 1] - postings.indptr[rows.indices], row_numbers(rows)
    worth = rows.data / np.sqrt(np.maximum(work, 1))
    order = np.argsort(owners - worth / (worth.max(initial=0) + 1e-3))
    spent = np.cumsum(work[order])
    spent -= np.concatenate([[0], spent])[rows.indptr[owners]]
    kept = np.zeros(rows.nnz, bool)
    kept[order[spent <= effort * _POSTINGS_PER_PAPER * postings.shape[1]]] = True
    return masked(rows, kept & (work > 0))


def _block(index: Index, rows: Integers) -> Neighbours:
    library, postings, papers = index.papers, index.postings, index.papers.take(rows)
    found = {"lda": nearest_of(without_own(papers.lda @ library.lda.T, rows))}
    if "embedding" in library.models:
        found["embedding"] = nearest_of(without_own(papers.embedding @ library.embedding.T, rows))
    lsi = without_own(papers.lsi @ library.lsi.T, rows)
    found["lsi"] = nearest_of(lsi)
    terms, links = _most_telling(papers.terms, postings.terms, 1), index.link_scores(papers)
    signature = _most_telling(papers.signature, postings.terms, 0.1)
    mentions = _most_telling(papers.terms, postings.signature, 0.1)
    candidates = np.empty((len(rows), _BY_TEXT + _BY_ALL), np.int64)
    # A few rows at a time, so that their scores stay in the processor's cache.
    for part in (slice(start, start + _ROWS_AT_ONCE) for start in range(0, len(rows), _ROWS_AT_ONCE)):
        rough = dense_product(terms[part], postings.terms)
        rough += _LSI_STAND_IN * lsi[part]
        np.put_along_axis(rough, rows[part, None], -np.inf, axis=1)
        candidates[part, :_BY_TEXT] = best_columns(rough, _BY_TEXT)
        np.put_along_axis(rough, candidates[part, :_BY_TEXT], -np.inf, axis=1)
        rough += dense_product(signature[part], postings.terms)
        rough += dense_product(mentions[part], postings.signature)
        linked = links[part]
        rough[row_numbers(linked), linked.indices] += linked.data
        candidates[part, _BY_TEXT:] = best_columns(rough, _BY_ALL)
    exact = index.scores_among(papers, candidates)
    return found | {model: nearest_of(exact[model], candidates) for model in ("combined", "tfidf")}
