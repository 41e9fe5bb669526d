"""Both engines hand out the same plain values."""

import json
from contextlib import closing

import pytest

from kg.loader.errors import KgError
from kg.loader.graph.embedded.writer import write_embedded
from kg.loader.graph.engines import open_graph, publish
from kg.loader.library.folder import Folder
from tests.graph.sample_graph import AWKWARD, bag, current_build, sample

PARAMETERS = {
    "none": None,
    "empty": [],
    "number": 5,
    "minus": -3,
    "texts": AWKWARD,
    "text": "'\"\\ $x",
    "unused": 1,
}
QUERIES = [
    "MATCH (p:Paper)-[r:SIMILAR_TO]->(q:Paper) RETURN p, r, {near: q, each: [r]} AS nested",
    "MATCH path = (:Topic)-[:HAS_WORD]->(:Word)<-[:HAS_WORD]-(:Paper) RETURN path",
    "MATCH (:Paper)-[steps:WRITTEN_BY*1..1]->(:Author) RETURN steps",
    "MATCH (p:Paper) RETURN sum(p.year) AS years, max(p.centrality) AS most",
    "MATCH (p:Paper) WHERE $none IS NULL OR p.id IN $none RETURN p.id AS id",
    "MATCH (p:Paper) WHERE size($empty) = 0 AND NOT any(t IN $empty WHERE t IN p.tags) RETURN p.id AS id",
    "MATCH (p:Paper) WHERE p.centrality > $number - 5 RETURN p.id AS id ORDER BY id LIMIT $number",
    "RETURN $none AS a, $empty AS b, $texts AS c, $text AS d, 1-$minus AS e, '$number' AS f // $absent",
    "RETURN date('2007-02-03') AS day",
]


@pytest.fixture
def graphs(tmp_path, neo4j_uri):
    folder = Folder(tmp_path)
    build = current_build(folder, sample())
    write_embedded(build)
    publish(folder, build, neo4j_uri, print)
    with (
        closing(open_graph(folder, build)) as server,
        closing(open_graph(folder, build, "embedded")) as embedded,
    ):
        yield server, embedded
        assert (server.where, embedded.where) == (neo4j_uri, "embedded")


def test_rows_are_equal_and_plain(graphs):
    for text in QUERIES:
        from_server, from_embedded = (graph.rows(text, PARAMETERS) for graph in graphs)
        assert from_server, text
        assert bag(from_server) == bag(from_embedded), text
        assert '"_' not in json.dumps(from_server)


def test_failures_are_one_line_and_write_nothing(graphs):
    for graph in graphs:
        for text in ("RETURN 1 +", "RETURN $absent", "MATCH (p:Paper) DETACH DELETE p"):
            with pytest.raises(KgError, match=r"\A[^^\n]+\Z"):
                graph.rows(text)
        assert graph.rows("MATCH (p:Paper) RETURN count(*) AS n") == [{"n": 12}]
