"""A library's vectors, map and graph, in the forms that a notebook's other tools take. All are copies."""

from typing import TYPE_CHECKING, NamedTuple, TypedDict

import numpy as np
import polars as pl

from kg.loader.arrays import Floats, Integers, Sparse
from kg.loader.errors import UsageError
from kg.loader.graph.frames import scan
from kg.queries.overview import Overview
from kg.queries.ranking.similar import check_model
from kg.queries.snapshot import Snapshot

if TYPE_CHECKING:
    import networkx as nx

CITATIONS = "citations"
_ATTRIBUTES = ("title", "authors", "year", "venue", "doi", "topic", "centrality")


class Vectors(NamedTuple):
    ids: list[str]  # of the rows
    values: Floats | Sparse
    columns: list[str]


class Place(TypedDict):
    id: str
    title: str
    topic: str | None
    x: float
    y: float  # downwards, as on a screen


def _rows(snapshot: Snapshot, selection: list[str] | None) -> Integers:
    return np.flatnonzero(snapshot.ranker.mask(selection, []))


def vectors(snapshot: Snapshot, model: str, selection: list[str] | None) -> Vectors:
    if model == "combined":
        raise UsageError("`combined` is a score and has no vectors. Choose tfidf, lsi, lda or embedding.")
    check_model(snapshot, model)
    ranker, rows = snapshot.ranker, _rows(snapshot, selection)
    ids = [ranker.ids[row] for row in rows]
    if model == "tfidf":
        terms = scan(ranker.files.vocabulary).select("name").collect()["name"]
        return Vectors(ids, ranker.index.papers.terms[rows], terms.to_list())
    values = getattr(ranker.index.papers, model)[rows]
    columns = [f"{model}-{number + 1}" for number in range(values.shape[1])]
    return Vectors(ids, np.square(values) if model == "lda" else values, columns)


def coordinates(snapshot: Snapshot, k: int | None) -> list[Place]:
    from kg.queries.layout.paper_map import MOST_PAPERS, paper_map
    from kg.queries.layout.topic_map import topic_map

    if not (overview := Overview(snapshot)).ids:
        return []
    laid_out = paper_map(overview, topic_map(overview, snapshot.ask("topics")), k or MOST_PAPERS)
    rows = zip(laid_out.papers.iter_rows(named=True), laid_out.points.round(4).tolist(), strict=True)
    return [Place(id=row["id"], title=row["title"], topic=row["topic"], x=at.real, y=at.imag) for row, at in rows]


def network(snapshot: Snapshot, model: str, k: int, selection: list[str] | None) -> "nx.DiGraph":
    import networkx as nx

    if model != CITATIONS:
        check_model(snapshot, model)
    overview, rows, graph = Overview(snapshot), _rows(snapshot, selection), nx.DiGraph()
    # GraphML and GEXF can hold neither a list nor None.
    papers = overview.papers[rows].with_columns(pl.col("authors").list.join("; "))
    graph.add_nodes_from(
        (paper["id"], {name: paper[name] for name in _ATTRIBUTES if paper[name] not in (None, "")})
        for paper in papers.iter_rows(named=True)
    )
    matrix = overview.cites if model == CITATIONS else snapshot.ranker.files.nearest(model).as_matrix(k)
    links, ids = matrix[rows][:, rows].tocoo(), papers["id"]
    weights = links.data.astype(float).clip(0, 1).round(4).tolist()
    graph.add_weighted_edges_from(zip(ids[links.row], ids[links.col], weights, strict=True))
    return graph
