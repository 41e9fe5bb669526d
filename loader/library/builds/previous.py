"""What a build can reuse of the one before it: the models, and the features of unchanged papers."""

import zlib
from typing import NamedTuple

import numpy as np
import polars as pl

from kg.loader.arrays import Integers
from kg.loader.library.archive.entries import NOWHERE, Archive
from kg.loader.library.builds.analysis import Analysis
from kg.loader.library.builds.model_files import ModelFiles
from kg.loader.library.builds.recipe import Recipe
from kg.loader.library.folder import Build
from kg.loader.links.link import Links
from kg.loader.models import settings
from kg.loader.models.fitted import Features, Models
from kg.loader.models.similarity.evidence import Relations
from kg.loader.text.words import spelt_american


def paper_digests(links: Links, relations: Relations, archive: Archive) -> pl.DataFrame:
    """Per paper: its `id`, the `batch` and `row` of its text, and checksums of its `text` and its `links`."""
    schema = {"id": pl.String, "batch": pl.String, "row": pl.Int64, "text": pl.Int64}
    rows = []
    for paper in links.papers:
        text = zlib.crc32(f"{paper.title}\n{paper.abstract}".encode(), archive.text_digest(paper.text_key))
        rows.append((paper.id, *archive.places.get(paper.text_key, NOWHERE), text))
    return pl.DataFrame(rows, schema, orient="row").with_columns(links=_link_digests(links, relations))


def _link_digests(links: Links, relations: Relations) -> Integers:
    """A number per paper that changes with its authors, references and citers, as its `combined` scores do."""

    def digests(texts: list[str], salt: int) -> Integers:
        return np.array([zlib.crc32(text.encode(), salt) for text in texts], np.int64)

    papers = digests([paper.id for paper in links.papers], 0)
    people = digests([person.id for person in links.people], 1)
    listed = digests(["\n".join(paper.references) for paper in links.papers], 2)
    cites, authors = relations.cites.astype(np.int64), relations.authors.astype(np.int64)
    return np.asarray(cites @ papers + 3 * (cites.T @ papers) + authors @ people + listed)


def _with_present_keys(models: Models) -> Models:
    """The models of 0.1.0 keep British and American spellings apart. Of two, the commoner now stands for both."""
    key = spelt_american(pl.col("key"))
    is_commoner = pl.col("idf").rank("ordinal").over(key) == 1
    vocabulary = models.vocabulary.with_columns(key=pl.when(is_commoner).then(key).otherwise(pl.col("key") + "\t"))
    return models._replace(vocabulary=vocabulary)


class Previous(NamedTuple):
    build: Build
    summaries: pl.LazyFrame  # as in `Analysis`; only the graph's tables hold them

    def unchanged(self, papers: pl.DataFrame, recipe: Recipe) -> "Unchanged | None":
        """Compare with the new build's `paper_digests`. None if the models must be fitted again."""
        manifest = self.build.manifest()
        if manifest["model_inputs"] != recipe.model_inputs:
            return None
        old = pl.read_parquet(ModelFiles(self.build).papers, glob=False).with_row_index("old")

        def old_rows(*same: str) -> Integers:
            joined = papers.join(old, on=same, how="left", maintain_order="left")
            return joined["old"].cast(pl.Int64).fill_null(-1).to_numpy()

        text_rows = old_rows("id", "text")
        changes = max(papers.height, old.height) - int(np.count_nonzero(text_rows >= 0))
        drift = manifest["drift"] + changes / max(1, old.height)
        evidence_rows = old_rows("id", "text", "links")
        if self.build.is_outdated():  # its models stay, and every paper passes through them again
            text_rows = evidence_rows = np.full(papers.height, -1)
        may_keep_models = drift <= settings.DRIFT or recipe.holdings.only
        return Unchanged(self, drift, text_rows, evidence_rows) if may_keep_models else None


class Unchanged(NamedTuple):
    previous: Previous
    drift: float  # the share of papers that were added, changed or removed since the last fit
    text_rows: Integers  # per paper: its row in the previous build, or -1 if its text is new
    evidence_rows: Integers  # the same, and -1 also if its links have changed

    def analysis(self, ids: pl.Series) -> tuple[Analysis, Integers]:
        """The analysis of the papers whose text is unchanged, and their rows in the new build."""
        files, kept = ModelFiles(self.previous.build), np.flatnonzero(self.text_rows >= 0)
        features = files.read_parts(Features)
        if not np.array_equal(self.text_rows[kept], np.arange(len(features.lengths))):
            features = Features(*(part[self.text_rows[kept]] for part in features))
        summaries = self.previous.summaries.filter(pl.col("id").is_in(ids.gather(kept).implode()))
        models = _with_present_keys(files.models()) if self.previous.build.is_outdated() else files.models()
        return Analysis(models, pl.read_parquet(files.topics, glob=False), features, summaries), kept
