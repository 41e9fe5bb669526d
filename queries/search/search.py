"""Where did I read that? BM25 over the full text, then a closer look at the best papers' sentences."""

import re

import numpy as np
import polars as pl
from scipy import sparse

from kg.loader.arrays import Floats, Sparse, row_numbers
from kg.loader.errors import UsageError
from kg.loader.library.archive.entries import Place, read_texts
from kg.loader.models.terms.tfidf import undamped
from kg.loader.text import inflection
from kg.loader.text.cleaning import clean
from kg.loader.text.folding import fold
from kg.loader.text.sentences import Part
from kg.loader.text.words import stop_words
from kg.queries.answers import Match
from kg.queries.ranking.drafts import tokens_of
from kg.queries.ranking.ranker import Ranker
from kg.queries.reasons import WEAK
from kg.queries.snapshot import Snapshot

_SATURATION, _LENGTH_EFFECT = 1.2, 0.6
_PAIR_WEIGHT = 0.5
_OTHER_FORM = 0.5  # what a use of `пчёлами` counts for `пчёлы`
_MOST_INFLECTED_WORDS, _MOST_FORMS = 20, 2000
_SPARE_CANDIDATES = 10
_MOST_CHARACTERS = 10_000
_WEAK_SHARE = 0.4
_NAMED_WORDS = 5


def _by_word(found: pl.DataFrame, words: int) -> Sparse:
    """The query's words by the `found` terms: how much a use of each term counts for each word."""
    places = found["word"].to_numpy(), np.arange(found.height)
    return sparse.csr_array((found["closeness"].to_numpy(), places), shape=(words, found.height))


def _bm25(ranker: Ranker, found: pl.DataFrame, worth: Floats) -> Floats:
    uses = ranker.index.postings.terms[found["term"].to_numpy()]
    idf, sizes = found["idf"].to_numpy()[row_numbers(uses)], np.diff(ranker.index.papers.terms.indptr)
    uses.data = np.maximum(undamped(uses.data * ranker.files.read("lengths")[uses.indices] / idf), 1)
    held = _by_word(found, len(worth)) @ uses
    relative_size = sizes[held.indices] / max(1, sizes.mean())
    held.data /= held.data + _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * relative_size)
    return np.asarray(worth @ held / worth[found["word"].unique().to_numpy()].sum())


