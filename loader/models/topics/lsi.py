"""Latent semantic indexing: a truncated SVD of the TF-IDF vectors."""

from typing import NamedTuple

import numpy as np

from kg.loader.arrays import Floats, Integers, Sparse, unit_rows
from kg.loader.models import settings
from kg.loader.models.terms.tfidf import commonest_terms

_SMALLEST_SINGULAR_VALUE = 0.01


class Lsi(NamedTuple):
    terms: Integers
    basis: Floats  # terms by dimensions

    def project(self, weights: Sparse) -> Floats:
        return unit_rows(weights[:, self.terms] @ self.basis)


def fit_lsi(counts: Sparse, weights: Sparse) -> Lsi:
    from sklearn.utils.extmath import randomized_svd

    papers = counts.shape[0]
    terms = commonest_terms(counts, 2 if papers > 50 else 1, papers, settings.LSI_TERMS)
    if not (dimensions := min(settings.lsi_dimensions(papers), len(terms))):
        return Lsi(terms, np.zeros((0, 0), np.float32))
    matrix = weights[:, terms]
    by_paper, values, _ = randomized_svd(matrix, dimensions, n_iter=1, random_state=settings.SEED)
    # Going from the papers' side to the terms' sharpens the basis, for less than a second iteration costs.
    kept = values > _SMALLEST_SINGULAR_VALUE
    basis = matrix.T @ (by_paper[:, kept] / values[kept])
    # A dimension's sign is arbitrary; its strongest term is made positive.
    basis *= np.where(basis.max(axis=0, initial=0) >= -basis.min(axis=0, initial=0), 1, -1).astype(np.float32)
    return Lsi(terms, basis)
