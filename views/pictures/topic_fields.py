"""Groups related topics into research fields, and gives each topic a place and a colour."""

from typing import NamedTuple

import networkx as nx
import numpy as np
import scipy.optimize  # noqa: F401  (networkx would load it too late for the limit on threads)
from threadpoolctl import threadpool_limits

from kg.loader.arrays import Floats
from kg.views.pictures import palette
from kg.views.pictures.atlas import Atlas
from kg.views.pictures.picture import Key, Link, Shade
from kg.views.pictures.small_layout import Points, classical_scaling, levelled, strongest_links, sunflower

_FIELDS = 10
_LINKS_EACH = 4
_SAMPLE = 20_000  # papers


class TopicFields(NamedTuple):
    """`shades`, `points` and `affinity` are in the order of `Atlas.topics`."""

    shades: list[Shade]
    legend: list[Key]
    points: Points
    affinity: Floats
    links: list[Link]


def _affinity(atlas: Atlas) -> Floats:
    """How much more often than by chance the papers of one topic have neighbours in another."""
    roots = atlas.overview.lda
    rows = np.arange(0, len(roots), 1 + len(roots) // _SAMPLE)
    beside = np.zeros((len(rows), roots.shape[1]), np.float32)
    for nearest, weights in zip(*(part[rows, :8].T for part in atlas.overview.nearest), strict=True):
        beside += np.square(roots[nearest]) * weights[:, None]
    flow = (np.square(roots[rows]).T @ beside).astype(float)
    flow += flow.T
    totals = np.sqrt(flow.sum(axis=1)) + 1e-9
    np.fill_diagonal(flow, 0)
    return np.asarray(flow / totals / totals[:, None])


def _points(graph: nx.Graph, affinity: Floats, keys: list[int]) -> Points:
    if len(graph) < 3:
        return sunflower(len(graph))
    for one, other, link in graph.edges(data=True):
        link["length"] = (affinity.max() / link["weight"]) ** 0.35 * (1 if keys[one] == keys[other] else 1.7)
    paths = nx.floyd_warshall_numpy(graph, weight="length")
    paths[np.isinf(paths)] = 1 + paths[np.isfinite(paths)].max()
    start = {topic: (point.real, point.imag) for topic, point in enumerate(classical_scaling(paths))}
    distances = {topic: dict(enumerate(row)) for topic, row in enumerate(paths.tolist())}
    with threadpool_limits(1):  # SciPy's threads would spend longer waiting than working
        placed = nx.kamada_kawai_layout(graph, dist=distances, pos=start)
    return levelled(np.array([complex(*placed[topic]) for topic in graph]))


def _groups(graph: nx.Graph, sizes: list[int]) -> list[list[int]]:
    """The largest field first, and in each its largest topic."""
    groups = [{topic} for topic in graph]
    if len(graph) > len(palette.COLOURS) and graph.number_of_edges():
        groups = nx.community.greedy_modularity_communities(graph, "weight", 1.6, cutoff=_FIELDS, best_n=_FIELDS)
    ordered = [sorted(group, key=lambda topic: (-sizes[topic], topic)) for group in groups]
    return sorted(ordered, key=lambda group: (-sum(sizes[topic] for topic in group), group))


def headword(name: str) -> str:
    return name.partition(", ")[0]


def topic_fields(atlas: Atlas) -> TopicFields:
    topics, affinity = list(atlas.topics.values()), _affinity(atlas)
    links = strongest_links(affinity, _LINKS_EACH)
    graph = nx.empty_graph(len(topics))
    graph.add_weighted_edges_from((link.source, link.target, link.weight + 1e-6) for link in links)
    shades, legend = {}, []
    for key, group in enumerate(_groups(graph, [topic["papers"] for topic in topics])):
        colour, names = palette.COLOURS[key % len(palette.COLOURS)], [topics[at]["name"] for at in group]
        headwords = list(dict.fromkeys(map(headword, names)))
        legend.append(Key(" · ".join(headwords[:3]) if len(group) > 1 else names[0], colour))
        for number, at in enumerate(group):
            shades[at] = Shade(topics[at]["id"], topics[at]["name"], palette.variant(colour, number), key)
    points = _points(graph, affinity, [shades[at].key for at in graph])
    return TopicFields([shades[at] for at in graph], legend, points, affinity, links)
