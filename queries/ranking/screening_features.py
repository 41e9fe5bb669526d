"""What screening knows of each paper. None of it comes from the user's tags or decisions."""

import numpy as np
import polars as pl
from scipy import sparse

from kg.loader.arrays import Floats, Sparse, from_rows, incidence, masked, unit_rows, unit_sparse_rows
from kg.loader.graph import schema
from kg.loader.graph.frames import scan
from kg.loader.library.folder import Build
from kg.loader.models.terms.tfidf import weigh
from kg.loader.records import EXCLUDE, INCLUDE
from kg.queries.ranking.ranker import Ranker

# What each part adds to the likeness of two papers.
_PHRASES, _KEYWORDS, _WORDING, _TITLE, _LENGTH, _LSI, _EMBEDDING = 0.3, 0.15, 1.0, 0.2, 0.1, 0.05, 0.2
_LSI_DIMENSIONS = 30
_STEM, _LONGEST_TEXT, _SHORTEST_TEXT = 5, 5_000, 100  # characters
_PAPERS_AT_ONCE, _HASHES = 5_000, 1 << 22
# A label that came as a keyword of an export would give the answer away.
_LABEL = rf"(?i)^(?:{INCLUDE}d?|{EXCLUDE}d?)$|^(?:asreview|rayyan)[-_]"


class Features:
    """A row per paper in `sparse` and `dense`. The first columns of `sparse` have the `names` that a reader knows."""

    def __init__(self, build: Build, ranker: Ranker) -> None:
        # The table has the sources' keywords, without the user's tags.
        keywords = pl.col("tags").fill_null([]).list.filter(~pl.element().str.contains(_LABEL))
        text = pl.concat_str("title", "abstract", separator=" ", ignore_nulls=True).str.head(_LONGEST_TEXT)
        table = scan(schema.table_path(build.tables, schema.PAPER))
        papers = table.select("title", text=text, keywords=keywords).collect()
        keyword_counts, keyword_names = _keyword_counts(papers["keywords"])
        self.names = pl.concat([scan(ranker.files.vocabulary).select("name").collect().to_series(), keyword_names])
        terms = [
            (_PHRASES, unit_sparse_rows(ranker.files.read("top_words"))),
            (_KEYWORDS, _tfidf(keyword_counts)),
            (_KEYWORDS, _wording(papers["keywords"].list.join(" "))),
            (_WORDING, _wording(papers["text"])),
            (_TITLE, _wording(papers["title"])),
        ]
        vectors = [
            # Letters, comments and records without an abstract are short, and a review treats them alike.
            (_LENGTH, _centred(np.log(papers["text"].str.len_chars().to_numpy()[:, None] + _SHORTEST_TEXT))),
            (_LSI, unit_rows(ranker.index.papers.lsi[:, :_LSI_DIMENSIONS])),
            (_EMBEDDING, unit_rows(_centred(ranker.index.papers.embedding))),
            (1, np.ones((papers.height, 1))),  # the intercept
        ]
        self.sparse: Sparse = sparse.hstack([weight**0.5 * part for weight, part in terms], "csr")
        self.dense: Floats = np.hstack([weight**0.5 * part for weight, part in vectors], dtype=np.float32)


def _centred(vectors: Floats) -> Floats:
    return np.asarray(vectors - vectors.mean(axis=0))


def _tfidf(counts: Sparse) -> Sparse:
    """Without the terms that only one paper has, since they say nothing of another."""
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    idf = 1 + np.log((counts.shape[0] + 1) / (holders + 1), dtype=np.float32)
    return weigh(masked(counts, holders[counts.indices] > 1), idf)[0]


def _keyword_counts(keywords: pl.Series) -> tuple[Sparse, pl.Series]:
    uses = keywords.to_frame("name").with_row_index("paper").explode("name").drop_nulls()
    uses = uses.with_columns(column=pl.col("name").str.to_lowercase().rank("dense") - 1)
    names = uses.unique("column", keep="first").sort("column")["name"]
    return incidence(uses["paper"].to_numpy(), uses["column"].to_numpy(), (len(keywords), len(names))).sign(), names


def _wording(texts: pl.Series) -> Sparse:
    """The beginnings of words, singly and in pairs.

    Unlike the library's terms they keep stop words and numbers, since `were randomised` and `00 patients` tell
    what kind of study a paper is.
    """
    parts = texts.to_frame().iter_slices(_PAPERS_AT_ONCE)
    weights = _tfidf(sparse.vstack([_stem_counts(part.to_series()) for part in parts], "csr"))
    is_used = np.zeros(_HASHES, bool)
    is_used[weights.indices] = True
    columns = np.cumsum(is_used, dtype=np.int32)[weights.indices] - 1
    return from_rows(weights.data, columns, weights.indptr, int(is_used.sum()))


def _stem_counts(texts: pl.Series) -> Sparse:
    words = texts.str.to_lowercase().str.replace_all(r"\d+", "00").str.extract_all(r"\w\w+")
    stems = words.to_frame("word").with_row_index("paper").explode("word").drop_nulls()
    papers, singles = stems["paper"].to_numpy(), stems["word"].str.head(_STEM).hash().to_numpy()
    is_pair = papers[:-1] == papers[1:]
    hashes = np.concatenate([singles, (3 * singles[:-1] + singles[1:])[is_pair]]) % _HASHES
    return incidence(np.concatenate([papers, papers[1:][is_pair]]), hashes, (len(texts), _HASHES))
