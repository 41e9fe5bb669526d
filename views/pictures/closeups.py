"""Pictures of a few dozen nodes: around a paper, a draft, a topic or an author."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
from msgspec.structs import replace

from kg.loader.arrays import Floats, Integers, columns_of, unit_rows
from kg.queries.answers import AuthorPage, Hit, TopicPage
from kg.queries.layout.points import separate
from kg.views.pictures import palette
from kg.views.pictures.atlas import Atlas
from kg.views.pictures.picture import Link, Node, Picture
from kg.views.pictures.small_layout import arrange, place, radii_of, strongest_links
from kg.views.wording import counted

_NEIGHBOURS, TOPIC_PAPERS, PEOPLE = 28, 32, 12
_LINKS_EACH, _SPOKES = 3, 8
_LSI_SHARE = 0.25  # orders the many pairs that have no stored weight
_PAPERS_CAPTION = "Closer papers are more alike; larger ones are more central in the library."


def _finished(
    atlas: Atlas,
    kind: Literal["papers", "authors"],
    wording: tuple[str, str],
    nodes: list[Node],
    topics: list[str | None],
    likeness: Floats,
    links: list[Link],
    subject: int = -1,
) -> Picture:
    shades, legend = palette.local_shades(topics, atlas.topic_names)
    numbers: dict[str | None, int] = {shade.id: at for at, shade in enumerate(shades)}
    for node, topic in zip(nodes, topics, strict=True):
        node.topic = numbers.get(topic, -1)
    room = 1 / np.sqrt(max(len(nodes), 26))
    radii = radii_of(nodes, 0.42 * room)
    if subject >= 0:
        radii[subject] = max(radii[subject], 0.27 * room)
    place(nodes, separate(arrange(likeness, subject), radii, 0.95 * room), radii)
    years = palette.year_colours(node.year for node in nodes)
    title, caption = wording
    if any(link.relation == "cites" for link in links):
        caption += " Arrows are citations."
    return Picture(kind, title, caption, nodes, links, shades, legend, years, subject)


def _among(atlas: Atlas, rows: Integers) -> tuple[Floats, list[Link]]:
    """How alike some papers are, and their links."""
    weights, vectors, cites = atlas.weights_among(rows), atlas.overview.lsi[rows], atlas.overview.cites
    places = {row: at for at, row in enumerate(rows.tolist())}
    citations = [
        Link(at, places[cited], 1.0, "cites")
        for row, at in places.items()
        for cited in columns_of(cites, row)
        if cited in places
    ]
    return weights + _LSI_SHARE * vectors @ vectors.T, strongest_links(weights, _LINKS_EACH) + citations


def _spokes(nodes: list[Node], subject: int) -> list[Link]:
    return [Link(subject, at, node.weight) for at, node in enumerate(nodes) if node.weight][:_SPOKES]


def _around(atlas: Atlas, row: int, count: int) -> dict[int, float | None]:
    """The nearest with their weights, then what it cites or is cited by, then the neighbours' nearest."""

    def nearest(row: int) -> list[tuple[int, float]]:
        pairs = zip(*(part[row].tolist() for part in atlas.overview.nearest), strict=True)
        return [(other, weight) for other, weight in pairs if weight > 0]

    chosen: dict[int, float | None] = {other: round(min(weight, 1), 4) for other, weight in nearest(row)}
    further: dict[int, float] = {}
    for near, weight in nearest(row):
        for other, onward in nearest(near):
            further[other] = further.get(other, 0) + weight * onward
    for cited in columns_of(atlas.overview.citations, row):
        further[cited] = further.get(cited, 0) + 1
    for other in sorted(further.keys() - {row}, key=lambda other: (-further[other], other)):
        chosen.setdefault(other, None)
    return dict(list(chosen.items())[:count])


