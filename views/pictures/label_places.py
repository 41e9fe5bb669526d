"""Finding each label a free place on a figure."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

_MARGIN = 1.5


class Box(NamedTuple):
    """A rectangle by its middle, in points."""

    x: float
    y: float
    width: float
    height: float


def beside(x: float, y: float, radius: float, width: float, height: float) -> Iterator[Box]:
    """Below, above, right and left of a circle, then below and above but off its middle."""
    across, down, off = radius + 2 * _MARGIN + width / 2, radius + _MARGIN + height / 2, 0.3 * width
    sides = [(0, down), (0, -down), (across, 0), (-across, 0)]
    for dx, dy in (*sides, (off, down), (-off, down), (off, -down), (-off, -down)):
        yield Box(x + dx, y + dy, width, height)


class Space:
    """An area that fills up with labels, around some circles (rows of x, y and radius)."""

    def __init__(self, width: float, height: float, circles: list[tuple[float, float, float]]) -> None:
        self._width, self._height = width, height
        self._circles, self._boxes = np.array(circles).reshape(-1, 3), np.zeros((0, 4))

    def take(self, box: Box) -> bool:
        """Occupy the box if it is free, and say whether it was."""
        middle, half = np.array(box[:2]), np.array(box[2:]) / 2
        if (middle < half).any() or (middle + half > (self._width, self._height)).any():
            return False
        if (np.abs(self._boxes[:, :2] - middle) < self._boxes[:, 2:] / 2 + half + _MARGIN).all(axis=1).any():
            return False
        outside = np.maximum(np.abs(self._circles[:, :2] - middle) - half, 0)
        if (np.hypot(*outside.T) < self._circles[:, 2]).any():
            return False
        self._boxes = np.vstack([self._boxes, box])
        return True
