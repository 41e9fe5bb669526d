"""A linear model of a review's decisions: ridge regression, in which the few inclusions weigh most."""

from typing import NamedTuple

import numpy as np
from scipy.sparse.linalg import LinearOperator, cg

from kg.loader.arrays import Floats, Integers
from kg.loader.models.settings import SEED
from kg.queries.ranking.screening_features import Features

# The weight of each group of papers as a whole. Most undecided papers will be excluded, so they count a little as such.
_INCLUDED, _EXCLUDED, _UNDECIDED = 1.0, 0.1, 0.05
_TRUST = 0.2  # in each decision, against the pull of all weights to zero
_MOST_ROWS = 1_000  # of each group, which bounds the time
_FEW_EXCLUSIONS = 20  # which are no reason yet to leave the search's main subject
_TOLERANCE, _MOST_STEPS = 0.003, 30


class Model(NamedTuple):
    """A weight for each column of the features."""

    sparse: Floats
    dense: Floats

    def scores(self, features: Features) -> Floats:
        return np.asarray(features.sparse @ self.sparse + features.dense @ self.dense)


def _sample(rows: Integers, papers: int) -> Integers:
    """One that hardly changes from one decision to the next."""
    if len(rows) <= _MOST_ROWS:
        return rows
    return np.sort(rows[np.argpartition(np.random.default_rng(SEED).random(papers)[rows], _MOST_ROWS)[:_MOST_ROWS]])


def _joined(*groups: tuple[Integers, float]) -> tuple[Integers, Floats]:
    """The groups' rows, each with its share of its group's weight."""
    shares = [np.full(len(rows), weight / max(1, len(rows)), np.float32) for rows, weight in groups]
    return np.concatenate([rows for rows, _ in groups]), np.concatenate(shares)


def typical(features: Features, undecided: Integers, excluded: Integers) -> Model:
    """Before the first inclusion: a search is about its commonest subject, unless that has been excluded."""
    undecided, excluded = (_sample(rows, len(features.dense)) for rows in (undecided, excluded))
    rows, shares = _joined((undecided, 1), (excluded, -len(excluded) / (len(excluded) + _FEW_EXCLUSIONS)))
    return Model(shares @ features.sparse[rows], np.zeros(features.dense.shape[1], np.float32))


def learn(features: Features, included: Integers, excluded: Integers, undecided: Integers) -> Model:
    included, excluded, undecided = (_sample(rows, len(features.dense)) for rows in (included, excluded, undecided))
    rows, shares = _joined((included, _INCLUDED), (excluded, _EXCLUDED), (undecided, _UNDECIDED))
    roots = np.sqrt(shares * _TRUST * (len(included) + len(excluded)))
    sparse, dense = features.sparse[rows], features.dense[rows]

    def model_of(pulls: Floats) -> Model:
        return Model((roots * pulls) @ sparse, (roots * pulls) @ dense)

    def product(pulls: Floats) -> Floats:
        model = model_of(pulls)
        return np.asarray(pulls + roots * (sparse @ model.sparse + dense @ model.dense))

    # In its dual form, which has one unknown for each paper: how hard it pulls the model.
    targets = np.where(np.arange(len(rows)) < len(included), roots, -roots)
    system = LinearOperator((len(rows), len(rows)), product, dtype=np.float32)
    return model_of(cg(system, targets, rtol=_TOLERANCE, maxiter=_MOST_STEPS)[0])
