"""Places the topics, so that those with similar papers lie close."""

from typing import NamedTuple

import networkx as nx
import numpy as np
import scipy.optimize  # noqa: F401  (networkx would load it too late for the limit on threads)
from threadpoolctl import threadpool_limits

from kg.loader.arrays import Floats
from kg.loader.models.topics.fields import LINKS_EACH, affinity
from kg.queries.answers import Topic
from kg.queries.layout.points import Points, classical_scaling, levelled, strongest_pairs, sunflower
from kg.queries.overview import Overview


class TopicMap(NamedTuple):
    """All in the order of the model's columns."""

    ids: list[str]
    points: Points
    affinity: Floats
    links: list[tuple[int, int, float]]


def _points(graph: nx.Graph, affinity: Floats, fields: list[int | None]) -> Points:
    if len(graph) < 3:
        return sunflower(len(graph))
    for one, other, link in graph.edges(data=True):
        link["length"] = (affinity.max() / link["weight"]) ** 0.35 * (1 if fields[one] == fields[other] else 1.7)
    paths = nx.floyd_warshall_numpy(graph, weight="length")
    paths[np.isinf(paths)] = 1 + paths[np.isfinite(paths)].max()
    start = {topic: (point.real, point.imag) for topic, point in enumerate(classical_scaling(paths))}
    distances = {topic: dict(enumerate(row)) for topic, row in enumerate(paths.tolist())}
    with threadpool_limits(1):  # SciPy's threads would spend longer waiting than working
        placed = nx.kamada_kawai_layout(graph, dist=distances, pos=start)
    return levelled(np.array([complex(*placed[topic]) for topic in graph]))


def topic_map(overview: Overview, topics: list[Topic]) -> TopicMap:
    affinities = affinity(overview.lda, overview.nearest)
    links, graph = strongest_pairs(affinities, LINKS_EACH), nx.empty_graph(len(topics))
    graph.add_weighted_edges_from((one, other, weight + 1e-6) for one, other, weight in links)
    points = _points(graph, affinities, [topic["field"] for topic in topics])
    return TopicMap([topic["id"] for topic in topics], points, affinities, links)
