"""Places a few dozen nodes so that distance follows similarity."""

import numpy as np

from kg.loader.arrays import Floats
from kg.queries.layout.points import Points, classical_scaling, levelled, radii_by, strongest_pairs
from kg.views.pictures.picture import Link, Node, Relation

STEPS = 24
_SHORTEST = 0.22  # of the longest distance
_SUBJECT_PULL = 6


def _distances(likeness: Floats, subject: int) -> Floats:
    """Distances by rank of likeness. By value, texts are all about equally far apart, and show no shape."""
    ordered = np.sort(likeness[np.triu_indices(len(likeness), 1)])
    distances = _SHORTEST + (1 - _SHORTEST) * (1 - np.searchsorted(ordered, likeness, "right") / len(ordered))
    if subject >= 0:
        ranks = np.argsort(np.argsort(-likeness[subject], kind="stable")) / len(likeness)
        distances[subject] = distances[:, subject] = 0.14 + 0.44 * ranks**0.7
    np.fill_diagonal(distances, 0)
    return np.asarray(distances)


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


def place(nodes: list[Node], points: Points, radii: Floats) -> None:
    for node, point, radius in zip(nodes, points.round(4).tolist(), radii.round(4).tolist(), strict=True):
        node.x, node.y, node.radius = point.real, point.imag, radius


def radii_of(nodes: list[Node], largest: float) -> Floats:
    return largest * radii_by(np.array([node.centrality for node in nodes], float))


def strongest_links(weights: Floats, each: int, relation: Relation = "similar") -> list[Link]:
    return [Link(*pair, relation) for pair in strongest_pairs(weights, each)]
