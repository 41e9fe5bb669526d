"""Addresses that lead nowhere. Each port here is held by the test itself."""

import socket

import pytest

from kg.loader.errors import KgError, UsageError
from kg.loader.graph.engines import check_destination, open_graph
from kg.loader.graph.neo4j.address import Server, remember, servers
from kg.loader.library.folder import Build, Folder


@pytest.fixture(autouse=True)
def no_server_named(monkeypatch):
    for name in ("KG_NEO4J", "NEO4J_USERNAME", "NEO4J_PASSWORD", "NEO4J_DATABASE"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
@pytest.mark.parametrize("state", ["down", "silent"])
def test_a_server_that_does_not_answer_is_one_line(tmp_path, scheme, state):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        if state == "silent":
            held.listen()
        uri = f"{scheme}://127.0.0.1:{held.getsockname()[1]}"
        with pytest.raises(KgError, match=r"\A.*does not answer.*\Z"):
            check_destination(Folder(tmp_path / "new"), uri)
        if state == "down":
            with pytest.raises(KgError, match="--neo4j embedded"):
                open_graph(Folder(tmp_path), Build(tmp_path), uri)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "uri",
    ["bolt://neo4j:secret@host", "neo4j:secret@host", "bolt://host?password=secret", "http://secret:7474"],
)
def test_a_bad_address_is_refused_without_being_repeated(tmp_path, uri):
    with pytest.raises(UsageError) as refusal:
        servers(Folder(tmp_path), uri)
    assert "secret" not in str(refusal.value)


def test_the_option_beats_the_variable_and_that_the_remembered_address(tmp_path, monkeypatch):
    folder = Folder(tmp_path)
    monkeypatch.setenv("NEO4J_URI", "bolt://leftover.invalid")
    assert servers(folder, None) == []
    remember(folder, Server("bolt://remembered.invalid", "team", "papers"))
    assert servers(folder, None) == [Server("bolt://remembered.invalid", "team", "papers")]
    monkeypatch.setenv("KG_NEO4J", "bolt://variable.invalid")
    assert servers(folder, None) == [Server("bolt://variable.invalid")]
    assert servers(folder, "neo4j+s://option.invalid/") == [Server("neo4j+s://option.invalid")]
    assert servers(folder, "embedded") == []
