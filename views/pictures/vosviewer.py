"""A picture in VOSviewer's JSON format: https://app.vosviewer.com/docs/file-types/json-file-type/"""

import html
import json
from typing import Any

from kg.views.pictures.picture import Node, Picture


def _as_text(text: str) -> str:
    """A description is HTML, in which VOSviewer also takes `{name}` for a placeholder unless a tag parts it."""
    return html.escape(text).replace("{", "{<wbr>")


def _item(picture: Picture, number: int, node: Node) -> dict[str, Any]:
    lines = [_as_text(line) for line in (node.byline, node.text, node.why) if line]
    size = picture.measures.size if picture.measures else "share" if picture.kind == "topics" else "centrality"
    item: dict[str, Any] = {
        "id": number,
        "label": node.title if picture.kind == "authors" else node.label or node.title,
        "description": "<br>".join([f"<b>{_as_text(node.title)}</b>", *lines]),
        "x": node.x,
        "y": -node.y,
        "weights": {size.capitalize(): node.centrality},
    }
    if node.topic >= 0:
        item["cluster"] = node.topic + 1
    if node.year:
        item["scores"] = {"Year": node.year}
    return item | ({"url": node.url} if node.url else {})


def vosviewer_json(picture: Picture) -> bytes:
    # VOSviewer adds up the links of a pair, so a citation counts only where there is no other.
    strengths: dict[tuple[int, ...], float] = {}
    for link in sorted(picture.links, key=lambda link: link.relation == "cites"):
        strengths.setdefault(tuple(sorted((link.source + 1, link.target + 1))), link.weight)
    network = {
        "items": [_item(picture, number, node) for number, node in enumerate(picture.nodes, 1)],
        "links": [{"source_id": a, "target_id": b, "strength": weight} for (a, b), weight in strengths.items()],
        "clusters": [{"cluster": number, "label": shade.name} for number, shade in enumerate(picture.topics, 1)],
    }
    noun = picture.kind.capitalize()
    content = {
        "network": network,
        "config": {
            "terminology": {"item": noun.removesuffix("s"), "items": noun},
            "parameters": {"largest_component": False},
        },
        "info": {"title": picture.title, "description": _as_text(picture.caption)},
    }
    return json.dumps(content, ensure_ascii=False).encode()
