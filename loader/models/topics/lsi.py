"""Latent semantic indexing: a truncated SVD of the TF-IDF vectors."""

from typing import NamedTuple

import numpy as np

from kg.loader.arrays import Floats, Integers, Sparse, unit_rows
from kg.loader.models import settings
from kg.loader.models.terms.tfidf import commonest_terms

_OVERSAMPLING, _POWER_STEPS = 10, 2


class Lsi(NamedTuple):
    terms: Integers
    basis: Floats  # terms by dimensions

    def project(self, weights: Sparse) -> Floats:
        return unit_rows(weights[:, self.terms] @ self.basis)


def fit_lsi(counts: Sparse, weights: Sparse) -> Lsi:
    """A randomized SVD that factorises only on the papers' side, which is far shorter than the terms'."""
    papers = counts.shape[0]
    terms = commonest_terms(counts, 2 if papers > 50 else 1, papers, settings.LSI_TERMS)
    dimensions = min(settings.lsi_dimensions(papers), len(terms))
    by_paper = weights[:, terms]
    by_term = by_paper.T.tocsr()
    span = np.random.default_rng(settings.SEED).standard_normal((papers, dimensions + _OVERSAMPLING), np.float32)
    for _ in range(_POWER_STEPS):
        span = np.ascontiguousarray(np.linalg.qr(by_paper @ (by_term @ span))[0])
    loadings = by_term @ span
    squares, rotation = np.linalg.eigh((loadings.T @ loadings).astype(np.float64))
    kept = np.flatnonzero(squares > 1e-4)[::-1][:dimensions]
    basis = loadings @ (rotation[:, kept] / np.sqrt(squares[kept])).astype(np.float32)
    # A dimension's sign is arbitrary; its strongest term is made positive.
    basis *= np.where(basis.max(axis=0, initial=0) >= -basis.min(axis=0, initial=0), 1, -1).astype(np.float32)
    return Lsi(terms, basis)
