"""The fitted models on disk."""

import numpy as np
import polars as pl

from kg.loader.library.builds.model_files import ModelFiles
from kg.loader.library.folder import Build
from kg.loader.models.fitted import Models
from kg.loader.models.topics.lda import Lda
from kg.loader.models.topics.lsi import Lsi

_VOCABULARY = "vocabulary.parquet"


def write_models(build: Build, models: Models) -> None:
    files = ModelFiles(build)
    models.vocabulary.write_parquet(build.models / _VOCABULARY, compression="lz4", statistics=False)
    files.write({"fitted-papers": np.array([models.papers])})
    files.write(models.lsi._asdict(), "lsi-")
    files.write(models.lda._asdict(), "lda-")


def read_vocabulary(build: Build) -> pl.LazyFrame:
    return pl.scan_parquet(build.models / _VOCABULARY, glob=False)


def read_models(build: Build) -> Models:
    files = ModelFiles(build)
    papers, vocabulary = int(files.read("fitted-papers")[0]), read_vocabulary(build).collect()
    return Models(papers, vocabulary, files.read_parts(Lsi, "lsi-"), files.read_parts(Lda, "lda-"))
