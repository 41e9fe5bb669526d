"""Search as you type: over titles, names, top words and DOIs. `search.js` does the same for a site."""

import re
from collections.abc import Iterable
from typing import TypedDict
from urllib.parse import unquote

import polars as pl

from kg.loader.text.folding import fold
from kg.loader.text.identifiers import find_doi
from kg.queries.answers import Row
from kg.views.pictures.atlas import Atlas
from kg.views.publishing import public_id
from kg.views.web.addresses import address
from kg.views.wording import counted

_MOST_WORDS, _WORDS_PER_PAPER = 20, 30
_MOST_PAPERS_WITH_WORDS = 20_000  # more would take too much memory
_DOI_START = re.compile(r"(?<![\w.])10\.\d{4,}\S*")


class Suggestion(TypedDict):
    kind: str
    id: str
    title: str
    detail: str
    page: str


def entries(atlas: Atlas, venues: Iterable[str]) -> pl.DataFrame:
    """All that can be suggested, the most prominent first. `name` and `about` are folded, and start with a space."""
    rows = [
        ("topics", topic["id"], topic["name"], fold(topic["name"]), fold(" ".join(topic["words"][:10])))
        for topic in atlas.topics.values()
    ]
    rows += [("venues", venue, venue, fold(venue), "") for venue in venues]
    rows += [("authors", id, name, fold(name), "") for id, name in atlas.overview.authors["id", "name"].iter_rows()]
    papers = atlas.overview.papers.sort("centrality", "id", descending=[True, False])
    words = atlas.overview.top_words(_WORDS_PER_PAPER) if papers.height <= _MOST_PAPERS_WITH_WORDS else {}
    for id, title, folded, authors, year in papers["id", "title", "folded", "authors", "year"].iter_rows():
        about = " ".join([*authors, str(year or ""), public_id(id), *words.get(id, ())])
        rows.append(("papers", id, title, folded, " ".join(dict.fromkeys(fold(about).split()))))
    frame = pl.DataFrame(rows, dict.fromkeys(("kind", "id", "title", "name", "about"), pl.String), orient="row")
    dois = papers.select("id", pl.col("doi").str.to_lowercase(), kind=pl.lit("papers"))
    frame = frame.join(dois, on=("kind", "id"), how="left", maintain_order="left")
    return frame.with_columns(name=" " + pl.col("name"), about=" " + pl.col("name") + " " + pl.col("about"))


def described(atlas: Atlas, entry: Row) -> Suggestion:
    kind, name, detail = entry["kind"], entry["id"], ""
    if kind == "papers":
        detail = atlas.paper(atlas.rows[name])["byline"]
    elif kind != "venues":
        detail = counted((atlas.topics[name] if kind == "topics" else atlas.overview.author(name))["papers"], "paper")
    return Suggestion(kind=kind[:-1], id=name, title=entry["title"], detail=detail, page=address(kind, name))


def suggestions(
    atlas: Atlas, index: pl.DataFrame, query: str, count: int, offset: int = 0
) -> tuple[list[Suggestion], int]:
    """Some of the entries that fit, the best first, and how many fit."""
    found = _by_doi(index, start[0]) if (start := _DOI_START.search(unquote(query))) else _by_words(index, query)
    return [described(atlas, entry) for entry in index[found[offset : offset + count]].to_dicts()], len(found)


def _rows(index: pl.DataFrame, fits: pl.Expr, fit: pl.Expr) -> pl.Series:
    rows = index.lazy().with_row_index("row").filter(fits).select("row", fit=fit)
    return rows.sort("fit", descending=True, maintain_order=True).collect()["row"]


def _by_doi(index: pl.DataFrame, start: str) -> pl.Series:
    is_whole = pl.col("doi") == find_doi(start)
    return _rows(index, is_whole | pl.col("doi").str.starts_with(start.lower()), is_whole)


def _by_words(index: pl.DataFrame, query: str) -> pl.Series:
    """Each typed word must start a word. In a script without spaces it may stand anywhere."""
    words = [f" {word}" if word.isascii() else word for word in fold(query).split()[:_MOST_WORDS]]
    if not words:
        return pl.Series(dtype=pl.UInt32)
    name, about = pl.col("name"), pl.col("about")
    in_name, in_about = (
        pl.all_horizontal(text.str.contains(word, literal=True) for word in words) for text in (name, about)
    )
    phrase = f" {fold(query)}"
    return _rows(index, in_about, pl.sum_horizontal(in_name, name.str.contains(phrase, literal=True), name == phrase))
