"""The shape of the whole graph: which papers are central, and which belong together."""

from collections import defaultdict

import networkx as nx
import numpy as np

from kg.loader.arrays import Floats, Integers, Sparse

CLOSE_NEIGHBOURS = 10
_CITATION_WEIGHT = 0.2
_LEAST_GAIN = 1e-9  # so that rounding moves no paper back and forth


def centrality(close: Sparse, cites: Sparse) -> Floats:
    """PageRank along similarities and citations, scaled so that the average paper has 1."""
    graph = nx.from_scipy_sparse_array(close + _CITATION_WEIGHT * cites, create_using=nx.DiGraph)
    # networkx multiplies `tol` by the number of nodes, and its default would stop a large graph at once.
    ranks = nx.pagerank(graph, tol=1e-4 / max(1, len(graph)))
    return np.array([ranks[paper] * len(graph) for paper in range(len(graph))])


def communities(close: Sparse, first_guess: Integers) -> Integers:
    """Move papers between groups while modularity rises, as in the first phase of the Louvain method.

    networkx's Louvain would make a load of 100,000 papers 17% slower. Nor can it start from the main
    topics, which give each community its number and keep that from load to load.
    """
    edges = close + close.T
    starts, others, weights = edges.indptr.tolist(), edges.indices.tolist(), edges.data.tolist()
    degrees, groups, total = edges.sum(axis=1).tolist(), first_guess.tolist(), sum(weights) or 1
    group_degrees = np.bincount(first_guess, degrees).tolist()
    waiting = set(range(len(groups)))
    while waiting:
        visited, waiting = sorted(waiting), set()
        for paper in visited:
            own, cells = groups[paper], slice(starts[paper], starts[paper + 1])
            pull = defaultdict(float, {own: _LEAST_GAIN})
            for other, weight in zip(others[cells], weights[cells], strict=True):
                pull[groups[other]] += weight
            group_degrees[own] -= degrees[paper]
            gains = {group: pull[group] - degrees[paper] * group_degrees[group] / total for group in pull}
            groups[paper] = max(gains, key=gains.__getitem__)
            group_degrees[groups[paper]] += degrees[paper]
            if groups[paper] != own:
                waiting.update(others[cells])
    return np.array(groups, np.int64)
