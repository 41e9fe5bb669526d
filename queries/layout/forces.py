"""Placing thousands of papers, much as UMAP does: neighbours attract, and random others repel."""

import numpy as np
from scipy.spatial import KDTree

from kg.loader.arrays import Floats, Integers
from kg.queries.layout.points import Points

_EPOCHS, _STRANGERS = 150, 8
_REPULSION, _TOPIC_PULL, _GRAVITY = 2.5, 0.34, 0.012
_NUDGES = 14


def _sums(rows: Integers, values: Points, count: int) -> Points:
    return np.asarray(np.bincount(rows, values.real, count) + 1j * np.bincount(rows, values.imag, count))


def _squares(apart: Points) -> Floats:
    return np.asarray(np.square(apart.real) + np.square(apart.imag))


def force_layout(start: Points, nearest: Integers, pulls: Floats, topics: Integers) -> Points:
    """Each paper is drawn to its `nearest` by `pulls`, and a little to the middle of its topic."""
    count, random = len(start), np.random.default_rng(0)
    points, pulls = start.astype(np.complex64), pulls.astype(np.float32)
    sizes, others = np.maximum(np.bincount(topics), 1), nearest.ravel().astype(np.intp)
    for epoch in range(_EPOCHS):
        apart = points[others].reshape(nearest.shape) - points[:, None]
        apart *= pulls / (1 + _squares(apart))
        force = apart.sum(axis=1) - _sums(others, apart.ravel(), count)
        apart = points - points[random.integers(count, size=(_STRANGERS, count))]
        squares = _squares(apart)
        force += _REPULSION * (apart * (1 / ((0.1 + squares) * (1 + squares)))).sum(axis=0)
        apart = (_sums(topics, points, len(sizes)) / sizes)[topics] - points
        force += _TOPIC_PULL * apart / np.sqrt(1 + _squares(apart))
        force -= _GRAVITY * (0.35 * points.real + 1j * points.imag)  # screens and pages are wide
        points += 0.6 * (1 - epoch / _EPOCHS) * force / np.maximum(1, np.abs(force) / 2)
    return points.astype(complex)


def uncrowd(points: Points, radii: Floats) -> Points:
    """Nudge overlapping dots apart, so that each can be seen and clicked."""
    for _ in range(_NUDGES):
        tree = KDTree(np.column_stack([points.real, points.imag]))
        one, other = tree.query_pairs(2 * float(np.quantile(radii, 0.98)), output_type="ndarray").T
        apart = points[one] - points[other]
        push = 0.45 * apart * np.maximum((radii[one] + radii[other]) / (np.abs(apart) + 1e-9) - 1, 0)
        points = points + _sums(one, push, len(points)) - _sums(other, push, len(points))
    return points