def neighbour_count(atlas: Atlas) -> int:
    """How many neighbours to draw: fewer in a small library, where the last would be unrelated."""
    return min(_NEIGHBOURS, max(12, len(atlas.ids) // 4))


def neighbourhoods(atlas: Atlas, papers: list[str], count: int | None = None) -> list[Picture]:
    """A picture for each paper. They are made together, since one question gives the reasons for all."""
    arounds = {paper: _around(atlas, atlas.rows[paper], count or neighbour_count(atlas)) for paper in papers}
    whys = iter(atlas.whys([(paper, atlas.ids[row]) for paper, around in arounds.items() for row in around]))
    return [_neighbourhood(atlas, paper, around, whys) for paper, around in arounds.items()]


def _neighbourhood(atlas: Atlas, paper: str, around: dict[int, float | None], whys: Iterator[str]) -> Picture:
    rows = [atlas.rows[paper], *around]
    nodes = [atlas.node(row) for row in rows]
    for node, weight in zip(nodes[1:], around.values(), strict=True):
        node.weight, node.why = weight, next(whys)
    likeness, links = _among(atlas, np.array(rows))
    likeness[0] = likeness[:, 0] = [1, *(weight or 0 for weight in around.values())]
    drawn = {link.target for link in links if link.source == 0 and link.relation == "similar"}
    links[:0] = [link for link in _spokes(nodes, 0) if link.target not in drawn]
    topics = [atlas.paper(row)["topic"] for row in rows]
    return _finished(atlas, "papers", (nodes[0].title, _PAPERS_CAPTION), nodes, topics, likeness, links, 0)


def around_draft(atlas: Atlas, hits: list[Hit]) -> Picture:
    """A draft among its hits. It is the last node."""
    hits = [hit for hit in hits if hit["id"] in atlas.rows]
    rows = [atlas.rows[hit["id"]] for hit in hits]
    nodes = [atlas.node(row) for row in rows]
    for node, hit in zip(nodes, hits, strict=True):
        node.weight, node.why = hit["weight"], hit["why"]
    likeness, links = _among(atlas, np.array(rows, int))
    likeness = np.pad(likeness, (0, 1))
    likeness[-1] = likeness[:, -1] = [*(hit["weight"] for hit in hits), 1]
    links += [replace(link, why=nodes[link.target].why) for link in _spokes(nodes, len(hits))]
    nodes.append(Node("", "Your draft"))
    topics = [*(atlas.paper(row)["topic"] for row in rows), None]
    wording = ("Your draft", _PAPERS_CAPTION)
    return _finished(atlas, "papers", wording, nodes, topics, likeness, links, len(hits))


def topic_papers(atlas: Atlas, topic: TopicPage) -> Picture:
    papers = [paper for paper in topic["top_papers"] if paper["id"] in atlas.rows]
    rows = [atlas.rows[paper["id"]] for paper in papers]
    nodes = [atlas.node(row) for row in rows]
    for node, paper in zip(nodes, papers, strict=True):
        is_share = topic["id"] in atlas.topics
        node.why = f"{paper['weight']:.0%} of it is on this topic" if is_share else f"weighs {paper['weight']:.2f}"
    topics = [atlas.paper(row)["topic"] for row in rows]
    wording = (topic["name"], f"The topic's {counted(len(rows), 'strongest paper')}. {_PAPERS_CAPTION}")
    picture = _finished(atlas, "papers", wording, nodes, topics, *_among(atlas, np.array(rows, int)))
    picture.colouring = "year" if len(picture.years) > 1 else "topic"
    return picture


def circle(atlas: Atlas, author: AuthorPage) -> Picture:
    """An author among their co-authors and kindred authors, placed by what they write about."""
    kindred = {each["id"]: each["papers"] for each in author["kindred"]}
    whys = {
        author["id"]: "",
        **{each["id"]: f"co-author of {counted(each['papers'], 'paper')}" for each in author["coauthors"]},
        **{id: f"no joint paper, but {counted(count, 'paper')} near this author's" for id, count in kindred.items()},
    }
    people = [atlas.overview.author(person) for person in whys]
    nodes = [
        Node(
            person["id"],
            person["name"],
            label=person["family"],
            byline=counted(person["papers"], "paper"),
            text=person["most_central"],
            year=person["year"],
            centrality=person["centrality"],
            why=whys[person["id"]],
        )
        for person in people
    ]
    vectors = unit_rows(np.array([atlas.overview.lsi[person["rows"]].sum(axis=0) for person in people]))
    likeness = vectors @ vectors.T
    papers = [set(person["rows"]) for person in people]
    joint = np.array([[len(one & other) for other in papers] for one in papers], float)
    links = [
        replace(link, why=counted(round(link.weight), "joint paper"))
        for link in strongest_links(joint, len(people), "coauthor")
    ]
    for at in np.flatnonzero(joint[0] == 0).tolist():
        why = f"no joint paper, but {counted(kindred[nodes[at].id], 'paper')} near those of {author['name']}"
        links.append(Link(0, at, round(max(0.01, float(likeness[0, at])), 4), why=why))
    caption = "Closer people write more alike; larger ones are more central. Solid lines join co-authors."
    coauthors = len({other for row in papers[0] for other in atlas.paper(row)["author_ids"]}) - 1
    if (shown := len(author["coauthors"])) < coauthors:
        caption = f"Shows {shown} of {coauthors:,} co-authors, those with the most joint papers. {caption}"
    topics = [person["topic"] for person in people]
    return _finished(atlas, "authors", (author["name"], caption), nodes, topics, likeness, links, 0)
