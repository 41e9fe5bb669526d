"""The one ranking function: how alike two papers are under each model."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy import sparse

from kg.loader.arrays import Floats, Integers, Sparse, from_rows, unit_sparse_rows

# What each kind of evidence adds to the TF-IDF cosine in `combined`.
LSI, LDA, EMBEDDING = 0.06, 0.03, 0.08
TITLE_ECHO, NAME_MENTION = 0.16, 0.4
SHARED_AUTHORS, SHARED_REFERENCES, CITED_TOGETHER, CITATION = 0.04, 0.2, 0.03, 0.04
NOISE = 1e-3  # a score this low means nothing in common


class Evidence(NamedTuple):
    """All that papers are compared by, a row per paper. Every comparison is a dot product."""

    terms: Sparse
    handles: Sparse  # what another paper would call this one by: its title and its authors' names
    links_out: Sparse
    links_in: Sparse
    lsi: Floats
    lda: Floats  # square roots of topic shares, whose product falls as the Hellinger distance grows
    embedding: Floats

    def take(self, rows: Integers) -> "Evidence":
        return Evidence(*(part[rows] for part in self))

    def in_parts(self, size: int = 32) -> "Iterator[Evidence]":
        """So that the scores of many papers need not be held at once."""
        return (self.take(np.arange(start, min(start + size, self.size))) for start in range(0, self.size, size))

    @property
    def size(self) -> int:
        return len(self.lsi)

    @property
    def models(self) -> list[str]:
        return ["combined", "tfidf", "lsi", "lda", *(["embedding"] if self.embedding.shape[1] else [])]


# The products of some papers' rows with the library's rows in the named part of its evidence.
Dot: TypeAlias = Callable[[Sparse | Floats, str], Floats]


def similarities(papers: Evidence, dot: Dot) -> dict[str, Floats]:
    """Scores per model, from 0 for nothing in common to 1. They are symmetric."""
    tfidf = dot(papers.terms, "terms")
    # Latent models find some likeness between any two texts, which is noise if no word is shared.
    shares_words = tfidf > 0
    scores = {"tfidf": tfidf} | {model: dot(getattr(papers, model), model) * shares_words for model in ("lsi", "lda")}
    total = dot(papers.links_out, "links_in") + tfidf
    total += dot(papers.handles, "terms")
    total += dot(papers.terms, "handles")
    total += LSI * scores["lsi"]
    total += LDA * scores["lda"]
    if papers.embedding.shape[1]:
        scores["embedding"] = dot(papers.embedding, "embedding")
        total += EMBEDDING * scores["embedding"]
    return {"combined": np.tanh(total, out=total), **scores}


def scanning(library: Evidence) -> Dot:
    """For a few papers against all: one pass over the library, with nothing to prepare."""

    def dot(rows: Sparse | Floats, part: str) -> Floats:
        whole = getattr(library, part)
        if isinstance(rows, np.ndarray):
            return np.asarray(rows @ whole.T)
        if rows.nnz == 0:
            return np.zeros((rows.shape[0], library.size), np.float32)
        return np.stack([whole @ rows[[row]].toarray()[0] for row in range(rows.shape[0])])

    return dot


def handles(titles: Sparse, family_names: Sparse) -> Sparse:
    return (TITLE_ECHO * titles + NAME_MENTION * unit_sparse_rows(family_names.sign())).astype(np.float32)


def coupling(references: Sparse, listed: Integers) -> Sparse:
    """`references` marks the works that each paper cites, held or not, out of the `listed` in its reference list."""
    lengths = np.repeat(np.maximum(listed, 10), np.diff(references.indptr))
    weights = np.sqrt(SHARED_REFERENCES / lengths).astype(np.float32)
    return from_rows(weights, references.indices, references.indptr, references.shape[1])


def links(authors: Sparse, references: Sparse, listed: Integers, cites: Sparse) -> tuple[Sparse, Sparse]:
    """`links_out` and `links_in`, whose product sums the evidence of people and citations."""
    mutual = [
        coupling(references, listed),  # first, so that a draft can fill in these columns alone
        SHARED_AUTHORS**0.5 * unit_sparse_rows(authors),
        CITED_TOGETHER**0.5 * unit_sparse_rows(cites.T.tocsr()),
    ]
    itself = sparse.eye_array(cites.shape[0], format="csr")
    outward = sparse.hstack([*mutual, CITATION * cites, CITATION * itself], format="csr", dtype=np.float32)
    return outward, sparse.hstack([*mutual, itself, cites], format="csr", dtype=np.float32)
