"""What a notebook takes from a library agrees with the commands' answers."""

import networkx as nx
import numpy as np
import pytest

from kg.loader.errors import KgError
from kg.queries import Filters
from kg.views.pictures.by_name import picture_of

REEF = "reef-heat-stress"
RECENT = Filters(year="2019..")


@pytest.mark.parametrize("model", ["tfidf", "lsi"])
def test_the_vectors_cosines_are_the_weights_of_similar(examples, model):
    ids, values, columns = examples.vectors(model)
    assert values.shape == (35, len(columns))
    cosines = values @ values.T
    for hit in examples.similar(REEF, model=model, k=3):
        assert cosines[ids.index(REEF), ids.index(hit["id"])] == pytest.approx(hit["weight"], abs=1e-3)


def test_topic_shares_are_those_of_a_papers_page(examples):
    ids, values, columns = examples.vectors("lda", filters=RECENT)
    assert sorted(ids) == sorted(paper["id"] for paper in examples.papers(RECENT))
    assert np.allclose(values.sum(axis=1), 1, atol=1e-3)
    topic = examples.show(ids[0])["topics"][0]
    assert values[0, columns.index(topic["id"])] == pytest.approx(topic["weight"], abs=1e-3)
    assert examples.topic(int(topic["id"].removeprefix("lda-")))["id"] == topic["id"]


@pytest.mark.parametrize("model", ["combined", "embedding", "words"])
def test_a_model_without_vectors_is_refused(examples, model):
    with pytest.raises(KgError, match=model):
        examples.vectors(model)


def test_the_graph_has_the_stored_edges_and_can_be_saved(examples, tmp_path):
    graph = examples.to_networkx(k=4)
    nearest = {hit["id"]: pytest.approx(hit["weight"], abs=1e-4) for hit in examples.similar(REEF, k=4)}
    assert {other: edge["weight"] for other, edge in graph[REEF].items()} == nearest
    nx.write_graphml(graph, tmp_path / "graph.graphml")
    assert nx.read_graphml(tmp_path / "graph.graphml").nodes[REEF]["title"] == examples.show(REEF)["title"]
    cites = examples.cypher("MATCH (p:Paper)-[:CITES]->(q:Paper) RETURN p.id AS a, q.id AS b")
    assert set(examples.to_networkx("citations").edges) == {(row["a"], row["b"]) for row in cites}
    part = examples.to_networkx(k=4, filters=RECENT)
    assert set(part.edges) == set(graph.subgraph(paper["id"] for paper in examples.papers(RECENT)).edges)
    assert not examples.to_networkx(filters=Filters(year=1900))


@pytest.mark.parametrize("filters", [Filters(), RECENT])
def test_the_coordinates_are_those_of_the_drawn_map(examples, filters):
    drawn = picture_of(examples, "library", "", None, False, filters)
    places = [(place["id"], place["x"], place["y"]) for place in examples.coordinates(filters=filters)]
    assert places == [(node.id, node.x, node.y) for node in drawn.nodes]
    assert len(places) == len(examples.ids(filters))
