"""Putting what the links know beside what the texts say, for ranking."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy import sparse

from kg.loader.arrays import Integers, Sparse, from_rows, incidence, starts_of
from kg.loader.links.link import Links
from kg.loader.models.fitted import Features
from kg.loader.models.similarity import index
from kg.loader.text.words import word_key


class Relations(NamedTuple):
    """A row per paper."""

    authors: Sparse  # the values are positions in the author list
    cites: Sparse
    refers: Sparse


def _pairs(pairs: Sequence[tuple[int, int]], shape: tuple[int, int]) -> Sparse:
    rows, columns = np.array(pairs, np.int32).reshape(-1, 2).T
    return incidence(rows, columns, shape).sign()


def relations(links: Links) -> Relations:
    papers = len(links.papers)
    starts = starts_of(np.array([len(people) for people in links.authorship], np.int64))
    people = np.array([person for people in links.authorship for person in people], np.int32)
    positions = np.arange(len(people)) - np.repeat(starts[:-1], np.diff(starts)) + 1
    return Relations(
        from_rows(positions.astype(np.float32), people, starts, len(links.people)),
        _pairs(links.cites, (papers, papers)),
        _pairs(links.refers, (papers, len(links.works))),
    )


def _family_names(links: Links, vocabulary: pl.DataFrame) -> Sparse:
    """People by the terms that are their names. `Long` or `Field` is no name where texts write it in lower case."""
    last_word = pl.col("family").str.split(" ").list.last()
    people = pl.DataFrame({"family": [person.name.family for person in links.people]}, schema={"family": pl.String})
    terms = vocabulary.lazy().with_row_index("term").filter(~pl.col("key").str.contains(" ", literal=True))
    is_name = pl.col("name").str.contains(r"^\p{Lu}") | (pl.col("idf") > 0.75 * pl.col("idf").max())
    found = (
        people.lazy()
        .with_row_index("person")
        .with_columns(key=word_key(last_word))
        .join(terms.filter(is_name), on="key")
        .collect()
    )
    return incidence(found["person"].to_numpy(), found["term"].to_numpy(), (people.height, vocabulary.height))


def gather_evidence(features: Features, links: Links, related: Relations, vocabulary: pl.DataFrame) -> index.Evidence:
    authors = related.authors.copy().sign()
    references = sparse.hstack([related.cites, related.refers], format="csr")
    listed = np.array([len(paper.references) for paper in links.papers], np.int64)
    return index.Evidence(
        features.terms,
        index.handles(features.titles, authors @ _family_names(links, vocabulary)),
        *index.links(authors, references, listed, related.cites),
        features.lsi,
        features.lda,
        features.embedding,
    )


def link_digests(links: Links, related: Relations) -> Integers:
    """A number per paper that changes when its links do, and with them its scores under `combined`."""

    def digests(ids: list[str], salt: int) -> Integers:
        return np.array([zlib.crc32(each.encode(), salt) for each in ids], np.int64)

    papers, people = (
        digests([paper.id for paper in links.papers], 0),
        digests([person.id for person in links.people], 1),
    )
    cites, authors = related.cites.astype(np.int64), related.authors.astype(np.int64)
    listed = digests(["\n".join(paper.references) for paper in links.papers], 2)
    return np.asarray(cites @ papers + 3 * (cites.T @ papers) + authors @ people + listed)
