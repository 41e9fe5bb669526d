"""A build's models, for ranking the whole library on the spot."""

from functools import cached_property

import numpy as np

from kg.loader.arrays import Flags, Floats, Integers, Sparse, best_columns, dense_product
from kg.loader.library.builds.model_files import ModelFiles
from kg.loader.library.folder import Build
from kg.loader.models.similarity.index import NOISE, Evidence, scanning, similarities


class Ranker:
    def __init__(self, build: Build) -> None:
        self.files = ModelFiles(build)
        self.ids: list[str] = self.files.read_list("papers")
        self.evidence = self.files.read_parts(Evidence)
        self.postings: Sparse = self.files.read("postings")  # terms by papers

    @cached_property
    def _rows(self) -> dict[str, int]:
        return dict(zip(self.ids, range(len(self.ids)), strict=True))

    def rows(self, papers: list[str]) -> Integers:
        """A server may hold someone else's `Paper` nodes too, which have no row."""
        return np.array([self._rows[paper] for paper in papers if paper in self._rows], np.int64)

    def mask(self, allowed: list[str] | None, without: list[str]) -> Flags:
        mask = np.full(len(self.ids), allowed is None)
        mask[self.rows(allowed or [])] = True
        mask[self.rows(without)] = False
        return mask

    def scores(self, papers: Evidence) -> dict[str, Floats]:
        """Per model, a row for each of the papers and a column for each in the library."""
        scan = scanning(self.evidence)
        return similarities(
            papers, lambda rows, part: dense_product(rows, self.postings) if part == "terms" else scan(rows, part)
        )

    def best(self, scores: Floats, k: int) -> dict[str, float]:
        """Weights by id, best first, without the papers that have nothing in common."""
        rows = best_columns(scores[None], k)[0]
        return {self.ids[row]: round(float(scores[row]), 4) for row in rows if scores[row] > NOISE}
