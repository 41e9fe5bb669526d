"""A build's arrays as `.npy` files, mapped into memory so that a question reads only what it touches."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np

from kg.loader.arrays import from_rows
from kg.loader.errors import DamagedError
from kg.loader.library.folder import Build

Parts = TypeVar("Parts", bound=NamedTuple)


class ModelFiles:
    def __init__(self, build: Build) -> None:
        self._folder = build.models
        self.topics = build.models / "topics.parquet"
        self.papers = build.models / "papers.parquet"

    def _path(self, name: str, part: str = "values") -> Path:
        return self._folder / f"{name}.{part}.npy"

    def write(self, arrays: Mapping[str, Any], prefix: str = "") -> None:
        for name, array in arrays.items():
            parts = {"values": array}
            if not isinstance(array, np.ndarray):
                parts = {
                    "values": array.data,
                    "columns": array.indices,
                    "starts": array.indptr,
                    "shape": array.shape,
                }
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