def _best_sentences(
    snapshot: Snapshot, papers: list[str], wanted: pl.DataFrame, worth: Floats, query: str
) -> pl.DataFrame:
    """Per paper, the `sentence` that holds most of the query, and its `fit`: 1 for every term, 2 word for word."""
    index = pl.scan_parquet(snapshot.ranker.files.papers, glob=False).filter(pl.col("id").is_in(papers)).collect()
    places = {paper: Place(batch, row) for paper, batch, row in index.select("id", "batch", "row").iter_rows()}
    records = snapshot.in_order("records", papers)
    texts = read_texts(snapshot.folder, [places[paper] for paper in papers]).to_list()
    tokens = tokens_of(snapshot, [row["title"] for row in records], [row["abstract"] or "" for row in records], texts)
    found = tokens.terms.with_row_index("column").join(wanted, on="key")
    held = (tokens.counts[:, found["column"].to_numpy()].sign() @ _by_word(found, len(worth)).T).minimum(1)
    exact = r"(?i)\b" + r"\W+".join(re.findall(r"\w+", query)[:60])
    sentence, share = pl.col("sentence"), pl.col("share")
    return (
        tokens.sentences.with_columns(share=held @ worth / worth.sum())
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
    words = [
        word.upper() if len(word) <= 3 and word.isascii() and word not in stop_words() else word
        for word in query.split()
    ]
    terms = tokens_of(snapshot, [""], [" ".join(words)], [""]).terms
    return terms if terms.height else tokens_of(snapshot, [""], [query.upper()], [""]).terms


def _other_forms(snapshot: Snapshot, vocabulary: pl.LazyFrame, asked: pl.DataFrame) -> pl.DataFrame:
    """The library's other spellings and inflections of the query's words, each with its `closeness`."""
    key = pl.col("key")
    words = dict(asked.head(_MOST_INFLECTED_WORDS).select("word", "key").iter_rows())
    patterns = {word: (inflection.spellings(typed), inflection.forms(typed)) for word, typed in words.items()}
    alike = key.str.contains("|".join(pattern for pair in patterns.values() for pattern in pair))
    near = vocabulary.filter(alike & ~key.str.contains(" ", literal=True)).collect()
    forms = pl.concat(
        near.with_columns(word=pl.lit(word, pl.UInt32), is_same=key.str.contains(spellings))
        .filter((pl.col("is_same") | key.str.contains(inflected)) & (key != words[word]))
        .sort("idf", "key")
        .head(_MOST_FORMS)
        for word, (spellings, inflected) in patterns.items()
    )
    # English plurals share their key already, and `cart` must not find `carton`.
    forms = forms.filter(~pl.col("term").is_in(_english_terms(snapshot, forms.filter(~pl.col("is_same")))))
    return forms.with_columns(closeness=pl.when("is_same").then(1.0).otherwise(_OTHER_FORM)).drop("is_same")


def _english_terms(snapshot: Snapshot, words: pl.DataFrame) -> list[int]:
    """The terms of those words that come from an English paper, judged by the first paper that holds each."""
    terms = words.filter(pl.col("key").str.contains("^[a-z0-9]+$"))["term"].drop_nulls().to_numpy()
    held = snapshot.ranker.index.postings.terms[terms]
    holders = {
        int(term): snapshot.ranker.ids[held.indices[start]]
        for term, start, end in zip(terms, held.indptr, held.indptr[1:], strict=False)
        if end > start
    }
    records = snapshot.in_order("records", list(holders.values()))
    foreign = {row["id"] for row in records if inflection.is_foreign(f"{row['title']} {row['abstract'] or ''}")}
    return [term for term, paper in holders.items() if paper not in foreign]


def _wanted(snapshot: Snapshot, asked: pl.DataFrame) -> pl.DataFrame:
    """A row for each `word` of the query as typed, and for each other form. `term` is null if no paper has it."""
    vocabulary = pl.scan_parquet(snapshot.ranker.files.vocabulary, glob=False).select("key", "idf")
    vocabulary = vocabulary.with_row_index("term")
    known = vocabulary.filter(pl.col("key").is_in(asked["key"].implode())).collect()
    typed = asked.drop("name").join(known, on="key", how="left", maintain_order="left").with_columns(closeness=1.0)
    words = typed.filter(~pl.col("is_pair"))
    # English words have no other forms, and looking for them takes a pass over the vocabulary.
    words = words.filter(~pl.col("term").is_in(_english_terms(snapshot, words)).fill_null(False))
    return pl.concat([typed, _other_forms(snapshot, vocabulary, words)], how="diagonal") if words.height else typed


def _worth(wanted: pl.DataFrame) -> Floats:
    """What each word of the query is worth: the IDF of its commonest form."""
    words = wanted.group_by("word").agg(pl.min("idf"), pl.any("is_pair")).sort("word")
    worth = pl.col("idf").fill_null(strategy="mean") * pl.when("is_pair").then(_PAIR_WEIGHT).otherwise(1)
    return words.select(worth).to_series().to_numpy()


def _weaknesses(ranker: Ranker, asked: pl.DataFrame, wanted: pl.DataFrame, papers: list[str]) -> list[str]:
    """Per paper, why it is a weak match, or "". It is weak if it holds too little of the query's words, by IDF."""
    found, is_word = wanted.drop_nulls("term"), ~asked["is_pair"].to_numpy()
    uses = ranker.index.papers.terms[ranker.rows(papers)][:, found["term"].to_numpy()]
    held = ((uses @ _by_word(found, asked.height).T).toarray() > 0) & is_word
    # A word that no paper has is the rarest of all.
    idf = pl.col("idf").fill_null(np.log(2 * len(ranker.ids) + 2))
    worth = _worth(wanted.with_columns(idf)) * is_word
    return [
        f"{WEAK}only {', '.join(asked['name'].filter(own).head(_NAMED_WORDS))}" if share < _WEAK_SHARE else ""
        for own, share in zip(held, held @ worth / worth.sum(), strict=True)
    ]


def search(snapshot: Snapshot, query: str, k: int, allowed: list[str] | None) -> list[Match]:
    if len(query) > _MOST_CHARACTERS:
        raise UsageError(
            f"A search may have {_MOST_CHARACTERS:,} characters. For a longer text, use `kg similar --text`."
        )
    ranker, query = snapshot.ranker, " ".join(clean(query).split())
    asked = _terms(snapshot, query)
    if asked.is_empty():
        raise UsageError(f"{query!r} has no word to search for: numbers and very common words are not indexed.")
    wanted = _wanted(snapshot, asked.with_row_index("word"))
    found = wanted.drop_nulls("term")
    if found.is_empty():
        return []
    worth = _worth(wanted)
    scores = _bm25(ranker, found, worth)
    candidates = ranker.best(scores * ranker.mask(allowed, []), k + _SPARE_CANDIDATES)
    if not candidates:
        return []
    papers = list(candidates)
    best = {
        papers[at]: rest
        for at, *rest in _best_sentences(snapshot, papers, wanted, worth, query)
        .select("paper", "fit", "sentence")
        .iter_rows()
    }
    weights = {paper: round((candidates[paper] + fit) / 3, 4) for paper, (fit, _) in best.items()}
    hits = snapshot.ranked(dict(sorted(weights.items(), key=lambda each: -each[1])[:k]))
    whys = _weaknesses(ranker, asked, wanted, [hit["id"] for hit in hits])
    return [
        hit | {"sentence": best[hit["id"]][1], "weak": bool(why), "why": why}
        for hit, why in zip(hits, whys, strict=True)
    ]
