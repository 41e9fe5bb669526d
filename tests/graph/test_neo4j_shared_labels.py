"""A user's own Venue and Keyword nodes beside the library's."""

import pytest

from kg.loader.graph.schema import DETAILS, HAS_KEYWORD, KEYWORD, PAPER
from kg.queries.catalog import saved_query
from tests.graph.sample_library import Library

THEIRS = "MATCH (n:Keyword|Venue) WHERE n.kg_id IS NULL RETURN labels(n), properties(n) ORDER BY n.name, labels(n)"


@pytest.fixture
def library(tmp_path, neo4j_uri):
    return Library(tmp_path / "library", neo4j_uri)


def paper_with(*names):
    return {
        PAPER.name: [{"id": "p", "aliases": ["p"]}],
        KEYWORD.name: [{"kg_id": name.lower(), "name": name} for name in names],
        HAS_KEYWORD.name: [{"source": "p", "target": name.lower(), "kg_position": 1} for name in names],
    }


def keywords(library):
    with library.open() as graph:
        rows = graph.rows(saved_query("keywords").text, {"k": 9})
        assert graph.where == library.uri
    return {row["keyword"]: row["papers"] for row in rows}


def test_their_nodes_and_constraints_neither_block_nor_count(library, by_hand):
    by_hand("CREATE (:Keyword {name: 'Rats', id: 'rats'}), (:Keyword {name: 'Owls'}), (:Venue {name: 'Home'})")
    theirs = by_hand(THEIRS)
    library.load(paper_with("Mice"))
    by_hand("MATCH (p:Paper), (k:Keyword) CREATE (p)-[:HAS_KEYWORD]->(k)")
    assert keywords(library) == {"Mice": 1}
    by_hand("CREATE CONSTRAINT theirs FOR (n:Keyword) REQUIRE n.name IS UNIQUE")
    try:
        library.load(paper_with("Mice", "Rats"))
        assert any("KgKeyword" in line for line in library.told)
        assert keywords(library) == {"Mice": 1, "Rats": 1}
    finally:
        by_hand("DROP CONSTRAINT theirs")
    library.load(paper_with("Mice", "Owls"))
    assert keywords(library) == {"Mice": 1, "Owls": 1}
    assert by_hand("MATCH (n) WHERE n.kg_id IS NOT NULL RETURN DISTINCT labels(n)") == [[["Keyword"]]]
    assert by_hand(THEIRS) == theirs
    assert by_hand("MATCH ()-[r:HAS_KEYWORD]->() WHERE r._kg IS NULL RETURN count(r)") == [[3]]


def test_a_note_on_a_keyword_waits_for_its_return(library, by_hand):
    library.load(paper_with("Mice"))
    by_hand("MATCH (k:Keyword) SET k.note = 'mine'")
    for names, label in (([], "FormerKeyword"), (["MICE"], "Keyword")):
        library.load(paper_with(*names))
        assert by_hand("MATCH (n {note: 'mine'}) RETURN labels(n)") == [[[label]]]


def test_only_properties_that_are_newer_than_the_servers_layout_are_renamed(library, by_hand):
    rows = {DETAILS.name: [{"id": "p", "notes": "ours", "further": ["a=b"]}]}
    library.load(rows)
    by_hand("MATCH (n:KgLibrary), (d:PaperDetails) SET n.layout = 2, d.further = 'mine' REMOVE n.build")
    library.load(rows)
    assert by_hand("MATCH (d:PaperDetails) RETURN d.notes, d.further, d.my_further") == [["ours", ["a=b"], "mine"]]
