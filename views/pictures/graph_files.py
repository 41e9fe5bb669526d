"""A picture as GraphML or GEXF, with its positions, sizes and colours where Gephi looks for them."""

import io

import networkx as nx

from kg.views.pictures.palette import colour_of
from kg.views.pictures.picture import Picture

_SCALE = 1000


def _graph(picture: Picture, format: str) -> nx.DiGraph:
    """A directed graph, since citations have a direction. Any other link is one edge that stands for both ways."""
    graph = nx.DiGraph()
    for node in picture.nodes:
        facts = {"label": node.title, "byline": node.byline, "year": node.year, "why": node.why, "url": node.url}
        if picture.measures:
            facts |= {"label": node.label, "title": node.title}
        facts[picture.group] = picture.topics[node.topic].name if node.topic >= 0 else None
        colour = dict(zip("rgb", bytes.fromhex(colour_of(picture, node)[1:]), strict=True))
        position = {"x": round(_SCALE * node.x, 1), "y": round(-_SCALE * node.y, 1)}
        size = {"size": round(_SCALE * node.radius, 1)}
        look = {"viz": {"color": colour | {"a": 1.0}, "position": position | {"z": 0.0}, **size}}
        graph.add_node(
            node.id,
            **{picture.measures.size if picture.measures else "centrality": float(node.centrality)},
            **{name: value for name, value in facts.items() if value},
            **(look if format == "gexf" else colour | position | size),
        )
    for link in picture.links:
        ends = picture.nodes[link.source].id, picture.nodes[link.target].id
        # Gephi merges parallel edges, so a citation replaces the similarity that runs the same way.
        graph.add_edge(*ends, weight=float(link.weight), relation=link.relation)
    return graph


def exported(picture: Picture, format: str) -> bytes:
    file = io.BytesIO()
    (nx.write_gexf if format == "gexf" else nx.write_graphml)(_graph(picture, format), file)
    return file.getvalue()
