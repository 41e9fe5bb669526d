"""The graph as tables, one for each kind of node and edge in the schema."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from kg.loader.arrays import Floats, Sparse, best_columns, leading_columns, row_numbers
from kg.loader.graph import schema
from kg.loader.graph.frames import scan, write_table
from kg.loader.graph.keywords import keywords, venues
from kg.loader.library.builds.analysis import Analysis
from kg.loader.library.builds.compute import Computed
from kg.loader.links.link import Links
from kg.loader.models import settings
from kg.loader.models.similarity import structure
from kg.loader.models.similarity.evidence import Relations
from kg.loader.models.similarity.neighbours import Neighbours
from kg.loader.models.topics.fields import affinity, field_name, fields
from kg.loader.records import Merge, Paper, file_and_line
from kg.loader.text.folding import fold

Tables = Iterator[tuple[schema.Table, pl.DataFrame | pl.LazyFrame]]
_TEXT_FIELDS = (
    *("abstract", "venue", "volume", "issue", "pages", "kind", "publisher"),
    *("doi", "arxiv", "pmid", "issn", "url", "file", "added"),
)
_SMALLEST_SHARE = 0.01
_SEPARATOR = "\x1f"  # cleaned text holds no control characters


def _strings(values: Sequence[str | None]) -> pl.Series:
    return pl.Series(values, dtype=pl.String)


def _lists(rows: Sequence[Sequence[str]]) -> pl.Series:
    """A column of lists, made by splitting one string per row: Polars is many times slower on nested lists."""
    joined = pl.lit(_strings([_SEPARATOR.join(row) or None for row in rows]))
    return pl.select(joined.str.split(_SEPARATOR).fill_null([])).to_series()


def _rounded(values: Floats, decimals: int = settings.DECIMALS) -> Floats:
    return values.astype(np.float64).round(decimals) + 0.0


def _edges(sources: pl.Series, targets: pl.Series, **properties: Any) -> pl.DataFrame:
    return pl.DataFrame({"source": sources, "target": targets, **properties})


def _matrix_edges(matrix: Sparse, sources: pl.Series, targets: pl.Series, **properties: Any) -> pl.DataFrame:
    return _edges(sources[row_numbers(matrix)], targets[matrix.indices], **properties)


def _papers(links: Links, relations: Relations, analysis: Analysis, neighbours: Neighbours) -> pl.DataFrame:
    papers, names = links.papers, [str(person.name) for person in links.people]
    close = neighbours["combined"].as_matrix(structure.CLOSE_NEIGHBOURS)
    main_topics = leading_columns(analysis.features.lda)
    gists = analysis.summaries.select("id", "gist").collect()
    frame = pl.DataFrame(
        {
            "id": _strings([paper.id for paper in papers]),
            "aliases": _lists([paper.aliases for paper in papers]),
            "title": _strings([paper.title for paper in papers]),
            "folded": _strings([fold(paper.title) for paper in papers]),
            "authors": _lists([[names[person] for person in people] for people in links.authorship]),
            "year": pl.Series([paper.year for paper in papers], dtype=pl.Int64),
            "editors": _lists([list(map(str, paper.editors)) for paper in papers]),
            "times_cited": pl.Series([paper.times_cited for paper in papers], dtype=pl.Int64),
            "tags": _lists([paper.tags for paper in papers]),
            "folded_tags": _lists([[tag.casefold() for tag in paper.tags] for paper in papers]),
            "folded_venue": _strings([_folded_venue(paper) for paper in papers]),
            "topic": _strings([f"lda-{number}" for number in main_topics.tolist()]).replace("lda-0", None),
            "centrality": _rounded(structure.centrality(close, relations.cites), 2),
            "community": structure.communities(close, main_topics),
            **{name: _strings([getattr(paper, name) or None for paper in papers]) for name in _TEXT_FIELDS},
        }
    )
    return frame.join(gists, on="id", how="left", maintain_order="left")


def _folded_venue(paper: Paper) -> str:
    return f"{fold(paper.venue)} | {fold(paper.edition)}" if paper.edition else fold(paper.venue)


def _merge_line(merge: Merge) -> str:
    return f"{merge.id} ({file_and_line(Path(merge.source).name, merge.line)}): {merge.reason}"


def _details(links: Links, ids: pl.Series, analysis: Analysis) -> pl.LazyFrame:
    papers, vectors = links.papers, _rounded(analysis.features.lsi)
    bylines = ([links.people[person].name for person in people] for people in links.authorship)
    own = pl.LazyFrame({"id": ids}).with_columns(
        reference_list=_lists([paper.references for paper in papers]),
        merges=_lists([[_merge_line(merge) for merge in paper.merges] for paper in papers]),
        families=_lists(links.families),
        editor_families=_lists([[name.family for name in paper.editors] for paper in papers]),
        edition=_strings([paper.edition or None for paper in papers]),
        notes=_strings([paper.notes or None for paper in papers]),
        further=_lists([paper.further_lines(people) for paper, people in zip(papers, bylines, strict=True)]),
        lsi=pl.Series(vectors).arr.to_list() if vectors.size else pl.lit([]),
    )
    return analysis.summaries.join(own, on="id", how="left", maintain_order="left")


def _people(links: Links, ids: pl.Series) -> Tables:
    people = pl.DataFrame(
        {
            "id": _strings([person.id for person in links.people]),
            "name": _strings([str(person.name) for person in links.people]),
            "family": _strings([person.name.family for person in links.people]),
            "folded": _strings(
                [" | ".join(dict.fromkeys(map(fold, [str(person.name), *person.spellings]))) for person in links.people]
            ),
            "spellings": _lists([person.spellings for person in links.people]),
        }
    )
    yield schema.AUTHOR, people
    rows = [(paper, *each) for paper, authors in enumerate(links.authorship) for each in enumerate(authors, 1)]
    papers, positions, authors = np.array(rows, np.int64).reshape(-1, 3).T
    yield schema.WRITTEN_BY, _edges(ids[papers], people["id"][authors], position=positions)


def _citations(links: Links, relations: Relations, ids: pl.Series) -> Tables:
    works = pl.DataFrame(
        [(work.id, work.title or None, work.year, work.reference) for work in links.works],
        schema={"id": pl.String, "title": pl.String, "year": pl.Int64, "reference": pl.String},
        orient="row",
    )
    yield schema.WORK, works
    yield schema.REFERS_TO, _matrix_edges(relations.refers, ids, works["id"])
    yield schema.CITES, _matrix_edges(relations.cites, ids, ids)


def _keywords_and_venues(papers: Sequence[Paper], ids: pl.Series) -> Tables:
    yield from zip(
        (schema.KEYWORD, schema.HAS_KEYWORD), keywords(ids, _lists([p.keywords for p in papers])), strict=True
    )
    yield from zip((schema.VENUE, schema.PUBLISHED_IN), venues(ids, _strings([p.venue for p in papers])), strict=True)


def _strongest_topics(model: str, weights: Floats, smallest: float, ids: pl.Series) -> pl.DataFrame:
    best = best_columns(np.abs(weights), settings.TOPICS_PER_PAPER)
    values = np.take_along_axis(weights, best, axis=1)
    rows, places = np.nonzero(np.abs(values) >= smallest)
    topics = _strings([f"{model}-{number + 1}" for number in range(weights.shape[1])])
    return _edges(ids[rows], topics[best[rows, places]], weight=_rounded(values[rows, places]))


def _with_fields(topics: pl.DataFrame, groups: list[list[int]]) -> pl.DataFrame:
    names = topics["name"].to_list()
    rows = [
        (f"lda-{topic + 1}", number, field_name([names[each] for each in group]))
        for number, group in enumerate(groups, 1)
        for topic in group
    ]
    placed = pl.DataFrame(rows, {"id": pl.String, "field": pl.Int64, "field_name": pl.String}, orient="row")
    return topics.join(placed, on="id", how="left", maintain_order="left")


def _topics_and_words(analysis: Analysis, neighbours: Neighbours, ids: pl.Series) -> Tables:
    shares, lsi = analysis.features.lda**2, analysis.features.lsi
    sizes = [
        np.bincount(leading_columns(each), minlength=each.shape[1] + 1)[1:]
        for each in (analysis.features.lda, np.abs(lsi))
    ]
    topics = analysis.topics.with_columns(
        id=pl.format("{}-{}", "model", "number"),
        papers=np.concatenate(sizes),
        share=_rounded(np.concatenate([shares.sum(axis=0), np.square(lsi).sum(axis=0)]) / max(1, len(ids))),
    )
    yield schema.TOPIC, _with_fields(topics, fields(affinity(analysis.features.lda, neighbours["combined"]), sizes[0]))
    strongest = [_strongest_topics("lda", shares, _SMALLEST_SHARE, ids), _strongest_topics("lsi", lsi, 1e-3, ids)]
    yield schema.HAS_TOPIC, pl.concat(strongest)
    topic_words = topics.select(source="id", target="words", weight="weights").explode("target", "weight").drop_nulls()
    yield schema.TOPIC_WORDS, topic_words
    top, names = analysis.features.top_words, analysis.models.vocabulary["name"]
    yield schema.PAPER_WORDS, _matrix_edges(top, ids, names, weight=_rounded(top.data))
    used = names.filter(np.bincount(top.indices, minlength=len(names)) > 0)
    yield schema.WORD, pl.concat([used, topic_words["target"]]).unique(maintain_order=True).to_frame("name")


def _similarities(neighbours: Neighbours, ids: pl.Series) -> pl.DataFrame:
    frames = []
    for model, nearest in neighbours.items():
        rows, places = np.nonzero(nearest.weights)
        weights = _rounded(np.minimum(nearest.weights[rows, places], 1))
        edges = _edges(ids[rows], ids[nearest.papers[rows, places]], weight=weights, rank=places + 1)
        frames.append(edges.with_columns(model=pl.lit(model)))
    return pl.concat(frames)


def _tables(links: Links, relations: Relations, analysis: Analysis, neighbours: Neighbours) -> Tables:
    """The tables one at a time, so that each can be written and its memory freed."""
    ids = _strings([paper.id for paper in links.papers])
    yield schema.DETAILS, _details(links, ids, analysis)
    yield schema.HAS_DETAILS, _edges(ids, ids)
    yield schema.PAPER, _papers(links, relations, analysis, neighbours)
    yield from _people(links, ids)
    yield from _citations(links, relations, ids)
    yield from _keywords_and_venues(links.papers, ids)
    yield from _topics_and_words(analysis, neighbours, ids)
    yield schema.SIMILAR_TO, _similarities(neighbours, ids)


def write_tables(tables: Path, computed: Computed) -> None:
    for table, frame in _tables(*computed):
        write_table(tables, table, frame)


def read_summaries(tables: Path) -> pl.LazyFrame:
    """The gists and key sentences of an earlier build, as `Analysis` holds them."""
    details, papers = (scan(schema.table_path(tables, table)) for table in (schema.DETAILS, schema.PAPER))
    joined = details.join(papers.select("id", "gist"), on="id", how="left", maintain_order="left")
    return joined.select("id", "gist", "sentences", "positions", "scores")
