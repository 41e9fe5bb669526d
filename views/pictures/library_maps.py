"""Pictures of the whole library: the map of its papers, and its topics as bubbles."""

from collections import Counter

import numpy as np

from kg.loader.arrays import Floats, Integers
from kg.loader.models.topics.fields import headword
from kg.queries.layout.paper_map import DENSE, paper_map
from kg.queries.layout.points import Points, separate
from kg.queries.reasons import distinct_phrases
from kg.views.pictures import palette
from kg.views.pictures.atlas import Atlas
from kg.views.pictures.picture import Link, Node, Picture, Region
from kg.views.pictures.small_layout import place, radii_of
from kg.views.pictures.topic_fields import TopicFields
from kg.views.wording import counted

_LINKS_EACH = 3


def _regions(fields: TopicFields, topics: Integers, points: Points) -> list[Region]:
    headwords, regions = Counter(headword(shade.name) for shade in fields.shades), []
    for topic, papers in Counter(topics[topics >= 0].tolist()).most_common():
        name, members = fields.shades[topic].name, points[topics == topic]
        names = [", ".join(name.split(", ")[:2])]
        if headwords[headword(name)] == 1 and headword(name) != names[0]:
            names.append(headword(name))
        x, y = (round(float(np.median(axis)), 4) for axis in (members.real, members.imag))
        regions.append(Region(topic, names, papers, x, y))
    return regions


def _links(nearest: Integers, weights: Floats) -> list[Link]:
    sources, ranks = np.nonzero(weights[:, :_LINKS_EACH] > 0)
    values = weights[sources, ranks].astype(float).clip(0, 1).round(4)
    rows = zip(sources.tolist(), nearest[sources, ranks].tolist(), values.tolist(), strict=True)
    pairs = {(min(one, other), max(one, other)): weight for one, other, weight in rows}
    return [Link(*pair, weight) for pair, weight in pairs.items()]


def library_map(atlas: Atlas, fields: TopicFields, count: int | None = None) -> Picture:
    papers, nodes, links, regions = atlas.overview.papers, [], [], []
    if atlas.ids:
        papers, topics, points, radii, nearest, weights = paper_map(atlas.overview, fields.places, count)
        nodes = [atlas.node(row) for row in papers["row"]]
        for node, topic in zip(nodes, topics.tolist(), strict=True):
            node.topic = topic
        place(nodes, points, radii)
        links, regions = _links(nearest, weights), _regions(fields, topics, points)
    shown = counted(len(atlas.ids), "paper")
    if len(nodes) < len(atlas.ids):
        shown = f"{len(nodes):,} of {shown}, each among the most central of its topic"
    caption = f"{shown}. Closer papers are more alike; larger ones are more central."
    years = palette.year_colours(papers["year"])
    picture = Picture("papers", "Map of the library", caption, nodes, links, fields.shades, fields.legend, years)
    picture.regions, picture.dense, picture.undrawn = regions, len(nodes) > DENSE, len(atlas.ids) - len(nodes)
    return picture


def _why_related(words: list[str], others: list[str]) -> str:
    shared = ", ".join(distinct_phrases(word for word in words if word in others))
    return "papers on one have neighbours on the other" + (shared and f"; both use {shared}")


def topic_bubbles(atlas: Atlas, fields: TopicFields) -> Picture:
    topics = [atlas.library.run("topic", topic=topic)[0] for topic in atlas.topics]
    nodes = [
        Node(
            topic["id"],
            topic["name"],
            label=headword(topic["name"]),
            byline=f"{counted(topic['papers'], 'paper')} · {topic['papers'] / len(atlas.ids):.1%} of the library",
            centrality=round(topic["papers"] / len(atlas.ids), 6),
            topic=at,
            words=sorted(zip(topic["words"][:12], topic["weights"], strict=False), key=lambda word: -word[1]),
        )
        for at, topic in enumerate(topics)
    ]
    room = 1 / np.sqrt(max(len(nodes), 12))
    radii = radii_of(nodes, 1)
    radii *= 0.8 * room / (radii.mean() if nodes else 1)
    wide = 1.1 * fields.places.points.real + 0.75j * fields.places.points.imag
    place(nodes, separate(wide, radii, 0.14 * room, steps=80), radii)
    caption = "Closer topics have more similar papers; area follows the papers that have it as their main topic."
    links = [
        Link(one, other, weight, why=_why_related(topics[one]["words"], topics[other]["words"]))
        for one, other, weight in fields.places.links
    ]
    return Picture("topics", "Topics", caption, nodes, links, fields.shades, fields.legend, {})
