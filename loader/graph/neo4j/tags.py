"""Writes the user's tags onto a server's papers. A build's tables hold only the sources' keywords."""

from kg.loader.graph.neo4j.connection import Connection
from kg.loader.graph.neo4j.contents import Contents
from kg.loader.graph.schema import PAPER, table_path
from kg.loader.graph.values import LIBRARY
from kg.loader.library.folder import Build

_PAPERS_AT_ONCE = 5000
_WRITE = (
    f"MATCH (n:{LIBRARY}) SET n.tags = $version WITH n UNWIND $rows AS row "
    "MATCH (p:Paper {id: row[0]}) SET p.tags = row[1], p.folded_tags = row[2]"
)


def _marked(contents: Contents, version: str) -> str:
    """With the stamp, since a load may write keywords over the tags."""
    return f"{contents.marker.get('stamp')} {version}"


def holds_tags(contents: Contents, version: str) -> bool:
    return contents.marker["tags"] == _marked(contents, version) if "tags" in contents.marker else not version


def write_tags(connection: Connection, contents: Contents, build: Build) -> None:
    """The server must hold the build's tables."""
    tags = build.tags()
    if holds_tags(contents, tags.version):
        return
    import polars as pl

    from kg.loader.graph.frames import scan

    papers, held = scan(table_path(build.tables, PAPER)).select("id", "tags"), {}
    if holds_tags(contents, tags.version_before):
        papers = papers.filter(pl.col("id").is_in(tags.changed))
    else:
        held = {row["id"]: row["tags"] for row in connection.read("MATCH (p:Paper) RETURN p.id AS id, p.tags AS tags")}
    wanted = ((paper, tags.of(paper, keywords)) for paper, keywords in papers.collect().iter_rows())
    rows = [[paper, own, [tag.casefold() for tag in own]] for paper, own in wanted if own != held.get(paper)]
    for start in range(0, max(1, len(rows)), _PAPERS_AT_ONCE):
        end = start + _PAPERS_AT_ONCE
        version = _marked(contents, tags.version) if end >= len(rows) else "unfinished"
        connection.write(_WRITE, {"version": version, "rows": rows[start:end]})
