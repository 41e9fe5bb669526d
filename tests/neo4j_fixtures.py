"""One real Neo4j for the whole test session, on ports of its own."""

import os
from contextlib import closing

import pytest

WIPE = "MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 500 ROWS"


@pytest.fixture(scope="session")
def neo4j_jars():
    from kg.loader.graph.local_neo4j.jars import FetchError, fetch_jars

    try:
        return fetch_jars(print)
    except FetchError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"These tests need a real Neo4j. {error}")


@pytest.fixture(scope="session")
def neo4j_server(neo4j_jars, tmp_path_factory):
    """The `Home` of a running server."""
    from kg.loader.graph.local_neo4j import server
    from kg.loader.graph.local_neo4j.java import QUICK_COMPILER
    from kg.loader.graph.neo4j.address import Server
    from kg.loader.graph.neo4j.connection import Connection
    from kg.loader.graph.neo4j.contents import Contents
    from kg.loader.graph.neo4j.local_home import Home

    home = Home(tmp_path_factory.mktemp("neo4j"))
    try:
        server.set_up(home, neo4j_jars)
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("JAVA_TOOL_OPTIONS", QUICK_COMPILER)
            server.start(home, neo4j_jars, server.ANY_PORTS)
        # The first login is slow, and kg would take the server for silent.
        with closing(Connection(Server.local(home), patience=60)) as connection:
            Contents.take(connection)
        yield home
    finally:
        server.stop(home, patience=0)


@pytest.fixture(scope="session")
def neo4j_driver(neo4j_server):
    """For what a user would do in Browser, behind kg's back."""
    import neo4j

    auth = ("neo4j", neo4j_server.password())
    with neo4j.GraphDatabase.driver(neo4j_server.ports().uri, auth=auth, notifications_min_severity="OFF") as driver:
        yield driver


@pytest.fixture
def neo4j_uri(neo4j_server, neo4j_driver, monkeypatch):
    """The address of an emptied database, with its user and password in the environment."""
    with neo4j_driver.session(database="neo4j") as session:
        session.run(WIPE).consume()
    monkeypatch.setenv("NEO4J_USERNAME", "neo4j")
    monkeypatch.setenv("NEO4J_PASSWORD", neo4j_server.password())
    monkeypatch.delenv("NEO4J_DATABASE", raising=False)
    monkeypatch.delenv("KG_NEO4J", raising=False)
    return neo4j_server.ports().uri
