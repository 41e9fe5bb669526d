"""What `details.trends` gives, from the open tables. The graph takes seconds for it in a large library."""

from collections.abc import Collection

import polars as pl

from kg.queries.answers import Topic, Trend, YearShare
from kg.queries.overview import Overview


def _rounded(value: float, digits: int) -> float:
    return round(value + 1e-9, digits) + 0.0  # as the saved queries do


def trends(overview: Overview, topics: list[Topic], years: range, among: Collection[str] | None) -> list[Trend]:
    papers = overview.among(among).filter(pl.col("year").is_between(years.start, years.stop - 1))
    counts = dict(sorted(papers.group_by("year").len().iter_rows()))
    if len(counts) < 2:
        return []
    middle = sum(year * count for year, count in counts.items()) / papers.height
    spread = sum((year - middle) ** 2 * count for year, count in counts.items())
    totals: dict[str, dict[int, float]] = {}
    shares = overview.topic_shares.join(papers.select("row", "year"), on="row")
    for topic, year, total in shares.group_by("topic", "year").agg(pl.sum("weight")).sort("year").iter_rows():
        totals.setdefault(topic, {})[year] = total
    found = [
        Trend(
            id=topic["id"],
            name=topic["name"],
            share=_rounded(sum(own.values()) / papers.height, 4),
            change=_rounded(sum(total * (year - middle) for year, total in own.items()) / spread, 5),
            by_year=[YearShare(year=year, share=_rounded(own.get(year, 0) / counts[year], 4)) for year in counts],
        )
        for topic in topics
        if (own := totals.get(topic["id"]))
    ]
    return sorted(found, key=lambda trend: (-trend["change"], trend["id"]))
