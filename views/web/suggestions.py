"""Search as you type: over titles, names and top words. `search.js` does the same for a site."""

from typing import TypedDict

import polars as pl

from kg.loader.text.folding import fold
from kg.queries.answers import Row
from kg.views.pictures.atlas import Atlas
from kg.views.publishing import public_id
from kg.views.web.addresses import address
from kg.views.wording import counted

_MOST_WORDS, _WORDS_PER_PAPER = 20, 30
_MOST_PAPERS_WITH_WORDS = 20_000  # more would take too much memory


class Suggestion(TypedDict):
    kind: str
    id: str
    title: str
    detail: str
    page: str


def entries(atlas: Atlas, venues: list[Row]) -> pl.DataFrame:
    """All that can be suggested, the most prominent first. `name` and `about` are folded, and start with a space."""
    rows = [
        ("topics", topic["id"], topic["name"], fold(topic["name"]), fold(" ".join(topic["words"][:10])))
        for topic in atlas.topics.values()
    ]
    rows += [("venues", each["venue"], each["venue"], fold(each["venue"]), "") for each in venues]
    rows += [("authors", id, name, fold(name), "") for id, name in atlas.overview.authors["id", "name"].iter_rows()]
    papers = atlas.overview.papers.sort("centrality", "id", descending=[True, False])
    words = atlas.overview.top_words(_WORDS_PER_PAPER) if papers.height <= _MOST_PAPERS_WITH_WORDS else {}
    for id, title, folded, authors, year in papers["id", "title", "folded", "authors", "year"].iter_rows():
        about = " ".join([*authors, str(year or ""), public_id(id), *words.get(id, ())])
        rows.append(("papers", id, title, folded, " ".join(dict.fromkeys(fold(about).split()))))
    frame = pl.DataFrame(rows, dict.fromkeys(("kind", "id", "title", "name", "about"), pl.String), orient="row")
    return frame.with_columns(name=" " + pl.col("name"), about=" " + pl.col("name") + " " + pl.col("about"))


def described(atlas: Atlas, entry: Row) -> Suggestion:
    kind, name, detail = entry["kind"], entry["id"], ""
    if kind == "papers":
        detail = atlas.paper(atlas.rows[name])["byline"]
    elif kind != "venues":
        detail = counted((atlas.topics[name] if kind == "topics" else atlas.overview.author(name))["papers"], "paper")
    return Suggestion(kind=kind[:-1], id=name, title=entry["title"], detail=detail, page=address(kind, name))


def suggestions(atlas: Atlas, index: pl.DataFrame, query: str, count: int) -> list[Suggestion]:
    """The best entries in which each typed word starts a word. In a script without spaces it may stand anywhere."""
    words = [f" {word}" if word.isascii() else word for word in fold(query).split()[:_MOST_WORDS]]
    if not words:
        return []
    name, about = pl.col("name"), pl.col("about")
    in_name, in_about = (
        pl.all_horizontal(text.str.contains(word, literal=True) for word in words) for text in (name, about)
    )
    phrase = f" {fold(query)}"
    fit = pl.sum_horizontal(in_name, name.str.contains(phrase, literal=True), name == phrase)
    best = index.filter(in_about).sort(fit, descending=True, maintain_order=True).head(count)
    return [described(atlas, entry) for entry in best.to_dicts()]
