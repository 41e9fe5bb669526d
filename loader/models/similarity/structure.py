"""The shape of the whole graph: which papers are central, and which belong together."""

import numpy as np

from kg.loader.arrays import Floats, Integers, Sparse, from_rows, incidence
from kg.loader.models import settings
from kg.loader.models.similarity.neighbours import Nearest

_DAMPING, _STEPS = 0.85, 30
_SWEEPS = 12
CLOSE_NEIGHBOURS = 10


def ties(nearest: Nearest, count: int = settings.NEIGHBOURS) -> Sparse:
    """The weights from each paper to its `count` nearest."""
    papers, weights = nearest.papers[:, :count], nearest.weights[:, :count]
    return from_rows(weights.flatten(), papers.flatten(), np.arange(len(papers) + 1) * papers.shape[1], len(papers))


def centrality(close: Sparse, cites: Sparse) -> Floats:
    """PageRank along similarities and citations, scaled so that the average paper has 1."""
    edges = close + 0.2 * cites
    outgoing = np.maximum(edges.sum(axis=1), 1e-9)
    rank = np.ones(edges.shape[0])
    for _ in range(_STEPS):
        rank = 1 - _DAMPING + _DAMPING * (edges.T @ (rank / outgoing))
    return np.asarray(rank * len(rank) / (rank.sum() or 1))


def communities(close: Sparse, first_guess: Integers) -> Integers:
    """Move papers between groups while modularity rises, as the Louvain method does.

    Starting from the main topics keeps a community's number the same from load to load.
    """
    edges = close + close.T
    degrees, groups = edges.sum(axis=1), first_guess.copy()
    count, everyone = int(groups.max(initial=0)) + 1, np.arange(len(groups))
    for sweep in range(_SWEEPS):
        # Half move at a time, or two neighbours would swap places forever.
        movers = everyone[sweep % 2 :: 2]
        pull = (edges[movers] @ incidence(everyone, groups, (len(groups), count))).toarray()
        share = np.bincount(groups, degrees, minlength=count) / (degrees.sum() or 1)
        gain = np.where(pull > 0, pull - np.outer(degrees[movers], share), -np.inf)
        groups[movers] = np.where(degrees[movers] > 0, gain.argmax(axis=1), groups[movers])
    return groups
