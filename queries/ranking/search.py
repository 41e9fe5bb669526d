"""Where did I read that? BM25 over the full text, then a closer look at the best papers' sentences."""

import re

import numpy as np
import polars as pl

from kg.loader.arrays import Floats, row_numbers
from kg.loader.errors import UsageError
from kg.loader.library.archive.entries import Place, read_texts
from kg.loader.models.terms.tfidf import undamped
from kg.loader.text.cleaning import clean
from kg.loader.text.folding import fold
from kg.loader.text.sentences import Part
from kg.loader.text.words import stop_words
from kg.queries.answers import Match
from kg.queries.ranking.drafts import tokens_of
from kg.queries.ranking.ranker import Ranker
from kg.queries.snapshot import Snapshot

_SATURATION, _LENGTH_EFFECT = 1.2, 0.6
_PAIR_WEIGHT = 0.5
_SPARE_CANDIDATES = 10
_MOST_CHARACTERS = 10_000


def _bm25(ranker: Ranker, wanted: pl.DataFrame) -> Floats:
    held, worth = ranker.index.postings.terms[wanted["term"].to_numpy()], wanted["worth"].to_numpy()
    idf, sizes = wanted["idf"].to_numpy()[row_numbers(held)], np.diff(ranker.index.papers.terms.indptr)
    counts = np.maximum(undamped(held.data * ranker.files.read("lengths")[held.indices] / idf), 1)
    relative_size = sizes[held.indices] / max(1, sizes.mean())
    held.data = counts / (counts + _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * relative_size))
    return np.asarray(worth @ held / worth.sum())


def _best_sentences(snapshot: Snapshot, papers: list[str], wanted: pl.DataFrame, query: str) -> pl.DataFrame:
    """Per paper, the `sentence` that holds most of the query, and its `fit`: 1 for every term, 2 word for word."""
    index = pl.scan_parquet(snapshot.ranker.files.papers, glob=False).filter(pl.col("id").is_in(papers)).collect()
    places = {paper: Place(batch, row) for paper, batch, row in index.select("id", "batch", "row").iter_rows()}
    records = snapshot.in_order("records", papers)
    texts = read_texts(snapshot.folder, [places[paper] for paper in papers]).to_list()
    tokens = tokens_of(snapshot, [row["title"] for row in records], [row["abstract"] or "" for row in records], texts)
    worth = tokens.terms.join(wanted, on="key", how="left", maintain_order="left")["worth"].fill_null(0).to_numpy()
    exact = r"(?i)\b" + r"\W+".join(re.findall(r"\w+", query)[:60])
    sentence, share = pl.col("sentence"), pl.col("share")
    return (
        tokens.sentences.with_columns(share=tokens.counts.sign() @ worth / wanted["worth"].sum())
        .filter((share > 0) | (pl.col("part") == Part.TITLE))
        .with_columns(fit=share + (sentence.str.contains(exact) & (" " in fold(query))))
        # Among equals, a readable sentence says more than a heading, or than the title again.
        .with_columns(
            awkward=(pl.col("part") == Part.TITLE) | ~pl.col("length").is_between(6, 70) | (pl.col("formulas") > 2)
        )
        .sort("paper", "fit", "awkward", descending=[False, True, False], maintain_order=True)
        .unique("paper", keep="first", maintain_order=True)
    )


def _terms(snapshot: Snapshot, query: str) -> pl.DataFrame:
    """The query's terms. Short words are put in capitals, since people type `co2` and `als` for acronyms."""
    words = [word.upper() if len(word) <= 3 and word not in stop_words() else word for word in query.split()]
    terms = tokens_of(snapshot, [""], [" ".join(words)], [""]).terms
    return terms if terms.height else tokens_of(snapshot, [""], [query.upper()], [""]).terms


def search(snapshot: Snapshot, query: str, k: int, allowed: list[str] | None) -> list[Match]:
    if len(query) > _MOST_CHARACTERS:
        raise UsageError(
            f"A search may have {_MOST_CHARACTERS:,} characters. For a longer text, use `kg similar --text`."
        )
    ranker, query = snapshot.ranker, " ".join(clean(query).split())
    asked = _terms(snapshot, query)
    if asked.is_empty():
        raise UsageError(f"{query!r} has no word to search for: numbers and very common words are not indexed.")
    known = pl.scan_parquet(ranker.files.vocabulary, glob=False).select("key", "idf").with_row_index("term")
    known_terms = known.filter(pl.col("key").is_in(asked["key"].implode())).collect()
    wanted = asked.join(known_terms, on="key", how="left", maintain_order="left").with_columns(
        worth=pl.col("idf").fill_null(strategy="mean") * pl.when("is_pair").then(_PAIR_WEIGHT).otherwise(1)
    )
    indexed = wanted.drop_nulls("term")
    if indexed.is_empty():
        return []
    scores = _bm25(ranker, indexed)
    candidates = ranker.best(scores * ranker.mask(allowed, []), k + _SPARE_CANDIDATES)
    if not candidates:
        return []
    papers = list(candidates)
    best = {
        papers[at]: rest
        for at, *rest in _best_sentences(snapshot, papers, wanted, query).select("paper", "fit", "sentence").iter_rows()
    }
    weights = {paper: round((candidates[paper] + fit) / 3, 4) for paper, (fit, _) in best.items()}
    hits = snapshot.ranked(dict(sorted(weights.items(), key=lambda each: -each[1])[:k]))
    return [hit | {"sentence": best[hit["id"]][1]} for hit in hits]
