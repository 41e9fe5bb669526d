"""A to Z, in any script."""

import unicodedata
from itertools import groupby

import polars as pl

from kg.loader.text.folding import fold
from kg.queries.answers import Row
from kg.views.web import lists

_MOST_PER_SCRIPT = 60  # more than any alphabet has; of Chinese characters, the commonest


def _initial(folded: str) -> str:
    return "#" if folded < "a" else folded[0].title()


def alphabetical(rows: pl.DataFrame, *names: str) -> pl.DataFrame:
    """The rows in the order of these columns, whatever their case and accents, each with its `initial`."""
    keys = [pl.Series([fold(text or "") for text in rows[name].to_list()], dtype=pl.String) for name in names]
    initials = pl.Series("initial", [_initial(key) for key in keys[0].to_list()], pl.String)
    return rows.with_columns(initials).sort(*map(pl.lit, keys), maintain_order=True)


def initials(rows: pl.DataFrame) -> list[Row]:
    """The initials to link to, each with the `number` of its first page."""
    linked = []
    for _, run in groupby(lists.groups(rows, "initial"), lambda row: unicodedata.name(row["initial"][0], "")[:3]):
        commonest = sorted(enumerate(run), key=lambda each: -each[1]["count"])[:_MOST_PER_SCRIPT]
        linked += [row for _, row in sorted(commonest)]
    return linked
