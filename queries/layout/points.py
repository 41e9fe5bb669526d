"""Points in the plane, as complex numbers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from kg.loader.arrays import Floats

Points = NDArray[np.complexfloating[Any, Any]]
_NUDGES = 10


def sunflower(count: int) -> Points:
    """Points that cover the unit disc evenly."""
    number = np.arange(count)
    return np.asarray(np.sqrt((number + 0.5) / max(1, count)) * np.exp(2.399963j * number))


def classical_scaling(distances: Floats) -> Points:
    """Classical MDS. Importing scikit-learn for its `ClassicalMDS` would double the time of `kg graph`."""
    squares = np.square(distances)
    values, axes = np.linalg.eigh(squares.mean(0) + squares.mean(1)[:, None] - squares.mean() - squares)
    x, y = (axes[:, at] * np.sqrt(max(values[at], 0) / 2) for at in (-1, -2))
    # Nodes that start on one spot would never part.
    return np.asarray(x * np.sign(x[0] or 1) + 1j * y * np.sign(y[0] or 1) + 0.02 * sunflower(len(x)))


def levelled(points: Points) -> Points:
    """Centred, with the long side across, and about 1 from the middle to the edge."""
    points = points - points.mean()
    points = points * np.exp(-0.5j * np.angle(np.square(points).sum()))
    return np.asarray(points / (1.5 * np.sqrt(np.square(np.abs(points)).mean()) or 1))


def separate(points: Points, radii: Floats, gap: float, steps: int = _NUDGES) -> Points:
    """Nudge circles apart until there is a `gap` between them."""
    room = radii[:, None] + radii + gap
    np.fill_diagonal(room, 0)
    for _ in range(steps):
        apart = points[:, None] - points
        lengths = np.abs(apart) + 1e-9
        points = points + 0.4 * (apart * np.maximum(room / lengths - 1, 0)).sum(1)
    return points


def radii_by(centrality: Floats) -> Floats:
    """Radii up to 1, whose areas follow centrality. The smallest can still be clicked."""
    return np.asarray(np.sqrt(0.06 + 0.94 * centrality / (centrality.max(initial=0) or 1)))


def strongest_pairs(weights: Floats, each: int) -> list[tuple[int, int, float]]:
    """Each row's `each` strongest links, with their weights."""
    kept = np.zeros(weights.shape, bool)
    np.put_along_axis(kept, np.argsort(-weights, axis=1, kind="stable")[:, :each], True, axis=1)
    sources, targets = np.nonzero(np.triu((kept | kept.T) & (weights > 0), 1))
    values = weights[sources, targets].astype(float).round(4)
    return list(zip(sources.tolist(), targets.tolist(), values.tolist(), strict=True))
