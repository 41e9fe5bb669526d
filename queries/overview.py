"""The whole library at once, as tables and arrays. A paper has the same row in all of them."""

from collections.abc import Callable, Collection
from functools import cached_property
from typing import Any

import polars as pl

from kg.loader.arrays import Floats, Sparse
from kg.loader.graph import schema
from kg.loader.graph.frames import scan
from kg.queries.answers import Row
from kg.queries.snapshot import Snapshot

_FIELDS = ("id", "title", "folded", "authors", "year", "venue", "gist", "topic", "centrality", "doi", "arxiv", "url")
_FILTERED = ("id", "year", "folded_venue", "folded_tags", "added", "topic")
_TOPIC_SHARE = 0.2  # as in paper_ids.cypher


class Overview:
    """Its tables are read on first use, so use it within `Library.pinned` if a load may run meanwhile."""

    def __init__(self, snapshot: Snapshot) -> None:
        ranker, self._tables = snapshot.ranker, snapshot.build.tables
        self.ids, self.rows = ranker.ids, ranker.row_of
        self.index = ranker.index
        self.lsi: Floats = ranker.index.papers.lsi
        self.lda: Floats = ranker.index.papers.lda  # square roots of the topic shares
        self.nearest = ranker.files.nearest("combined")
        self.citations = ranker.index.papers.citations  # papers by papers, either way
        self._references = ranker.index.papers.references

    def _table(self, table: schema.Table) -> pl.LazyFrame:
        return scan(schema.table_path(self._tables, table))

    def _authorship(self) -> pl.LazyFrame:
        authors = self._table(schema.AUTHOR).select("name", "family", target="id")
        return self._table(schema.WRITTEN_BY).join(authors, on="target")

    @cached_property
    def cites(self) -> Sparse:
        """Papers by papers, true where the row cites the column."""
        return self._references[:, : len(self.ids)] > 0

    @cached_property
    def papers(self) -> pl.DataFrame:
        """The main properties of `Paper`, with `row`, `author_ids` and the first author's `family` name."""
        bylines = self._authorship().sort("position").group_by(id="source").agg(pl.first("family"), author_ids="target")
        fields = self._table(schema.PAPER).select(_FIELDS).join(bylines, on="id", how="left", maintain_order="left")
        return fields.with_columns(pl.col("author_ids").fill_null([])).with_row_index("row").collect()

    @cached_property
    def authors(self) -> pl.DataFrame:
        """The most prolific first, each with their papers' `rows`, commonest `topic` and median `year`."""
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

    def author(self, author: str) -> Row:
        return self.authors.row(self.author_rows[author], named=True)

    def top_words(self, count: int) -> dict[str, list[str]]:
        """By paper id, best first."""
        best = pl.col("target").sort_by("weight", "target", descending=True).head(count)
        return dict(self._table(schema.PAPER_WORDS).group_by("source").agg(best).collect().iter_rows())

    @cached_property
    def _filtered(self) -> pl.DataFrame:
        return self._table(schema.PAPER).select(_FILTERED).collect()

    def having(self, **fields: object) -> set[str]:
        """The ids of the papers whose fields have these values."""
        return set(self.papers.filter(**fields)["id"].to_list())

    def passing(self, arguments: Row) -> set[str]:
        """What `paper_ids.cypher` gives without the user's tags, many times sooner. A test holds them equal."""

        def linked(edges: schema.Edges, target: str, *more: pl.Expr) -> pl.Expr:
            return pl.col("id").is_in(self._table(edges).filter(*more, target=target).collect()["source"].implode())

        tests: dict[str, Callable[[Any], pl.Expr]] = {
            "first_year": pl.col("year").ge,
            "last_year": pl.col("year").le,
            "first_added": pl.col("added").ge,
            "last_added": pl.col("added").le,
            "venue": lambda words: pl.col("folded_venue").str.contains(words, literal=True),
            "author": lambda author: linked(schema.WRITTEN_BY, author),
            "topic": lambda id: pl.col("topic").eq(id) | linked(schema.HAS_TOPIC, id, pl.col("weight") >= _TOPIC_SHARE),
            "tags": lambda tags: pl.all_horizontal(pl.col("folded_tags").list.contains(tag) for tag in tags),
        }
        given = [tests[name](value) for name, value in arguments.items() if value]
        return set(self._filtered.lazy().filter(True, *given).select("id").collect()["id"].to_list())

    def among(self, ids: Collection[str] | None) -> pl.DataFrame:
        """The `id`, `year` and `row` of some papers, or of all, in the order of the saved query `papers`."""
        if ids is None:
            return self._newest_first
        return self._newest_first.filter(pl.col("id").is_in(pl.Series(ids, dtype=pl.String).implode()))

    @cached_property
    def _newest_first(self) -> pl.DataFrame:
        return self._filtered.select("id", "year").with_row_index("row").sort(-pl.col("year").fill_null(0), "id")

    @cached_property
    def topic_shares(self) -> pl.DataFrame:
        """The `weight` of each LDA `topic` in each `row` that has some of it."""
        edges = self._table(schema.HAS_TOPIC).filter(pl.col("target").str.starts_with("lda-"))
        rows = edges.join(self._newest_first.lazy(), left_on="source", right_on="id")
        return rows.select("row", "weight", topic=pl.col("target").cast(pl.Categorical)).collect()
