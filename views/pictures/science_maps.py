"""Science maps: co-citation, bibliographic coupling and keyword co-occurrence. Saved queries define each."""

from typing import Literal

from kg.loader.errors import KgError, NotFoundError, UsageError
from kg.loader.text.redaction import redact
from kg.queries import Filters, Library
from kg.queries.answers import Row
from kg.views.pictures.author_year import paper_nodes, tell_apart, work_node
from kg.views.pictures.clustered import Pair, clustered
from kg.views.pictures.picture import Measures, Node, Picture
from kg.views.wording import counted

_ITEMS = 70
_ENOUGH = 12  # with this many items that recur, those that occur once would only be noise
_ALL = 10**9


def _recurring(rows: list[Row], column: str) -> list[Row]:
    recurring = [row for row in rows if row[column] > 1]
    return recurring if len(recurring) >= _ENOUGH else rows


def _linked(nodes: list[Node], pairs: list[Pair]) -> list[Node]:
    ends = {end for pair in pairs for end in pair[:2]}
    return [node for node in nodes if node.id in ends]


def _whose(filters: Filters) -> Literal["selected papers", "library's papers"]:
    return "library's papers" if filters == Filters() else "selected papers"


def _cited(library: Library, filters: Filters, count: int) -> list[Row]:
    if rows := library.run("cited", filters=filters, k=count):
        return rows
    raise KgError(
        f"The {_whose(filters)} have no references to map. Load their PDFs, or an export with cited references, "
        "such as Web of Science's or Scopus's. `--map keywords` needs none."
    )


def _cocitation(library: Library, filters: Filters, count: int) -> Picture:
    works = _recurring(_cited(library, filters, count), "citations")
    rows = library.run("cocitation", filters=filters, among=len(works), k=_ALL)
    if not (pairs := [(row["work"], row["other"], row["papers"]) for row in rows]):
        raise KgError(f"None of the {_whose(filters)} cites two of their {counted(len(works), 'most cited work')}.")
    held = paper_nodes(library.records([work["id"] for work in works if work["reference"] is None]))
    nodes = [held.get(work["id"]) or work_node(work) for work in works]
    for node, work in zip(nodes, works, strict=True):
        node.centrality = work["citations"]
        node.why = f"cited by {work['citations']:,} of the {_whose(filters)}; "
        node.why += "in the library" if node.id in held else "not in the library"
    nodes = tell_apart(_linked(nodes, pairs))
    caption = (
        f"{len(nodes):,} of the works that the {_whose(filters)} cite most. "
        "Closer works are more often cited together; larger ones are cited more."
    )
    return clustered("works", "Co-citation", caption, Measures("citations", "co-citation"), nodes, pairs)


def _coupling(library: Library, filters: Filters, count: int) -> Picture:
    rows = library.run("coupling", filters=filters, among=count, k=_ALL)
    if not (pairs := [(row["paper"], row["other"], row["shared"]) for row in rows]):
        _cited(library, filters, 1)
        if library.run("coupling", filters=filters, k=1):
            raise KgError(f"The {count:,} papers that share most references share none with each other. Raise -k.")
        raise KgError(f"No two of the {_whose(filters)} share a reference.")
    records = library.records(sorted({end for pair in pairs for end in pair[:2]}))
    # The two counts are of different scales, so one picture uses only one.
    if all(record["times_cited"] is not None for record in records):
        citations, where = {record["id"]: record["times_cited"] for record in records}, "by the database's count"
    else:
        citations, where = {row["id"]: row["citations"] for row in library.run("most_cited", k=_ALL)}, "in the library"
    nodes = tell_apart(list(paper_nodes(records).values()))
    for node in nodes:
        node.centrality = citations.get(node.id) or 0
        node.why = f"{counted(int(node.centrality), 'citation')} {where}"
    caption = (
        f"{len(nodes):,} of the {_whose(filters)} that share most references. "
        f"Closer papers share more; larger ones are cited more {where}."
    )
    measures = Measures("citations", "shared reference")
    return clustered("papers", "Bibliographic coupling", caption, measures, nodes, pairs)


def _keywords(library: Library, filters: Filters, count: int) -> Picture:
    if not (keywords := _recurring(library.run("keywords", filters=filters, k=count), "papers")):
        raise KgError(
            f"The {_whose(filters)} have no keywords to map. Load an export that has them, or draw `--topics`. "
            "Tags from `kg tag` do not count."
        )
    rows = library.run("cooccurrence", filters=filters, among=len(keywords), k=_ALL)
    if not (pairs := [(row["keyword"], row["other"], row["papers"]) for row in rows]):
        raise KgError(f"None of the {_whose(filters)} has two of their {counted(len(keywords), 'commonest keyword')}.")
    nodes = _linked([_keyword_node(row) for row in keywords], pairs)
    caption = (
        f"{len(nodes):,} of the commonest keywords of the {_whose(filters)}. "
        "Closer keywords more often occur together; larger ones are on more papers."
    )
    return clustered("keywords", "Keyword co-occurrence", caption, Measures("occurrences", "paper"), nodes, pairs)


def _keyword_node(row: Row) -> Node:
    name, year = redact(row["keyword"]), row["mean_year"] and round(row["mean_year"])
    byline = counted(row["papers"], "paper") + (f", on average of {year}" if year else "")
    return Node(row["keyword"], name, label=name, byline=byline, year=year, centrality=row["papers"])


def science_map(library: Library, name: str, filters: Filters, count: int | None) -> Picture:
    if count == 1:
        raise UsageError("-k is 1, and a map needs two nodes or more.")
    if filters != Filters() and not library.papers(filters, k=1):
        raise NotFoundError("No paper passes the filters.")
    make = {"cocitation": _cocitation, "coupling": _coupling, "keywords": _keywords}[name]
    return make(library, filters, count or _ITEMS)
