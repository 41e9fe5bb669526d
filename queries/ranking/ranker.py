"""A build's index, with the papers and people that its rows and columns stand for."""

from collections import defaultdict
from functools import cache, cached_property

import numpy as np

from kg.loader.arrays import Flags, Floats, Integers, best_columns
from kg.loader.library.builds.model_files import ModelFiles
from kg.loader.library.folder import Build
from kg.loader.links.authors.spellings import family_spellings
from kg.loader.models.similarity.index import NOISE
from kg.loader.records import Name


class Ranker:
    def __init__(self, build: Build) -> None:
        self.files = ModelFiles(build)
        self.ids: list[str] = self.files.read_list("papers")
        self.index = self.files.index()

    @cached_property
    def row_of(self) -> dict[str, int]:
        return dict(zip(self.ids, range(len(self.ids)), strict=True))

    @cached_property
    def _people(self) -> list[list[str]]:
        return self.files.read_list("people")

    def person(self, column: int) -> tuple[str, Name]:
        """The id and name behind a column of `Evidence.authors`."""
        return self._people[column][0], Name(*self._people[column][1:])

    @cached_property
    def _by_family(self) -> dict[str, list[int]]:
        by_family, spellings = defaultdict(list), cache(family_spellings)
        for column, (_, family, _, _) in enumerate(self._people):
            for spelling in spellings(family):
                by_family[spelling].append(column)
        return by_family

    def namesakes(self, name: Name) -> dict[int, Name]:
        """The people with this family name, by their column."""
        return {
            at: self.person(at)[1] for each in family_spellings(name.family) for at in self._by_family.get(each, ())
        }

    def rows(self, papers: list[str]) -> Integers:
        """The rows of these papers. A server may hold the user's own `Paper` nodes too, which have none."""
        return np.array([self.row_of[paper] for paper in papers if paper in self.row_of], np.int64)

    def mask(self, allowed: list[str] | None, without: list[str]) -> Flags:
        mask = np.full(len(self.ids), allowed is None)
        mask[self.rows(allowed or [])] = True
        mask[self.rows(without)] = False
        return mask

    def best(self, scores: Floats, k: int) -> dict[str, float]:
        """Weights by id, best first, without the papers that have nothing in common."""
        rows = best_columns(scores[None], k)[0]
        return {self.ids[row]: round(float(scores[row]), 4) for row in rows if scores[row] > NOISE}
