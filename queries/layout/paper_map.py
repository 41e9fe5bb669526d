"""Places the papers, each near its neighbours and its topic."""

from typing import NamedTuple

import numpy as np
import polars as pl

from kg.loader.arrays import Floats, Integers, best_columns, chunks
from kg.loader.models.similarity.neighbours import Nearest, nearest_of
from kg.queries.layout.forces import force_layout, uncrowd
from kg.queries.layout.points import Points, levelled, radii_by, separate, sunflower
from kg.queries.layout.topic_map import TopicMap
from kg.queries.overview import Overview

MOST_PAPERS = 5_000
DENSE = 150  # more papers than this have no room for their names
_NEIGHBOURS, _CANDIDATES = 10, 20
_BLOCK = 250
_ACROSS_TOPICS = 0.35  # how hard a neighbour from another topic pulls


class PaperMap(NamedTuple):
    """A row for each paper on the map."""

    papers: pl.DataFrame
    topics: Integers  # the main one's place in `TopicMap`, or -1
    points: Points
    radii: Floats
    nearest: Integers
    weights: Floats


def drawn_papers(overview: Overview, count: int | None = None) -> pl.DataFrame:
    """The most central papers of each topic, in equal shares so that no region drops off the map."""
    standing = (pl.col("centrality").rank("ordinal", descending=True) - 1) / pl.len()
    ranked = overview.papers.sort(standing.over("topic"), -pl.col("centrality"), "row")
    return ranked.head(count or MOST_PAPERS).sort("row")


def nearest_drawn(overview: Overview, rows: Integers, drawn: Integers) -> Nearest:
    """For each of `rows`, its nearest papers by their place in `drawn`, with their `combined` weights."""
    if len(drawn) == len(overview.ids):
        return Nearest(overview.nearest.papers[rows, :_NEIGHBOURS], overview.nearest.weights[rows, :_NEIGHBOURS])
    places, vectors, found = np.full(len(overview.ids), -1), overview.lsi[drawn], []
    places[drawn] = np.arange(len(drawn))
    for block in chunks(rows, _BLOCK):
        # Few of a paper's stored neighbours are drawn, so LSI names further candidates.
        rough, stored = overview.lsi[block] @ vectors.T, places[overview.nearest.papers[block]]
        own, ranks = np.nonzero((stored >= 0) & (overview.nearest.weights[block] > 0))
        rough[own, stored[own, ranks]] = 2 + overview.nearest.weights[block[own], ranks]
        candidates = best_columns(rough, _CANDIDATES)
        scores = overview.index.scores_among(overview.index.papers.take(block), drawn[candidates])["combined"]
        found.append(nearest_of(scores * (drawn[candidates] != block[:, None]), candidates))
    return Nearest(*(np.concatenate(parts)[:, :_NEIGHBOURS] for parts in zip(*found, strict=True)))


def _points(places: TopicMap, topics: Integers, nearest: Integers, weights: Floats) -> Points:
    pulls = np.square(weights) * np.where(topics[nearest] == topics[:, None], 1, _ACROSS_TOPICS)
    pulls /= pulls.sum(axis=1, keepdims=True) + 1e-9
    homes = np.append(places.points, 1.2)[topics]  # papers without words gather at the edge
    start = min(8.0, 2 + len(topics) ** 0.25) * homes + 0.5 * sunflower(len(topics))
    return levelled(force_layout(start, nearest, pulls, topics + 1))


def paper_map(overview: Overview, places: TopicMap, count: int | None = None) -> PaperMap:
    """The library must hold a paper."""
    papers, numbers = drawn_papers(overview, count), {topic: at for at, topic in enumerate(places.ids)}
    topics = np.array([numbers.get(topic, -1) for topic in papers["topic"]], int)
    rows = papers["row"].to_numpy()
    nearest, weights = nearest_drawn(overview, rows, rows)
    radii = radii_by(papers["centrality"].to_numpy())
    radii *= min(0.04, 0.37 / np.sqrt(papers.height)) / radii.mean()
    points = _points(places, topics, nearest, weights)
    if papers.height > DENSE:
        points = uncrowd(points, radii * 1.25)
    else:  # with room for each paper's name
        points = separate(points, radii, 0.8 / np.sqrt(max(papers.height, 20)), steps=30)
    return PaperMap(papers, topics, points, radii, nearest, weights)
