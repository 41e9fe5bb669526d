"""Latent Dirichlet allocation."""

import warnings
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kg.loader.arrays import Floats, Integers, Sparse, unit_sparse_rows
from kg.loader.models import settings
from kg.loader.models.terms.tfidf import commonest_terms, damped

_ALPHA, _ETA = 0.1, 0.01
_NMF_STEPS, _VARIATIONAL_STEPS, _FOLD_IN_STEPS = 14, 3, 10
_RELEVANCE = 0.4
_PAPERS_AT_ONCE = 16


class Lda(NamedTuple):
    terms: Integers
    expected: Floats  # terms by topics: how often each topic is expected to have produced each term

    def likelihoods(self) -> Floats:
        smoothed = self.expected + np.float32(_ETA)
        return np.asarray(smoothed / smoothed.sum(axis=0))

    def relevance(self) -> Floats:
        """Terms by topics, as Sievert and Shirley rank them: between likelihood and lift. Each topic sums to 1."""
        overall = self.expected.sum(axis=1, keepdims=True) + np.float32(_ETA)
        relevance = self.likelihoods() / overall ** (1 - _RELEVANCE)
        return np.asarray(relevance / relevance.sum(axis=0))

    def shares(self, counts: Sparse) -> Floats:
        """Each paper's mix of topics, by EM with the topics held fixed. A paper without words has none.

        gensim does this one paper at a time, and takes longer to import than a question may take.
        """
        bags, likelihoods = damped(counts[:, self.terms]), self.likelihoods()
        sizes = np.diff(bags.indptr)
        shares = np.zeros((len(sizes), likelihoods.shape[1]), np.float32)
        by_size = np.argsort(sizes, kind="stable")[np.count_nonzero(sizes == 0) :]
        for start in range(0, len(by_size), _PAPERS_AT_ONCE):
            rows = by_size[start : start + _PAPERS_AT_ONCE]
            offsets = np.arange(sizes[rows[-1]])
            at = np.minimum(bags.indptr[rows, None] + offsets, bags.nnz - 1)
            uses = (bags.data[at] * (offsets < sizes[rows, None]))[:, None, :]
            in_topics = likelihoods[bags.indices[at]]
            mix = np.ones((len(rows), 1, likelihoods.shape[1]), np.float32)
            for _ in range(_FOLD_IN_STEPS):
                mix *= (uses / (mix @ in_topics.transpose(0, 2, 1) + 1e-30)) @ in_topics
                mix += np.float32(1e-6)
            shares[rows] = (mix / mix.sum(axis=2, keepdims=True))[:, 0]
        return shares


def _starting_point(bags: Sparse, weights: Sparse, topics: int) -> Floats:
    """Deal each term's uses out to topics by NMF. From there LDA needs one pass; from noise it needs dozens."""
    from sklearn.decomposition import NMF

    factors = NMF(topics, init="nndsvd", max_iter=_NMF_STEPS, tol=0, random_state=settings.SEED)
    with warnings.catch_warnings(action="ignore"):  # it is stopped early on purpose
        sizes = factors.fit_transform(unit_sparse_rows(weights)).sum(axis=0)
    claims = np.nan_to_num(factors.components_ * sizes[:, None]) + 1e-12
    return np.asarray(claims / claims.sum(axis=0) * bags.sum(axis=0))


def fit_lda(counts: Sparse, weights: Sparse, topics: int | None) -> Lda:
    """Topics come largest first. There are never more of them than papers or terms."""
    from gensim.models import LdaModel

    papers = counts.shape[0]
    fewest = 1 if papers < 20 else 2 if papers < 50 else 3 if papers < 1000 else 8
    terms = commonest_terms(counts, fewest, max(10, papers * 0.4), settings.LDA_TERMS)
    topics = min(topics or settings.lda_topics(papers), papers, len(terms))
    if topics == 0:
        return Lda(terms, np.zeros((0, 0), np.float32))
    bags = damped(counts[:, terms])
    model = LdaModel(
        num_topics=topics,
        id2word=dict.fromkeys(range(len(terms)), ""),
        alpha=_ALPHA,
        eta=_ETA,
        iterations=_VARIATIONAL_STEPS,
        random_state=settings.SEED,
    )
    model.state.sstats[:] = _starting_point(bags, weights[:, terms], topics)
    model.sync_state()
    expected = np.zeros((topics, len(terms)), np.float32)
    for start in range(0, papers, 1000):
        chunk = bags[start : start + 1000]
        cells = list(zip(chunk.indices.tolist(), chunk.data.tolist(), strict=True))
        documents = [cells[first:last] for first, last in pairwise(chunk.indptr)]
        expected += model.inference(documents, collect_sstats=True)[1]
    sizes = expected.sum(axis=1)
    by_size = np.argsort(-sizes, kind="stable")
    return Lda(terms, np.ascontiguousarray(expected[by_size[sizes[by_size] > 0.01]].T))
