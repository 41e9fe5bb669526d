"""Clusters and places a network of counts by association strength, much as VOSviewer does."""

import networkx as nx
import numpy as np

from kg.loader.arrays import Floats
from kg.queries.layout.points import Points, classical_scaling, levelled, separate
from kg.views.pictures import palette
from kg.views.pictures.picture import Kind, Link, Measures, Node, Picture
from kg.views.pictures.small_layout import majorize, place, radii_of, strongest_links

Pair = tuple[str, str, int]  # two ids, and how often they go together
_DRAWN_EACH = 3
_ROUNDS = 8
_WIDER = 1.15  # screens and pages are wide
_FAINT_PULL = 0.1  # between all items, or parts without a link would drift apart for ever


def _association(counts: Floats) -> Floats:
    """Each count over the count that chance would give, so an item that goes with all others pulls on none."""
    totals = counts.sum(axis=1)
    return np.asarray(counts * totals.sum() / np.outer(totals, totals))


def _clusters(strengths: Floats) -> list[list[int]]:
    """The largest first."""
    found = nx.community.louvain_communities(nx.from_numpy_array(strengths), seed=0)
    return sorted(map(sorted, found), key=lambda members: (-len(members), members))


def _points(strengths: Floats) -> Points:
    """The VOS layout, which is MDS with the strengths as weights and their inverses as distances."""
    itself = np.eye(len(strengths))
    # The root keeps rare items, whose few links are very strong, from falling on one spot.
    weights = (np.sqrt(strengths) + _FAINT_PULL) * (1 - itself)
    points = classical_scaling((1 - itself) / (1 + strengths))
    for _ in range(_ROUNDS):
        points = majorize(points, 1 / (weights + itself), weights)
    # Halfway to an even disc, so that a far group does not squeeze the rest into a corner.
    points = levelled(points)
    even = np.sqrt((np.argsort(np.argsort(np.abs(points), kind="stable")) + 0.5) / len(points))
    points = levelled((np.abs(points) ** 0.5 + even) * np.exp(1j * np.angle(points)))
    return np.asarray(_WIDER * points.real + 1j * points.imag / _WIDER)


def _with_room(points: Points, radii: Floats, gap: float) -> Points:
    """The circles grow slowly, since a tight cluster that burst at once would scatter among the others."""
    for share in np.linspace(0.03, 1, 40):
        points = separate(points, share * radii, share * gap, steps=3)
    return points


def _links(counts: Floats) -> tuple[list[Link], int]:
    """All links, and how many of them to draw. Those come first: each item's strongest by Salton's cosine."""
    totals = counts.sum(axis=1)
    strongest = strongest_links(counts / np.sqrt(np.outer(totals, totals)), _DRAWN_EACH)
    drawn = {(link.source, link.target) for link in strongest}
    pairs = sorted(map(tuple, np.argwhere(np.triu(counts)).tolist()), key=lambda pair: pair not in drawn)
    return [Link(one, other, int(counts[one, other]), "together") for one, other in pairs], len(drawn)


def clustered(
    kind: Kind, title: str, caption: str, measures: Measures, nodes: list[Node], pairs: list[Pair]
) -> Picture:
    """Every node must be in a pair. Its `centrality` gives its size."""
    places, counts = {node.id: at for at, node in enumerate(nodes)}, np.zeros((len(nodes), len(nodes)))
    for one, other, count in pairs:
        counts[places[one], places[other]] = counts[places[other], places[one]] = count
    strengths, names = _association(counts), []
    for number, members in enumerate(_clusters(strengths)):
        largest = sorted(members, key=lambda at: (-nodes[at].centrality, -counts[at].sum()))
        names.append("; ".join(nodes[at].label for at in largest[:3]))
        for at in members:
            nodes[at].topic = number
    room = 1 / np.sqrt(max(len(nodes), 26))
    radii = radii_of(nodes, 0.42 * room)
    place(nodes, _with_room(_points(strengths), radii, 1.25 * room), radii)
    links, measures.drawn_links = _links(counts)
    years = palette.year_colours(node.year for node in nodes)
    return Picture(kind, title, caption, nodes, links, *palette.cluster_shades(names), years, measures=measures)
