"""The axes of a chart by year."""

import math
from collections.abc import Mapping
from itertools import pairwise

from kg.queries.answers import YearShare

_WIDE_GAP, _ABSURD_GAP, _FEW = 30, 200, 0.2
_MOST_LABELS = 14


def year_axis(papers: Mapping[int, int]) -> range:
    """Every year from the first to the last, given their numbers of papers, without the few that lie far off."""
    years = sorted(papers)
    while len(years) > 1:
        gap, at = max((later - year, at) for at, (year, later) in enumerate(pairwise(years), 1))
        (few, _), (many, bulk) = sorted((sum(papers[year] for year in side), side) for side in (years[:at], years[at:]))
        if gap <= max(_WIDE_GAP, bulk[-1] - bulk[0]) or (few > _FEW * (few + many) and gap <= _ABSURD_GAP):
            break
        years = bulk
    return range(years[0], years[-1] + 1) if years else range(0)


def round_step(least: float) -> float:
    """The smallest number like 0.02, 5 or 100 that is no less."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)


def year_step(axis: range) -> int:
    """The years between two labels."""
    return round(round_step(max(1, len(axis) / _MOST_LABELS)))


def ticks(highest: float, finest: float) -> list[float]:
    """Round values from 0 to the first that reaches `highest`, at least `finest` apart."""
    step = round_step(max(highest / 4, finest))
    return [at * step for at in range(max(1, math.ceil(highest / step - 1e-9)) + 1)]


def on_axis(shares: list[YearShare], axis: range) -> list[float]:
    by_year = {row["year"]: row["share"] for row in shares}
    return [by_year.get(year, 0) for year in axis]
