"""Finds the papers that a draft cites: by what its bibliography says of each work, or else by the key."""

import polars as pl
from rapidfuzz import fuzz

from kg.loader.links.citations.catalogue import find_cited
from kg.loader.links.citations.references import parse_reference, years_in
from kg.loader.links.titles import Likeness, are_siblings, likeness, plain_title
from kg.loader.sources.documents.draft import Cited
from kg.loader.text.folding import fold
from kg.loader.text.identifiers import find_doi
from kg.queries.answers import Row
from kg.queries.exports.bibtex import NOT_IN_KEYS, citation_keys


def cited_papers(works: list[Cited], papers: pl.LazyFrame) -> dict[Cited, int]:
    """Each work that is a stored paper, with its row in `papers`, the graph's table."""
    references = [work.reference for work in works if work.reference]
    described = find_cited(references, papers) if references else {}
    found = {work: described[work.reference] for work in works if work.reference in described}
    keyed = [work for work in works if work.key and work not in found]
    named = _by_key([work.key for work in keyed], papers) if keyed else {}
    for work in keyed:
        if (paper := named.get(work.key)) and _may_be(work, paper):
            found[work] = paper["index"]
    return found


def _by_key(keys: list[str], papers: pl.LazyFrame) -> dict[str, Row]:
    """The papers by their ids, and by the keys that the BibTeX export makes of those."""
    stems = {stem for key in keys for stem in (key, key.rpartition("-")[0])}  # the export numbers keys that clash
    legal = pl.col("name").str.replace_all(NOT_IN_KEYS.pattern, "-").str.to_lowercase()
    rows = (
        papers.with_row_index()
        .select("index", "id", "title", "authors", "year", "doi", name=pl.concat_list("id", "aliases"))
        .explode("name")
        .filter(pl.col("name").is_in(keys) | legal.is_in([stem.lower() for stem in stems]))
        .sort(pl.col("name") != pl.col("id"), maintain_order=True)
        .collect()
        .unique("name", keep="first", maintain_order=True)
        .to_dicts()
    )
    names = [row["name"] for row in rows]
    return dict(zip(citation_keys(names), rows, strict=True)) | dict(zip(names, rows, strict=True))


def _may_be(work: Cited, paper: Row) -> bool:
    """Whether the draft's entry leaves room for the paper that has its key. `smith2020` is many people's key."""
    if not work.reference or (paper["doi"] and paper["doi"] == find_doi(work.reference)):
        return True
    citation, title = parse_reference(work.reference), plain_title(paper["title"] or "")
    if citation.lead and paper["authors"] and citation.lead not in fold(" ".join(paper["authors"])).replace(" ", ""):
        return False
    stated = plain_title(work.title or citation.title)
    if not (stated and title):  # physics prints none
        return paper["year"] in (*years_in(work.reference), None)
    if are_siblings(stated, title):
        return False
    # Where the title of a printed entry ends is a guess.
    is_printed = not work.title and fuzz.partial_ratio(title, plain_title(work.reference)) >= 95
    return is_printed or likeness(stated, title) >= Likeness.EXTENDED
