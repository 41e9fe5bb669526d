"""The vocabulary that all models share, and TF-IDF weights over it."""

from typing import NamedTuple

import numpy as np
import polars as pl

from kg.loader.arrays import Floats, Integers, Sparse, from_rows, incidence, masked, row_lengths, unit_sparse_rows
from kg.loader.text.sentences import Part
from kg.loader.text.tokens import Tokens

EMPTY_VOCABULARY = pl.DataFrame(schema={"key": pl.String, "name": pl.String, "idf": pl.Float32})
_EMPHASIS = {Part.TITLE: 3.0, Part.ABSTRACT: 2.0, Part.BODY: 1.0}
# What passes for a word inside a formula or table is often a symbol. It stays findable, and weighs little.
_FORMULA_SHARE, _FORMULA_EMPHASIS = 0.3, 0.125


class Counted(NamedTuple):
    vocabulary: pl.DataFrame  # the one given, followed by the terms that it lacked
    in_sentences: Sparse
    in_papers: Sparse
    pieces: Sparse


def sum_per_paper(tokens: Tokens, in_sentences: Sparse, emphasis: Floats) -> Sparse:
    """Add up each paper's sentences, each as often as its emphasis says."""
    rows = np.flatnonzero(emphasis)
    owners = incidence(tokens.sentences["paper"].to_numpy()[rows], rows, (tokens.papers, len(emphasis)))
    owners.data = emphasis[rows].astype(np.float32)
    return owners @ in_sentences


def _emphasis(sentences: pl.DataFrame) -> Floats:
    is_formula = (pl.col("part") == Part.BODY) & (pl.col("formulas") > _FORMULA_SHARE * pl.col("length"))
    by_part = pl.col("part").replace_strict(_EMPHASIS, return_dtype=pl.Float32)
    return sentences.select(pl.when(is_formula).then(_FORMULA_EMPHASIS).otherwise(by_part)).to_series().to_numpy()


def _renumbered(matrix: Sparse, numbers: Integers, width: int) -> Sparse:
    columns = numbers[matrix.indices]
    return masked(from_rows(matrix.data, columns, matrix.indptr, width), columns >= 0)


def count_terms(tokens: Tokens, vocabulary: pl.DataFrame, library_size: int) -> Counted:
    """Count the tokens under the vocabulary's numbers. Known terms keep their numbers and their IDF."""
    counts = sum_per_paper(tokens, tokens.counts, _emphasis(tokens.sentences))
    width = tokens.terms.height
    holders = np.bincount(counts.indices, minlength=width)
    known = vocabulary.select("key", number=pl.int_range(pl.len(), dtype=pl.Int32))
    if known.height > 10 * width:  # a draft should not pay for hashing the whole vocabulary
        known = known.filter(pl.col("key").is_in(tokens.terms["key"].implode()))
    joined = tokens.terms.join(known, on="key", how="left", maintain_order="left")
    numbers = joined["number"].fill_null(-1).to_numpy(writable=True)
    is_chance_pair = tokens.terms["is_pair"].to_numpy() & (holders < 2)
    is_chance_pair &= np.bincount(tokens.counts.indices, minlength=width) < 2
    new = np.flatnonzero((numbers < 0) & ~is_chance_pair)
    numbers[new] = vocabulary.height + np.arange(len(new))
    idf = np.log((max(library_size, tokens.papers) + 1) / (holders[new] + 0.5)).astype(np.float32)
    vocabulary = pl.concat([vocabulary, tokens.terms[new].select("key", "name", idf=idf)])
    matrices = (_renumbered(each, numbers, vocabulary.height) for each in (tokens.counts, counts, tokens.pieces))
    return Counted(vocabulary, *matrices)


def damped(counts: Sparse) -> Sparse:
    """Log term frequency: a word's tenth use says less than its first."""
    values = np.minimum(counts.data, 1) + np.log(np.maximum(counts.data, 1))
    return from_rows(values, counts.indices, counts.indptr, counts.shape[1])


def undamped(values: Floats) -> Floats:
    return np.where(values > 1, np.exp(values - 1), values)


def weigh(counts: Sparse, idf: Floats) -> tuple[Sparse, Floats]:
    """Unit TF-IDF vectors, whose values line up with those of `counts`, and their lengths before scaling."""
    weights = damped(counts)
    weights.data *= idf[counts.indices]
    return unit_sparse_rows(weights), row_lengths(weights)


def commonest_terms(counts: Sparse, fewest: int, most: float, limit: int) -> Integers:
    """The terms that between `fewest` and `most` papers hold. A library with next to none gives all its terms."""
    holders = np.bincount(counts.indices[counts.data >= 1], minlength=counts.shape[1])
    terms = np.flatnonzero((holders >= fewest) & (holders <= most))
    if len(terms) < 50:
        terms = np.flatnonzero(holders)
    return np.sort(terms[np.argsort(-holders[terms], kind="stable")[:limit]])
