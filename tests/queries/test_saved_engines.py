"""Every saved query, and every method of `Library`, gives the same answer on both engines."""

import random
from contextlib import contextmanager

import neo4j
import pytest

from kg.loader.graph import schema
from kg.loader.pipeline import load
from kg.queries import Filters, Library
from kg.queries.catalog import saved_queries
from tests.conftest import EXAMPLES
from tests.corpus import records, write_records
from tests.queries.saved_cases import HOSTILE, awkward_records, seeded_arguments

CORPORA = {
    "awkward": awkward_records,
    "one paper": lambda: records(1),
    "one bare title": lambda: [{"id": "bare", "title": "Of the and"}],
}


@contextmanager
def both_engines(source, path, uri):
    load(source, path, neo4j=uri)
    with Library(path, neo4j="embedded") as embedded, Library(path, neo4j=uri) as server:
        yield embedded, server


@pytest.fixture
def examples(tmp_path, neo4j_uri):
    with both_engines(EXAMPLES, tmp_path / "library", neo4j_uri) as engines:
        yield engines


def ask(library, query, arguments):
    return library._answer(lambda snapshot: snapshot.ask(query.name, **arguments))


def ask_within(library, query, selection):
    arguments = defaults(library, query)
    return library._answer(lambda snapshot: snapshot.narrowed(selection).ask(query.name, **arguments))


def defaults(library, query):
    return library.defaults(query.name)


def same_answer(engines, question, *arguments):
    ours, theirs = (question(library, *arguments) for library in engines)
    # The embedded graph stands in for a server with a flaw, and would then be compared with itself.
    answered = [library._answer(lambda snapshot: snapshot.graph.where) for library in engines]
    assert [where.partition(":")[0] for where in answered] == ["embedded", "bolt"]
    assert ours == theirs, arguments[-1:]
    assert repr(ours) == repr(theirs), arguments[-1:]  # the order of columns, and 1 against 1.0
    return ours


@pytest.mark.parametrize("corpus", CORPORA)
def test_every_saved_query_gives_equal_rows(corpus, tmp_path, neo4j_uri, subtests):
    source, path = write_records(tmp_path / "papers.jsonl", CORPORA[corpus]()), tmp_path / "library"
    with both_engines(source, path, neo4j_uri) as engines:
        ids = [paper["id"] for paper in engines[0].papers()]
        for query in saved_queries():
            with subtests.test(query.name):
                seeded = seeded_arguments(path, query, 5 if corpus == "awkward" else 1)
                cases = [same_answer(engines, defaults, query), *seeded]
                answers = [same_answer(engines, ask, query, arguments) for arguments in cases]
                assert corpus != "awkward" or any(answers)
                if corpus == "awkward" and query.takes_filters:
                    for size in (0, 1, 30):
                        same_answer(engines, ask_within, query, sorted(random.Random(query.name).sample(ids, size)))


def faults(summary):
    """Neo4j stores no nulls, so it does not know a field that no paper has. Any other warning is a fault."""
    unfilled = [f"The property `{name}` does not exist" for name in schema.PAPER.columns | schema.DETAILS.columns]
    return [
        notice.status_description
        for notice in summary.gql_status_objects
        if notice.is_notification
        and notice.raw_classification != "PERFORMANCE"
        and not any(text in notice.status_description for text in unfilled)
    ]


def test_the_examples_give_rows_and_no_notice(examples, neo4j_server, subtests):
    embedded, _ = examples
    with neo4j.GraphDatabase.driver(neo4j_server.ports().uri, auth=("neo4j", neo4j_server.password())) as driver:
        for query in saved_queries():
            with subtests.test(query.name):
                values = query.values(defaults(embedded, query))
                rows, summary, _ = driver.execute_query(query.text, values, database_="neo4j")
                assert rows or query.name == "merges"
                assert len(rows) == len(embedded.run(query.name))
                assert faults(summary) == []


def test_library_methods_give_equal_answers(examples, subtests):
    embedded, _ = examples
    first, second, third = (row["id"] for row in embedded.run("central", k=3))
    title, author = embedded.show(first)["title"], embedded.run("authors")[0]["name"]
    people = [row["id"] for row in embedded.run("authors")]
    questions = {
        "similar": lambda library: [library.similar(title, model=model) for model in ("combined", "lda")],
        "more like": lambda library: library.similar([first, second], k=25),
        "filtered": lambda library: library.similar(first, filters=Filters(year="2018..", topic="1")),
        "draft": lambda library: library.similar(text="Warm water makes corals bleach."),
        "why": lambda library: library.why(first, second),
        "search": lambda library: library.search("water", filters=Filters(without_tags=["none"])),
        "show": lambda library: [library.show(paper["id"]) for paper in library.papers(k=12)],
        "papers": lambda library: library.papers(Filters(author=author, added="2000..")),
        "records": lambda library: library.records([third, first]),
        "topics": lambda library: library.topics() + library.topics("lsi"),
        "topic": lambda library: [library.topic(topic) for topic in ("1", "lda-2", "lsi-2")],
        "trends": lambda library: library.trends() + library.trends("2019..2022"),
        "author": lambda library: [library.author(row["id"]) for row in library.run("authors", k=8)],
        "experts": lambda library: library.experts(first),
        "pages": lambda library: library.paper_pages([third, first]) + library.author_pages(people, k=3),
        "path": lambda library: library.path(first, third),
        "status": lambda library: library.status() | {"graph": None},
    }
    for name, question in questions.items():
        with subtests.test(name):
            assert same_answer(examples, question)


def test_a_users_own_nodes_are_never_listed(examples, neo4j_driver, subtests):
    embedded, server = examples
    cases = [(query, query.values(defaults(embedded, query))) for query in saved_queries()]

    def as_in_browser(query, values):
        return [row.data() for row in neo4j_driver.execute_query(query.text, values, database_="neo4j").records]

    before = [as_in_browser(*case) for case in cases]
    neo4j_driver.execute_query(
        "CREATE (:Paper), (:Author), (mine:Paper {id: 'mine', title: $title, year: 2019}), "
        "(mine)-[:WRITTEN_BY]->(:Author {name: 'Me'}), (:Paper {title: 'the other'})-[:CITES]->(mine)",
        title=HOSTILE,
        database_="neo4j",
    )
    for (query, values), rows in zip(cases, before, strict=True):
        with subtests.test(query.name):
            assert as_in_browser(query, values) == rows
            assert server.run(query.name) == embedded.run(query.name)


def test_a_users_own_relationships_do_not_disturb_a_page(examples, neo4j_driver):
    paper = examples[0].run("central")[0]["id"]
    neo4j_driver.execute_query(
        "MATCH (p:Paper {id: $paper}), (q:Paper), (w:Word), (t:Topic {id: 'lda-1'}) WHERE q <> p "
        "WITH * LIMIT 1 CREATE (p)-[:SIMILAR_TO]->(q), (p)-[:HAS_WORD]->(w), (p)-[:HAS_TOPIC]->(t), "
        "(p)-[:CITES]->(:Book {id: 'book', title: 'Mine'})",
        paper=paper,
        database_="neo4j",
    )
    assert same_answer(examples, Library.show, paper)
    assert same_answer(examples, Library.similar, paper)
