"""Places the papers, each near its neighbours and its topic."""

from typing import NamedTuple

import numpy as np
import polars as pl

from kg.loader.arrays import Floats, Integers, best_columns
from kg.queries.layout.forces import force_layout, uncrowd
from kg.queries.layout.points import Points, levelled, radii_by, separate, sunflower
from kg.queries.layout.topic_map import TopicMap
from kg.queries.overview import Overview

MOST_PAPERS = 5_000
DENSE = 150  # more papers than this have no room for their names
_NEIGHBOURS = 10
_ACROSS_TOPICS = 0.35  # how hard a neighbour from another topic pulls


class PaperMap(NamedTuple):
    """A row for each paper on the map."""

    papers: pl.DataFrame
    topics: Integers  # the main one's place in `TopicMap`, or -1
    points: Points
    radii: Floats
    nearest: Integers
    weights: Floats


def _most_central(papers: pl.DataFrame, count: int) -> pl.DataFrame:
    """The most central papers of each topic, in equal shares so that no region drops off the map."""
    standing = (pl.col("centrality").rank("ordinal", descending=True) - 1) / pl.len()
    return papers.sort(standing.over("topic"), "row").head(count).sort("row")


def _neighbours(overview: Overview, rows: Integers) -> tuple[Integers, Floats]:
    """The neighbours among `rows`, with weights. In a part of the library few stored ones remain, so LSI finds them."""
    if len(rows) == len(overview.ids):
        return overview.nearest.papers[:, :_NEIGHBOURS], overview.nearest.weights[:, :_NEIGHBOURS]
    vectors, nearest, weights = overview.lsi[rows], [], []
    for start in range(0, len(rows), 500):
        scores = vectors[start : start + 500] @ vectors.T
        np.fill_diagonal(scores[:, start:], 0)
        nearest.append(best_columns(scores, _NEIGHBOURS))
        weights.append(np.take_along_axis(scores, nearest[-1], axis=1).clip(0, 1))
    return np.concatenate(nearest), np.concatenate(weights)


def _points(places: TopicMap, topics: Integers, nearest: Integers, weights: Floats) -> Points:
    pulls = np.square(weights) * np.where(topics[nearest] == topics[:, None], 1, _ACROSS_TOPICS)
    pulls /= pulls.sum(axis=1, keepdims=True) + 1e-9
    homes = np.append(places.points, 1.2)[topics]  # papers without words gather at the edge
    start = min(8.0, 2 + len(topics) ** 0.25) * homes + 0.5 * sunflower(len(topics))
    return levelled(force_layout(start, nearest, pulls, topics + 1))


def paper_map(overview: Overview, places: TopicMap, count: int = MOST_PAPERS) -> PaperMap:
    """The library must hold a paper."""
    papers, numbers = _most_central(overview.papers, count), {topic: at for at, topic in enumerate(places.ids)}
    topics = np.array([numbers.get(topic, -1) for topic in papers["topic"]], int)
    nearest, weights = _neighbours(overview, papers["row"].to_numpy())
    radii = radii_by(papers["centrality"].to_numpy())
    radii *= min(0.04, 0.37 / np.sqrt(papers.height)) / radii.mean()
    points = _points(places, topics, nearest, weights)
    if papers.height > DENSE:
        points = uncrowd(points, radii * 1.25)
    else:  # with room for each paper's name
        points = separate(points, radii, 0.8 / np.sqrt(max(papers.height, 20)), steps=30)
    return PaperMap(papers, topics, points, radii, nearest, weights)
