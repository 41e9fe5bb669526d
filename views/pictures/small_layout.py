"""Places a few dozen nodes so that distance follows similarity. A point is a complex number."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from kg.loader.arrays import Floats
from kg.views.pictures.picture import Link, Node, Relation

Points = NDArray[np.complexfloating[Any, Any]]
STEPS, _NUDGES = 24, 10
_SHORTEST = 0.22  # of the longest distance
_SUBJECT_PULL = 6


def sunflower(count: int) -> Points:
    """Points that cover the unit disc evenly."""
    number = np.arange(count)
    return np.asarray(np.sqrt((number + 0.5) / max(1, count)) * np.exp(2.399963j * number))


def _distances(likeness: Floats, subject: int) -> Floats:
    """Distances by rank of likeness. By value, texts are all about equally far apart, and show no shape."""
    ordered = np.sort(likeness[np.triu_indices(len(likeness), 1)])
    distances = _SHORTEST + (1 - _SHORTEST) * (1 - np.searchsorted(ordered, likeness, "right") / len(ordered))
    if subject >= 0:
        ranks = np.argsort(np.argsort(-likeness[subject], kind="stable")) / len(likeness)
        distances[subject] = distances[:, subject] = 0.14 + 0.44 * ranks**0.7
    np.fill_diagonal(distances, 0)
    return np.asarray(distances)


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


def majorize(points: Points, distances: Floats, weights: Floats) -> Points:
    """Move the points to lower the weighted error in their distances (SMACOF).

    scikit-learn's `smacof` takes no weights, and would make `kg site` take 1.5 times as long.
    """
    solver, wanted = np.linalg.inv(np.diag(weights.sum(1)) - weights + 1 / len(points)), weights * distances
    for _ in range(STEPS):
        pull = wanted / (np.abs(points[:, None] - points) + 1e-9)
        points = solver @ (pull.sum(1) * points - pull @ points)
    return points


def arrange(likeness: Floats, subject: int = -1) -> Points:
    """Points whose distances follow `likeness`. The `subject` is kept amid the rest, and its distances count most."""
    count = len(likeness)
    if count < 2:
        return np.zeros(count, complex)
    distances, itself = _distances(likeness, subject), np.eye(count)
    weights = (1 - itself) / np.square(distances + itself)
    if subject >= 0:
        weights[subject] = weights[:, subject] = _SUBJECT_PULL * (1 - itself[subject]) / distances[subject].mean() ** 2
    points = levelled(majorize(classical_scaling(distances), distances, weights))
    # One far outlier would leave the rest a crowded corner.
    return levelled(points / (1 + np.abs(points) ** 4) ** 0.25)


def separate(points: Points, radii: Floats, gap: float, steps: int = _NUDGES) -> Points:
    """Nudge circles apart until there is a `gap` between them."""
    room = radii[:, None] + radii + gap
    np.fill_diagonal(room, 0)
    for _ in range(steps):
        apart = points[:, None] - points
        lengths = np.abs(apart) + 1e-9
        points = points + 0.4 * (apart * np.maximum(room / lengths - 1, 0)).sum(1)
    return points


def radii_of(nodes: list[Node], largest: float) -> Floats:
    """Radii whose areas follow centrality. The smallest can still be clicked."""
    centrality = np.array([node.centrality for node in nodes], float)
    return np.asarray(largest * np.sqrt(0.06 + 0.94 * centrality / (centrality.max(initial=0) or 1)))


def place(nodes: list[Node], points: Points, radii: Floats) -> None:
    for node, point, radius in zip(nodes, points.round(4).tolist(), radii.round(4).tolist(), strict=True):
        node.x, node.y, node.radius = point.real, point.imag, radius


def strongest_links(weights: Floats, each: int, relation: Relation = "similar") -> list[Link]:
    """Each node's `each` strongest links."""
    kept = np.zeros(weights.shape, bool)
    np.put_along_axis(kept, np.argsort(-weights, axis=1, kind="stable")[:, :each], True, axis=1)
    sources, targets = np.nonzero(np.triu((kept | kept.T) & (weights > 0), 1))
    values = weights[sources, targets].astype(float).round(4)
    rows = zip(sources.tolist(), targets.tolist(), values.tolist(), strict=True)
    return [Link(*row, relation) for row in rows]
