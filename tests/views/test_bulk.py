import pytest

from kg.queries import Library, pages
from kg.queries.bulk import BulkSnapshot


@pytest.fixture(params=["example_library", "odd_library"])
def snapshots(request):
    with Library(request.getfixturevalue(request.param)) as library:
        yield library.answer(lambda snapshot: (snapshot, BulkSnapshot(snapshot)))


def test_tables_answer_as_the_graph_does_about_papers(snapshots):
    graph, bulk = snapshots
    for paper in graph.ranker.ids:
        assert pages.paper(bulk, paper) == pages.paper(graph, paper)
        assert bulk.ask("traits", papers=[paper]) == graph.ask("traits", papers=[paper])


def test_tables_answer_as_the_graph_does_about_authors(snapshots):
    graph, bulk = snapshots
    for author in graph.ask("authors", k=100):
        assert pages.author(bulk, author["id"], 5) == pages.author(graph, author["id"], 5)
