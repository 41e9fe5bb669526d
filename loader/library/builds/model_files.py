"""The files in a build's `models/`. Arrays are mapped into memory, so that a question reads only what it touches."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np

from kg.loader.arrays import from_rows
from kg.loader.errors import DamagedError
from kg.loader.library.folder import Build
from kg.loader.models.similarity.index import Evidence, Index, Postings
from kg.loader.models.similarity.neighbours import Nearest, Neighbours

if TYPE_CHECKING:
    from kg.loader.models.fitted import Features, Models

Parts = TypeVar("Parts", bound=NamedTuple)


class ModelFiles:
    def __init__(self, build: Build) -> None:
        self._folder = build.models
        self.topics = build.models / "topics.parquet"
        self.papers = build.models / "papers.parquet"
        self.vocabulary = build.models / "vocabulary.parquet"

    def write_models(self, models: "Models", features: "Features", index: Index, neighbours: Neighbours) -> None:
        models.vocabulary.write_parquet(self.vocabulary, compression="lz4", statistics=False)
        # The fields that `Features` and `Evidence` both have are the same arrays, and are stored once.
        self._write({"fitted-papers": np.array([models.papers])} | features._asdict() | index.papers._asdict())
        self._write(models.lsi._asdict(), "lsi-")
        self._write(models.lda._asdict(), "lda-")
        self._write(index.postings._asdict(), "postings-")
        for model, nearest in neighbours.items():
            self._write(nearest._asdict(), f"nearest-{model}-")

    def models(self) -> "Models":
        import polars as pl

        from kg.loader.models.fitted import Models
        from kg.loader.models.topics.lda import Lda
        from kg.loader.models.topics.lsi import Lsi

        papers, vocabulary = int(self.read("fitted-papers")[0]), pl.read_parquet(self.vocabulary, glob=False)
        return Models(papers, vocabulary, self.read_parts(Lsi, "lsi-"), self.read_parts(Lda, "lda-"))

    def index(self) -> Index:
        return Index(self.read_parts(Evidence), self.read_parts(Postings, "postings-"))

    def nearest(self, model: str) -> Nearest:
        return self.read_parts(Nearest, f"nearest-{model}-")

    def _path(self, name: str, part: str) -> Path:
        return self._folder / f"{name}.{part}.npy"

    def _write(self, arrays: Mapping[str, Any], prefix: str = "") -> None:
        for name, array in arrays.items():
            parts = {"values": array}
            if not isinstance(array, np.ndarray):
                parts = {"values": array.data, "columns": array.indices, "starts": array.indptr, "shape": array.shape}
            for part, values in parts.items():
                np.save(self._path(prefix + name, part), values, allow_pickle=False)

    def read(self, name: str) -> Any:
        def mapped(part: str) -> Any:
            return np.asarray(np.load(self._path(name, part), mmap_mode="r", allow_pickle=False))

        try:
            if not self._path(name, "shape").exists():
                return mapped("values")
            return from_rows(mapped("values"), mapped("columns"), mapped("starts"), int(mapped("shape")[1]))
        except (OSError, ValueError, EOFError) as error:
            raise DamagedError(f"The model {name} is damaged. Run `kg load` to rebuild it.") from error

    def read_parts(self, kind: type[Parts], prefix: str = "") -> Parts:
        return kind._make(self.read(prefix + name) for name in kind._fields)

    def write_list(self, name: str, values: list[Any]) -> None:
        (self._folder / f"{name}.json").write_text(json.dumps(values), encoding="utf-8")

    def read_list(self, name: str) -> list[Any]:
        try:
            return list(json.loads((self._folder / f"{name}.json").read_bytes()))
        except (OSError, ValueError) as error:
            raise DamagedError(f"The list of {name} is damaged. Run `kg load` to rebuild it.") from error
