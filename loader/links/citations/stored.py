"""Matches a draft's references to the papers of a stored library."""

import polars as pl

from kg.loader.links.citations.catalogue import Catalogue, number_pairs
from kg.loader.records import Description
from kg.loader.text.folding import fold
from kg.loader.text.names import parse_name

_TEXT_FIELDS = ("title", "venue", "volume", "pages", "kind", "doi", "arxiv")
_OPENING = 12  # letters


def find_cited(references: list[str], papers: pl.LazyFrame) -> dict[str, int]:
    """For each reference that names a paper, its row in `papers`, the graph's table.

    A catalogue of 100,000 papers takes seconds to make, so it gets only those whose title's opening,
    identifier, or volume and page the references hold.
    """
    printed = pl.lit(fold(" ".join(references)).replace(" ", ""))
    title, doi, arxiv = (pl.col(name).str.replace_all(r"[\W_]", "") for name in ("folded", "doi", "arxiv"))
    volume, page = (pl.col(name).str.extract(r"0*(\d+)") for name in ("volume", "pages"))
    places = [" ".join(pair) for reference in references for pair in number_pairs(reference)]
    may_be_cited = pl.any_horizontal(
        *(
            printed.str.contains(text.str.to_lowercase(), literal=True)
            for text in (title.str.head(_OPENING), doi, arxiv)
        ),
        pl.format("{} {}", pl.coalesce(volume, pl.col("year").cast(pl.String)), page).is_in(places),
    )
    found = (
        papers.with_row_index()
        .filter(may_be_cited)
        .select("index", "authors", "year", pl.col(_TEXT_FIELDS).fill_null(""))
        .collect()
    )
    rows = found.drop("index", "authors").to_dicts()
    bylines = (list(map(parse_name, names)) for names in found["authors"].to_list())
    catalogue = Catalogue([Description(authors=names, **row) for names, row in zip(bylines, rows, strict=True)])
    return {each: found["index"][at] for each in references if (at := catalogue.find(each)) is not None}
