"""Centrality against its definition, and communities against networkx's Louvain."""

import networkx as nx
import numpy as np
import pytest
from scipy import sparse

from kg.loader.models.similarity.structure import centrality, communities

GROUPS, SIZE = 5, 40


def planted(seed):
    """Weights from each paper to about ten others, most of them in its own group, and each paper's group."""
    rng, groups = np.random.default_rng(seed), np.repeat(np.arange(1, GROUPS + 1), SIZE)
    is_edge = rng.random((len(groups), len(groups))) < np.where(groups[:, None] == groups, 0.2, 0.012)
    np.fill_diagonal(is_edge, False)
    return sparse.csr_array(is_edge * rng.uniform(0.1, 0.6, is_edge.shape)), groups


def as_sets(groups):
    return {frozenset(np.flatnonzero(groups == number).tolist()) for number in set(groups)}


@pytest.mark.parametrize("seed", range(3))
def test_centrality_solves_the_pagerank_equations(seed):
    close = planted(seed)[0].toarray()
    cites = (np.random.default_rng(seed).random(close.shape) < 0.01).astype(float)
    cites[:60, 7] = 1
    close[-1] = cites[-1] = 0  # a paper that leads nowhere
    edges = close + 0.2 * cites
    edges[-1] = 1
    steps = edges / edges.sum(axis=1, keepdims=True)
    expected = np.linalg.solve(np.eye(len(steps)) - 0.85 * steps.T, np.full(len(steps), 0.15))
    found = centrality(sparse.csr_array(close), sparse.csr_array(cites))
    assert found == pytest.approx(expected, abs=0.005)
    assert (found.argmax(), found.mean()) == (7, pytest.approx(1))


@pytest.mark.parametrize("papers", [0, 1, 3])
def test_papers_without_edges_are_equally_central_and_keep_their_group(papers):
    nothing, groups = sparse.csr_array((papers, papers)), np.arange(papers)
    assert centrality(nothing, nothing) == pytest.approx([1] * papers)
    assert communities(nothing, groups).tolist() == groups.tolist()


@pytest.mark.parametrize("seed", range(5))
def test_communities_mend_a_rough_start_as_well_as_louvain_does(seed):
    close, groups = planted(seed)
    rng, graph = np.random.default_rng(seed), nx.from_scipy_sparse_array(close + close.T)
    start = np.where(rng.random(len(groups)) < 0.35, rng.integers(1, GROUPS + 1, len(groups)), groups)
    found, louvain = communities(close, start), nx.community.louvain_communities(graph, seed=0)
    assert (found == groups).mean() >= 0.99
    assert nx.community.modularity(graph, as_sets(found)) >= nx.community.modularity(graph, louvain) - 1e-3


@pytest.mark.parametrize("seed", range(3))
def test_no_paper_would_raise_modularity_much_by_moving(seed):
    rng = np.random.default_rng(seed)
    close = sparse.csr_array(np.triu(rng.random((24, 24)) * (rng.random((24, 24)) < 0.2), 1))
    found, graph = communities(close, rng.integers(1, 9, 24)), nx.from_scipy_sparse_array(close + close.T)
    reached = nx.community.modularity(graph, as_sets(found))
    for paper, neighbour in graph.to_directed().edges:
        moved = found.copy()
        moved[paper] = found[neighbour]
        assert nx.community.modularity(graph, as_sets(moved)) <= reached + 0.005
