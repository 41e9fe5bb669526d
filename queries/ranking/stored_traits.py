"""Papers' traits from a build's arrays. A page explains eighty neighbours, whose rows the graph gives too slowly."""

import polars as pl

from kg.loader.arrays import columns_of
from kg.loader.graph import schema
from kg.loader.graph.frames import scan
from kg.loader.models.settings import DECIMALS
from kg.queries.reasons import Traits
from kg.queries.snapshot import Snapshot


class StoredTraits:
    """A test holds these equal to the saved query `traits`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._ranker, tables = snapshot.ranker, snapshot.build.tables
        self._top_words = self._ranker.files.read("top_words")
        self._words = scan(self._ranker.files.vocabulary).select("name").collect()["name"]
        papers, works = (scan(schema.table_path(tables, table)) for table in (schema.PAPER, schema.WORK))
        self._cited = pl.concat(
            [
                papers.select(kind=pl.lit("paper"), id="id", name="title"),
                works.select(kind=pl.lit("work"), id="id", name=pl.coalesce("title", "reference")),
            ]
        ).collect()

    def of(self, paper: str) -> Traits:
        traits, evidence = Traits({paper}), self._ranker.index.papers
        if (row := self._ranker.row_of.get(paper)) is None:
            return traits
        span = slice(*self._top_words.indptr[row : row + 2])
        weights = self._top_words.data[span].astype(float).round(DECIMALS).tolist()
        traits.phrases.update(zip(self._words[self._top_words.indices[span]].to_list(), weights, strict=True))
        people = map(self._ranker.person, columns_of(evidence.authors, row))
        links = [("author", person, str(name)) for person, name in people]
        links += map(self._cited.row, columns_of(evidence.references, row))
        traits.links = {(kind, key): name for kind, key, name in sorted(links)}
        return traits
