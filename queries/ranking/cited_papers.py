"""Finds the papers that a draft cites: by what its bibliography says of each work, or else by the key."""

from collections import defaultdict

import polars as pl
from rapidfuzz import fuzz

from kg.loader.links.citations.catalogue import find_cited
from kg.loader.links.citations.references import parse_reference, years_in
from kg.loader.links.titles import Likeness, are_siblings, is_routine, likeness, plain_title
from kg.loader.sources.documents.draft import Cited
from kg.loader.text.folding import fold
from kg.loader.text.identifiers import find_doi
from kg.queries.answers import Row
from kg.queries.exports.bibtex import NOT_IN_KEYS, citation_keys

_COLUMNS = ("index", "id", "title", "authors", "year", "doi")


def cited_papers(works: list[Cited], papers: pl.LazyFrame) -> dict[Cited, int]:
    """Each work that is a stored paper, with its row in `papers`, the graph's table."""
    found = _by_title([work for work in works if work.title], papers)
    references = [work.reference for work in works if work.reference and work not in found]
    described = find_cited(references, papers) if references else {}
    found |= {work: described[work.reference] for work in works if work.reference in described}
    keyed = [work for work in works if work.key and work not in found]
    named = _by_key([work.key for work in keyed], papers) if keyed else {}
    for work in keyed:
        if (paper := named.get(work.key)) and _may_be(work, paper):
            found[work] = paper["index"]
    return found


def _by_title(works: list[Cited], papers: pl.LazyFrame) -> dict[Cited, int]:
    """A title that is given as a field also finds the reports and standards that have no author."""
    titles = {work: fold(work.title) for work in works if not is_routine(plain_title(work.title))}
    titled = defaultdict(list)
    rows = papers.with_row_index().filter(pl.col("folded").is_in(list(titles.values()))).select(*_COLUMNS, "folded")
    for row in rows.collect().to_dicts() if titles else ():
        titled[row["folded"]].append(row)
    fitting = {work: [row for row in titled[title] if _agrees(work, row)] for work, title in titles.items()}
    return {work: fits[0]["index"] for work, fits in fitting.items() if len(fits) == 1}


def _agrees(work: Cited, paper: Row) -> bool:
    doi = find_doi(work.reference)
    return paper["year"] == work.year and not (doi and paper["doi"] and doi != paper["doi"]) and _may_be(work, paper)


def _by_key(keys: list[str], papers: pl.LazyFrame) -> dict[str, Row]:
    """The papers by their ids, and by the keys that the BibTeX export makes of those."""
    stems = {stem for key in keys for stem in (key, key.rpartition("-")[0])}  # the export numbers keys that clash
    legal = pl.col("name").str.replace_all(NOT_IN_KEYS.pattern, "-").str.to_lowercase()
    rows = (
        papers.with_row_index()
        .select(*_COLUMNS, name=pl.concat_list("id", "aliases"))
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
