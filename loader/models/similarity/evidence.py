"""Joins papers' text features, authors and citations into the `Evidence` that the index scores."""

from typing import NamedTuple

import numpy as np
import polars as pl
from scipy import sparse

from kg.loader.arrays import Integers, Sparse, from_pairs, from_rows, incidence, unit_sparse_rows
from kg.loader.models.fitted import Features
from kg.loader.models.similarity.index import NAME_MENTION, TITLE_ECHO, Evidence
from kg.loader.text.words import word_key

_SHORTEST_LIST = 10  # or one shared entry of a very short reference list would count for too much


class Relations(NamedTuple):
    """A row per paper, with 1 for each of the library's people, papers or cited works that it is linked to."""

    authors: Sparse
    cites: Sparse
    cited_by: Sparse
    refers: Sparse


def evidence_of(
    features: Features, relations: Relations, families: list[list[str]], listed: Integers, vocabulary: pl.DataFrame
) -> Evidence:
    """`families` has each paper's family names, and `listed` the length of its reference list."""
    references = sparse.hstack([relations.cites, relations.refers], format="csr")
    return Evidence(
        terms=features.terms,
        signature=TITLE_ECHO * features.titles + NAME_MENTION * unit_sparse_rows(_name_terms(families, vocabulary)),
        authors=_for_cosines(relations.authors, np.array([len(names) for names in families])),
        references=_for_cosines(references, np.maximum(listed, _SHORTEST_LIST)),
        citers=unit_sparse_rows(relations.cited_by),
        citations=relations.cites + relations.cited_by,
        lsi=features.lsi,
        lda=features.lda,
        embedding=features.embedding,
    )


def _for_cosines(marks: Sparse, lengths: Integers) -> Sparse:
    """Scale each row by the whole length of its list, of which the library may know only a part."""
    weights = np.repeat(lengths, np.diff(marks.indptr)) ** -0.5
    return from_rows(weights.astype(np.float32), marks.indices, marks.indptr, marks.shape[1])


def _name_terms(families: list[list[str]], vocabulary: pl.DataFrame) -> Sparse:
    """1 for each term that is one of a paper's family names. `Long` is no name where texts write it in lower case."""
    rows = [(paper, family.rpartition(" ")[2]) for paper, names in enumerate(families) for family in names]
    if not rows:  # as for a pasted text, which should not wait for a pass over the vocabulary
        return from_pairs([], (len(families), vocabulary.height))
    names = pl.DataFrame(rows, {"paper": pl.Int32, "word": pl.String}, orient="row")
    keys = names.select("paper", key=word_key(pl.col("word")))
    terms = vocabulary.with_row_index("term").filter(pl.col("key").is_in(keys["key"].implode()))
    is_name = pl.col("name").str.contains(r"^\p{Lu}") | (
        pl.col("idf") > 0.75 * vocabulary["idf"].to_numpy().max(initial=0)
    )
    found = keys.join(terms.filter(is_name), on="key")
    return incidence(found["paper"].to_numpy(), found["term"].to_numpy(), (len(families), vocabulary.height)).sign()
