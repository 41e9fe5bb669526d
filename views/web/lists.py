"""Long lists: their pages and their tallies."""

from urllib.parse import urlencode

import polars as pl

from kg.queries.answers import Row
from kg.views.web.addresses import address

_PAGE_LENGTH = 200


def tally(papers: pl.DataFrame, column: str) -> list[Row]:
    """Each value of `column` with its number of papers, the commonest first."""
    counts = papers.drop_nulls(column).group_by(column).len("papers")
    return counts.sort("papers", column, descending=[True, False]).to_dicts()


def page_count(length: int) -> int:
    return max(1, -(-length // _PAGE_LENGTH))


def part(rows: pl.DataFrame, kind: str, name: object, number: int) -> Row:
    """One page of a long list."""
    addresses = [address(kind, name, each + 1) for each in range(page_count(rows.height))]
    listed = rows.slice((number - 1) * _PAGE_LENGTH, _PAGE_LENGTH).to_dicts()
    all_ids = f"/api/ids?{urlencode({} if kind == 'all' else {kind[:-1]: name})}"
    return {"rows": listed, "total": rows.height, "number": number, "addresses": addresses, "all_ids": all_ids}


def years_in(papers: pl.DataFrame, kind: str, name: object) -> list[Row]:
    """Each year with its number of `papers`, and the `page` of the list where they start."""
    starts = papers.select("year").with_row_index("at").drop_nulls().group_by("year")
    return [
        row | {"page": f"{address(kind, name, 1 + row['at'] // _PAGE_LENGTH)}#y{row['year']}"}
        for row in starts.agg(pl.min("at"), papers=pl.len()).sort("year").to_dicts()
    ]
