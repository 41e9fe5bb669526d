"""What a build keeps of its models, and how the next one carries them over."""

import zlib
from typing import NamedTuple

import numpy as np
import polars as pl

from kg.loader.arrays import Integers
from kg.loader.graph import schema
from kg.loader.library.archive.entries import NOWHERE, Archive
from kg.loader.library.builds.analysis import Analysis
from kg.loader.library.builds.evidence import Relations
from kg.loader.library.builds.fitted_files import read_models, write_models
from kg.loader.library.builds.model_files import ModelFiles
from kg.loader.library.folder import Build
from kg.loader.links.link import Links
from kg.loader.models.fitted import Features
from kg.loader.models.similarity.index import Evidence
from kg.loader.models.similarity.neighbours import Nearest, Neighbours
from kg.loader.records import Paper


def paper_index(papers: list[Paper], archive: Archive, link_digests: Integers) -> pl.DataFrame:
    """Per paper, where its text lies, and digests that tell the next load whether it has changed."""
    places = [archive.places.get(paper.text_key, NOWHERE) for paper in papers]
    digests = [
        zlib.crc32(f"{paper.title}\n{paper.abstract}".encode(), archive.text_digests.get(paper.text_key, 0))
        for paper in papers
    ]
    return pl.DataFrame(
        {
            "id": pl.Series([paper.id for paper in papers], dtype=pl.String),
            "batch": pl.Series([place.batch for place in places], dtype=pl.String),
            "row": pl.Series([place.row for place in places], dtype=pl.Int64),
            "text": pl.Series(digests, dtype=pl.Int64),
            "links": link_digests,
        }
    )


def save(build: Build, index: pl.DataFrame, analysis: Analysis, evidence: Evidence, neighbours: Neighbours) -> None:
    files = ModelFiles(build)
    index.write_parquet(files.papers)
    files.write_list("papers", index["id"].to_list())
    write_models(build, analysis.models)
    analysis.topics.write_parquet(files.topics)
    files.write(analysis.features._asdict() | evidence._asdict())
    files.write({"postings": evidence.terms.T.tocsr()})
    for model, nearest in neighbours.items():
        files.write(nearest._asdict(), f"nearest-{model}-")


def save_links(build: Build, links: Links, related: Relations, archive: Archive) -> None:
    files = ModelFiles(build)
    paper_of = {alias: paper.id for paper in links.papers for alias in paper.aliases}
    documents = ((entry.source, links.issued[entry.key]) for entry in archive.entries if entry.is_document)
    files.write_list("documents", [(path, paper_of[alias]) for path, alias in documents if alias in paper_of])
    files.write({"authors": related.authors, "cites": related.cites})
    files.write_list("people", [(person.id, *person.name) for person in links.people])
    files.write_list("works", [work.id for work in links.works])


class Earlier(NamedTuple):
    """The last build, seen from the papers of the new one."""

    build: Build
    size: int
    same_text: Integers  # per paper: its row there, or -1
    same_evidence: Integers

    @classmethod
    def compare(cls, build: Build, index: pl.DataFrame) -> "Earlier":
        old = pl.read_parquet(ModelFiles(build).papers, glob=False).with_row_index("old")

        def rows(*same: str) -> Integers:
            return (
                index.join(old, on=same, how="left", maintain_order="left")["old"]
                .cast(pl.Int64)
                .fill_null(-1)
                .to_numpy()
            )

        return cls(build, old.height, rows("id", "text"), rows("id", "text", "links"))

    @property
    def changes(self) -> int:
        kept = int(np.count_nonzero(self.same_text >= 0))
        return max(len(self.same_text), self.size) - kept

    def analysis(self, ids: pl.Series) -> tuple[Analysis, Integers]:
        """The analysis of the papers whose text is unchanged, and their rows in the new build."""
        files, kept = ModelFiles(self.build), np.flatnonzero(self.same_text >= 0)
        models, features = read_models(self.build), files.read_parts(Features)
        if not np.array_equal(self.same_text[kept], np.arange(self.size)):
            features = Features(*(part[self.same_text[kept]] for part in features))
        details, papers = (
            pl.scan_parquet(schema.table_path(self.build.tables, table), glob=False)
            for table in (schema.DETAILS, schema.PAPER)
        )
        summaries = (
            details.filter(pl.col("id").is_in(ids.gather(kept).implode()))
            .join(papers.select("id", "gist"), on="id", how="left", maintain_order="left")
            .select("id", "gist", "sentences", "positions", "scores")
        )
        return Analysis(models, pl.read_parquet(files.topics, glob=False), features, summaries), kept

    def neighbours(self, models: list[str]) -> Neighbours:
        return {model: ModelFiles(self.build).read_parts(Nearest, f"nearest-{model}-") for model in models}
