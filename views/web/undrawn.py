"""The papers that a large library's map leaves out, each with what the browser needs to place it."""

import msgspec
import numpy as np

from kg.loader.arrays import chunks
from kg.views.pictures.atlas import Atlas
from kg.views.pictures.picture import Node
from kg.views.publishing import public_id
from kg.views.web.addresses import address

_LINKS_EACH = 3
_BLOCK = 500


class Tie(msgspec.Struct, array_like=True):
    """A link to a drawn paper."""

    id: str
    weight: float
    why: str = ""


def undrawn(atlas: Atlas, rows: list[int]) -> list[tuple[Node, list[Tie]]]:
    """Each paper with its ties, the strongest first."""
    from kg.queries.layout.paper_map import nearest_drawn

    if not rows:
        return []
    places, weights = nearest_drawn(atlas.overview, np.array(rows), atlas.drawn)
    topics, papers = {topic: at for at, topic in enumerate(atlas.topics)}, []
    for row, others, values in zip(rows, atlas.drawn[places].tolist(), weights.tolist(), strict=True):
        node = atlas.node(row)
        node.topic, node.page = topics.get(atlas.paper(row)["topic"], -1), address("papers", node.id)
        ties = [Tie(atlas.ids[other], round(value, 4)) for other, value in zip(others, values, strict=True) if value]
        papers.append((node, ties[:_LINKS_EACH]))
    return papers


def undrawn_script(atlas: Atlas) -> bytes:
    """All of them with their reasons, as a script for a site."""
    published = []
    for rows in chunks(np.setdiff1d(np.arange(len(atlas.ids)), atlas.drawn), _BLOCK):
        papers = undrawn(atlas, rows.tolist())
        whys = iter(atlas.link_whys([(node.id, tie.id) for node, ties in papers for tie in ties]))
        for node, ties in papers:
            node.id = public_id(node.id)
            published.append((node, [Tie(public_id(tie.id), tie.weight, next(whys)) for tie in ties]))
    return b"window.undrawnPapers = " + msgspec.json.encode(published) + b";\n"
