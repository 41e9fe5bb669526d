"""The shape of the whole graph: which papers are central, and which belong together."""

import networkx as nx
import numpy as np

from kg.loader.arrays import Floats, Integers, Sparse, incidence

CLOSE_NEIGHBOURS = 10
_CITATION_WEIGHT = 0.2
_SWEEPS = 12


def centrality(close: Sparse, cites: Sparse) -> Floats:
    """PageRank along similarities and citations, scaled so that the average paper has 1."""
    graph = nx.from_scipy_sparse_array(close + _CITATION_WEIGHT * cites, create_using=nx.DiGraph)
    # networkx multiplies `tol` by the number of nodes, and its default would stop a large graph at once.
    ranks = nx.pagerank(graph, tol=1e-4 / max(1, len(graph)))
    return np.array([ranks[paper] * len(graph) for paper in range(len(graph))])


def communities(close: Sparse, first_guess: Integers) -> Integers:
    """Move papers between groups while modularity rises, as in the first phase of the Louvain method.

    networkx's Louvain would make a load 5% slower at 4,000 papers and 17% at 100,000. Nor can it start from
    the main topics, which give each community its number and keep that from load to load.
    """
    edges = close + close.T
    degrees, groups = edges.sum(axis=1), first_guess.copy()
    count, everyone = int(groups.max(initial=0)) + 1, np.arange(len(groups))
    for sweep in range(_SWEEPS):
        # Half move at a time, or two neighbours would swap places forever.
        movers = everyone[sweep % 2 :: 2]
        pull = (edges[movers] @ incidence(everyone, groups, (len(groups), count))).toarray()
        others = np.tile(np.bincount(groups, degrees, minlength=count), (len(movers), 1))
        others[np.arange(len(movers)), groups[movers]] -= degrees[movers]
        gain = np.where(pull > 0, pull - degrees[movers, None] * others / (degrees.sum() or 1), -np.inf)
        groups[movers] = np.where(degrees[movers] > 0, gain.argmax(axis=1), groups[movers])
    return groups
