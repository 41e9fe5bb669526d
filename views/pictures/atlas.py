"""What pictures are drawn from: one build's papers, vectors and neighbours, by row number."""

import re
from functools import cached_property, lru_cache
from urllib.parse import quote

import numpy as np
import polars as pl

from kg.loader.arrays import Floats, Integers
from kg.loader.graph import schema
from kg.queries.answers import Row
from kg.queries.bulk import BulkSnapshot
from kg.queries.reasons import Traits, reasons, traits_of
from kg.queries.snapshot import Snapshot
from kg.views.pictures.picture import Node, Picture

_FIELDS = ("id", "title", "authors", "year", "venue", "gist", "topic", "centrality", "doi", "arxiv", "url")
_CITATION_CLAUSE = re.compile(r"(?:cited by it; cites it|cited by it|cites it)$")  # a link has no "it"
_CACHED = 6_000
_LARGE = 20_000  # papers


def names(authors: list[str]) -> str:
    return ", ".join(authors[:3]) + " et al." * (len(authors) > 3)


def byline(paper: Row) -> str:
    published = " ".join(str(part) for part in (paper["venue"], paper["year"]) if part)
    return " · ".join(filter(None, (names(paper["authors"]), published)))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def web_links(paper: Row) -> dict[str, str]:
    """Addresses by name. A record's `url` may as well be a script or a path on this machine."""
    links = {
        "DOI": paper["doi"] and f"https://doi.org/{quote(paper['doi'])}",
        "arXiv": paper["arxiv"] and f"https://arxiv.org/abs/{quote(paper['arxiv'])}",
        "Source": re.fullmatch(r"(?i)https?://\S+", paper["url"] or "") and paper["url"],
    }
    return {name: link for name, link in links.items() if link}


class Atlas:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self.bulk = snapshot, BulkSnapshot(snapshot)
        ranker = snapshot.ranker
        self.ids = ranker.ids
        self.is_large = len(self.ids) > _LARGE  # too much so to hold every paper's words in memory
        self.rows = {paper: row for row, paper in enumerate(self.ids)}
        self.vectors: Floats = ranker.evidence.lsi
        self.nearest: Integers = ranker.files.read("nearest-combined-papers")
        self.weights: Floats = ranker.files.read("nearest-combined-weights")
        self.paper = lru_cache(_CACHED)(self._paper)
        self.author = lru_cache(_CACHED)(self._author)
        self._traits = lru_cache(_CACHED)(self._read_traits)

    def _authorship(self) -> pl.LazyFrame:
        authors = self.bulk.table(schema.AUTHOR).select("name", "family", target="id")
        return self.bulk.table(schema.WRITTEN_BY).join(authors, on="target")

    @cached_property
    def papers(self) -> pl.DataFrame:
        """With the first author's `family` name, in the order of the models' rows."""
        first = self._authorship().group_by(id="source").agg(pl.col("family").sort_by("position").first())
        fields = self.bulk.table(schema.PAPER).select(*_FIELDS, "folded").join(first, on="id", how="left")
        order = pl.LazyFrame({"id": self.ids}, schema={"id": pl.String}).with_row_index("row")
        return order.join(fields, on="id", maintain_order="left").collect()

    @cached_property
    def authors(self) -> pl.DataFrame:
        """Each with the `rows` of their papers and what those have in common, the most prolific first."""
        papers = self.papers.lazy().select("row", "topic", "centrality", "year", "title", source="id")
        return (
            self._authorship()
            .join(papers, on="source")
            .sort("row")
            .group_by(id="target")
            .agg(
                pl.first("name", "family"),
                rows="row",
                papers=pl.len(),
                most_central=pl.col("title").sort_by("centrality", "row").last(),
                topic=pl.col("topic").drop_nulls().mode().min(),
                centrality=pl.sum("centrality").round(2),
                year=pl.median("year").cast(pl.Int64),
            )
            .sort("papers", "family", "id", descending=[True, False, False])
            .collect()
        )

    @cached_property
    def author_rows(self) -> dict[str, int]:
        return {author: row for row, author in enumerate(self.authors["id"])}

    def _author(self, author: str) -> Row:
        """With the sum of their papers' LSI vectors."""
        person = self.authors.row(self.author_rows[author], named=True)
        return person | {"vector": self.vectors[person["rows"]].sum(axis=0)}

    @cached_property
    def topics(self) -> dict[str, Row]:
        """The LDA topics by id, in the order of the model's columns."""
        topics = self.bulk.table(schema.TOPIC).filter(model="lda").sort("number").collect()
        return {topic["id"]: topic for topic in topics.to_dicts()}

    @cached_property
    def topic_names(self) -> dict[str, str]:
        return {topic: row["name"] for topic, row in self.topics.items()}

    def _paper(self, row: int) -> Row:
        paper = self.papers.row(row, named=True)
        return paper | {"byline": byline(paper), "link": next(iter(web_links(paper).values()), "")}

    def node(self, row: int) -> Node:
        return paper_node(self.paper(row))

    def _read_traits(self, paper: str) -> Traits:
        return traits_of(self.bulk, [paper])[paper]

    def whys(self, pairs: list[tuple[str, str]]) -> list[str]:
        papers = list({paper for pair in pairs for paper in pair})
        traits = traits_of(self.snapshot, papers) if self.is_large else {paper: self._traits(paper) for paper in papers}
        return [reasons(traits[paper], traits[other])["why"] for paper, other in pairs]

    def explained(self, picture: Picture) -> Picture:
        """With what its ends share on each link of similarity."""
        links, nodes = [link for link in picture.links if link.relation == "similar"], picture.nodes
        whys = self.whys([(nodes[link.source].id, nodes[link.target].id) for link in links])
        for link, why in zip(links, whys, strict=True):
            link.why = _CITATION_CLAUSE.sub("one cites the other", why)
        return picture

    def ties(self, rows: Integers) -> Floats:
        """The stored weights among a few papers, and 0 where neither is among the other's nearest."""
        is_match = self.nearest[rows][:, :, None] == rows
        weights = np.einsum("ijk,ij->ik", is_match, self.weights[rows])
        np.fill_diagonal(weights, 0)
        return np.asarray(np.maximum(weights, weights.T))


def paper_node(paper: Row) -> Node:
    return Node(
        id=paper["id"],
        title=paper["title"],
        label=f"{paper['family']} {paper['year'] or ''}".strip() if paper["family"] else "",
        byline=paper.get("byline") or byline(paper),
        text=paper["gist"] or "",
        year=paper["year"],
        centrality=paper["centrality"],
        url=paper.get("link") or next(iter(web_links(paper).values()), ""),
    )
