"""What the pictures of one library share: its overview, its topics, and its papers as nodes."""

import re
from collections.abc import Mapping
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np
import polars as pl

from kg.loader.arrays import Floats, Integers
from kg.queries import Library
from kg.queries.answers import Row
from kg.views.pictures.picture import Node, Picture
from kg.views.publishing import public_link
from kg.views.wording import byline, web_links

_CITATION_CLAUSE = re.compile(r"(?:cited by it; cites it|cited by it|cites it)$")  # a link has no "it"
_CACHED, _CACHED_LINKS = 6_000, 100_000


class Atlas:
    def __init__(self, library: Library) -> None:
        """`library` must be pinned, so that rows and ids keep their meaning."""
        self.library, self.overview = library, library.overview()
        self.ids, self.rows = self.overview.ids, self.overview.rows
        self.topics = {topic["id"]: topic for topic in library.topics()}  # in the order of the model's columns
        self.topic_names = {topic: row["name"] for topic, row in self.topics.items()}
        self.paper = lru_cache(_CACHED)(partial(_paper, self.overview.papers))
        self._link_whys: dict[tuple[str, str], str] = {}

    def node(self, row: int) -> Node:
        paper = self.paper(row)
        return Node(
            id=paper["id"],
            title=paper["title"],
            label=f"{paper['family']} {paper['year'] or ''}".strip() if paper["family"] else "",
            byline=paper["byline"],
            text=paper["gist"] or "",
            year=paper["year"],
            centrality=paper["centrality"],
            url=paper["link"],
        )

    def whys(self, pairs: list[tuple[str, str]]) -> list[str]:
        return [reasons["why"] for reasons in self.library.why_each(pairs)]

    def link_whys(self, pairs: list[tuple[str, str]]) -> list[str]:
        """Reasons that read the same from both ends. The paper that has the other among its nearest is asked."""
        nearest, rows = self.overview.nearest.papers, self.rows
        asked = [(one, other) if rows[other] in nearest[rows[one]].tolist() else (other, one) for one, other in pairs]
        known = self._link_whys  # a site draws each link in many pictures
        new = [pair for pair in asked if pair not in known]
        for pair, why in zip(new, self.whys(new), strict=True):
            known[pair] = _CITATION_CLAUSE.sub("one cites the other", why)
        if len(known) > _CACHED_LINKS:
            self._link_whys = {}
        return [known[pair] for pair in asked]

    def explained(self, picture: Picture) -> Picture:
        """The picture, with the reasons on each link between similar papers. The explorer asks for those later."""
        if picture.kind == "papers":
            links, nodes = [link for link in picture.links if link.relation == "similar"], picture.nodes
            whys = self.link_whys([(nodes[link.source].id, nodes[link.target].id) for link in links])
            for link, why in zip(links, whys, strict=True):
                link.why = why
        return picture

    @cached_property
    def drawn(self) -> Integers:
        """The rows of the papers on the explorer's and a site's map."""
        from kg.queries.layout.paper_map import drawn_papers

        return drawn_papers(self.overview)["row"].to_numpy()

    def weights_among(self, rows: Integers) -> Floats:
        """The stored weights among a few papers, and 0 where neither is among the other's nearest."""
        nearest = self.overview.nearest
        weights = np.einsum("ijk,ij->ik", nearest.papers[rows][:, :, None] == rows, nearest.weights[rows])
        np.fill_diagonal(weights, 0)
        return np.asarray(np.maximum(weights, weights.T))


def public_address(paper: Mapping[str, Any]) -> str:
    """The best link to a paper that may be published, if any."""
    return next(iter(web_links({**paper, "url": public_link(paper["url"])}).values()), "")


def _paper(papers: pl.DataFrame, row: int) -> Row:
    paper = papers.row(row, named=True)
    return paper | {"byline": byline(paper), "link": public_address(paper)}
