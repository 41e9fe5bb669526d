"""Long lists: their pages and their tallies."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import polars as pl

from kg.queries.answers import Row

PAGE_LENGTH = 200


class Part(NamedTuple):
    """One page of a long list."""

    rows: Sequence[Any]
    total: int
    number: int
    link: Callable[[int], str]  # the address of each page
    length: int = PAGE_LENGTH

    @property
    def skipped(self) -> int:
        return (self.number - 1) * self.length

    @property
    def last(self) -> int:
        return page_count(self.total, self.length)


def tally(papers: pl.DataFrame, column: str) -> pl.DataFrame:
    """Each value of `column` with its number of papers, the commonest first."""
    counts = papers.select(column).drop_nulls().group_by(column).len("papers")
    return counts.sort("papers", column, descending=[True, False])


def page_count(total: int, length: int = PAGE_LENGTH) -> int:
    return max(1, -(-total // length))


def part(rows: pl.DataFrame, number: int, link: Callable[[int], str]) -> Part:
    """A tag can shorten a list, so a page past its end is the last."""
    number = min(number, page_count(rows.height))
    return Part(rows.slice((number - 1) * PAGE_LENGTH, PAGE_LENGTH).to_dicts(), rows.height, number, link)


def groups(rows: pl.DataFrame, column: str) -> list[Row]:
    """Each value of the column that `rows` are sorted by, with its `count` and the `number` of its first page."""
    values = rows.select(column).with_row_index("at").group_by(column, maintain_order=True)
    return values.agg(number=1 + pl.min("at") // PAGE_LENGTH, count=pl.len()).to_dicts()
