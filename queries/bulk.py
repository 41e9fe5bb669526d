"""The saved queries about one paper or one author, answered from a build's tables.

Asking the graph about each of thousands of papers takes minutes. Here a table is read and sorted once.
"""

from collections import Counter, defaultdict
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import Any

import polars as pl

from kg.loader.graph import schema
from kg.queries.answers import Brief, FullRecord, Row
from kg.queries.snapshot import Snapshot

_SMALLEST_AUTHOR_SHARE = 0.05


class Grouped:
    """The rows of a frame by the value of its column `of`, in the frame's order."""

    def __init__(self, frame: pl.LazyFrame) -> None:
        whole = frame.sort("of", maintain_order=True).collect()
        runs = whole["of"].rle().struct.unnest()
        starts = runs["len"].cum_sum() - runs["len"]
        self._spans = dict(zip(runs["value"], zip(starts, runs["len"], strict=True), strict=True))
        self._frame = whole.drop("of")

    def __getitem__(self, key: object) -> list[Row]:
        return self._frame.slice(*self._spans[key]).to_dicts() if key in self._spans else []


def _heaviest(rows: list[Row], k: int, by: str = "weight") -> list[Row]:
    return sorted(rows, key=lambda row: (-row[by], row["id"]))[:k]


class BulkSnapshot(Snapshot):
    """Gives the graph's rows. A query with no `_ask_` method here goes to the graph."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot.folder, snapshot.build, snapshot.graph)
        self._neighbours_of = lru_cache(8192)(self._combined_neighbours)

    def ask(self, name: str, /, returning: str | None = None, **arguments: Any) -> list[Any]:
        if returning is None and (own := getattr(self, f"_ask_{name}", None)):
            return list(own(**arguments))
        return super().ask(name, returning, **arguments)

    def table(self, table: schema.Table) -> pl.LazyFrame:
        return pl.scan_parquet(schema.table_path(self.build.tables, table), glob=False)

    def _from(self, edges: schema.Edges) -> pl.LazyFrame:
        """Each edge as `of`, its source, with its properties and its target's."""
        joined = self.table(edges).join(self.table(edges.target), left_on="target", right_on="id")
        return joined.rename({"source": "of", "target": "id"})

    @cached_property
    def _briefs(self) -> dict[str, Row]:
        return {row["id"]: row for row in self.table(schema.PAPER).select(*Brief.__annotations__).collect().to_dicts()}

    @cached_property
    def _shown(self) -> Grouped:
        details = self.table(schema.DETAILS).rename({"reference_list": "references"})
        records = self.table(schema.PAPER).select(*FullRecord.__annotations__, of="id")
        return Grouped(records.join(details, on="id"))

    @cached_property
    def _words(self) -> Grouped:
        words = self.table(schema.PAPER_WORDS).select("weight", of="source", word="target")
        return Grouped(words.sort("weight", "word", descending=[True, False]))

    @cached_property
    def _topics(self) -> Grouped:
        topics = self._from(schema.HAS_TOPIC).select("of", "model", "id", "name", "weight")
        return Grouped(topics.sort("model", -pl.col("weight").abs(), "id"))

    @cached_property
    def _similar(self) -> Grouped:
        return Grouped(self.table(schema.SIMILAR_TO).rename({"source": "of"}).sort("model", "rank"))

    @cached_property
    def citations(self) -> Grouped:
        """By paper: `direction` and the other paper's `id`."""
        ends = {"cites": ("source", "target"), "cited_by": ("target", "source")}
        return Grouped(
            pl.concat(
                self.table(schema.CITES).select(of=of, id=other, direction=pl.lit(direction)).sort("id")
                for direction, (of, other) in ends.items()
            )
        )

    @cached_property
    def _traits(self) -> Grouped:
        def linked(kind: str, edges: schema.Edges, name: pl.Expr) -> pl.LazyFrame:
            return self._from(edges).select("of", kind=pl.lit(kind), key="id", name=name, weight=1.0)

        kinds = [
            self.table(schema.PAPER_WORDS).select(
                of="source", kind=pl.lit("phrase"), key="target", name="target", weight="weight"
            ),
            linked("author", schema.WRITTEN_BY, pl.col("name")),
            linked("paper", schema.CITES, pl.col("title")),
            linked("work", schema.REFERS_TO, pl.coalesce("title", "reference")),
        ]
        return Grouped(pl.concat(kinds).sort("kind", "key").with_columns(paper="of"))

    @cached_property
    def authors_of(self) -> Grouped:
        """By paper: the `id` and `name` of each author, in the printed order."""
        return Grouped(self._from(schema.WRITTEN_BY).sort("position").select("of", "id", "name"))

    @cached_property
    def _people(self) -> dict[str, Row]:
        written = self._from(schema.WRITTEN_BY).group_by("id").agg(pl.first("name", "spellings"), papers="of")
        return {row["id"]: row for row in written.collect().to_dicts()}

    @cached_property
    def _author_ids(self) -> defaultdict[str, list[str]]:
        grouped = self.table(schema.WRITTEN_BY).group_by("source").agg("target").collect()
        return defaultdict(list, grouped.iter_rows())

    def _combined_neighbours(self, paper: str) -> list[tuple[str, float]]:
        return [(row["target"], row["weight"]) for row in self._similar[paper] if row["model"] == "combined"]

    def _joint_papers(self, author: str) -> Counter[str]:
        return Counter(each for paper in self._people[author]["papers"] for each in self._author_ids[paper])

    def _person(self, author: str, **more: float) -> Row:
        return {"id": author, "name": self._people[author]["name"], **more}

    def _ask_show(self, paper: str) -> list[Row]:
        return self._shown[paper]

    def _ask_words(self, paper: str) -> list[Row]:
        return self._words[paper]

    def _ask_paper_topics(self, paper: str) -> list[Row]:
        return self._topics[paper]

    def _ask_neighbours(self, paper: str) -> list[Row]:
        return [self._briefs[row.pop("target")] | row for row in self._similar[paper]]

    def _ask_citations(self, paper: str) -> list[Row]:
        return [self._briefs[row["id"]] | row for row in self.citations[paper]]

    def _ask_traits(self, papers: list[str]) -> list[Row]:
        return [row for paper in papers for row in self._traits[paper]]

    def _ask_author(self, author: str) -> list[Row]:
        return [self._people[author] | {"papers": len(self._people[author]["papers"])}]

    def _ask_author_papers(self, author: str) -> list[Row]:
        papers = (self._briefs[paper] for paper in self._people[author]["papers"])
        return sorted(papers, key=lambda paper: (-(paper["year"] or 0), paper["id"]))

    def _ask_author_topics(self, author: str, k: int) -> list[Row]:
        totals: dict[str, Row] = {}
        for row in (row for paper in self._people[author]["papers"] for row in self._topics[paper]):
            if row["model"] == "lda" and row["weight"] >= _SMALLEST_AUTHOR_SHARE:
                totals.setdefault(row["id"], row | {"weight": 0})["weight"] += row["weight"]
        return _heaviest([row | {"weight": round(row["weight"], 4)} for row in totals.values()], k)

    def _ask_coauthors(self, author: str, k: int) -> list[Row]:
        joint = self._joint_papers(author)
        rows = [self._person(other, papers=joint[other]) for other in joint.keys() - {author}]
        return _heaviest(rows, k, by="papers")

    def _ask_kindred(self, author: str, k: int) -> list[Row]:
        circle = self._joint_papers(author)
        near: defaultdict[str, list[tuple[str, float]]] = defaultdict(list)
        for paper in self._people[author]["papers"]:
            for neighbour in self._neighbours_of(paper):
                for other in self._author_ids[neighbour[0]]:
                    near[other].append(neighbour)
        weights = {other: round(sum(map(itemgetter(1), near[other])), 4) for other in near.keys() - circle}
        best = sorted(weights, key=lambda other: (-weights[other], other))[:k]
        return [self._person(other, papers=len(dict(near[other])), weight=weights[other]) for other in best]
