"""The life of a local server. Starts are slow, so one test follows it from first to last."""

import http.server
import socket
import sys
import threading
import urllib.request
from contextlib import closing

import psutil
import pytest

from kg.loader.errors import KgError
from kg.loader.graph.embedded.writer import write_embedded
from kg.loader.graph.engines import open_graph, publish
from kg.loader.graph.local_neo4j import server, service
from kg.loader.graph.local_neo4j.jars import FetchError, fetch_jars
from kg.loader.graph.local_neo4j.java import QUICK_COMPILER
from kg.loader.graph.neo4j.address import Server
from kg.loader.graph.neo4j.connection import Connection
from kg.loader.graph.neo4j.local_home import Home, Ports
from kg.loader.graph.neo4j.writer import Writer
from kg.loader.library.folder import Folder
from tests.graph.sample_graph import changed, content_of, current_build, sample, tables_of


@pytest.fixture
def folder(tmp_path, neo4j_jars, monkeypatch):
    monkeypatch.delenv("KG_NEO4J", raising=False)
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", QUICK_COMPILER)
    folder = Folder(tmp_path / "it's [a] é, $x")
    yield folder
    server.stop(Home.of(folder), patience=0)


def assert_answers(folder, where):
    with closing(open_graph(folder, folder.current())) as graph:
        assert content_of(graph) == tables_of(folder.current())
        assert graph.where == where


def assert_private(home):
    process, password = home.process(), home.password()
    listening = {link.laddr for link in process.net_connections() if link.status == psutil.CONN_LISTEN}
    assert listening == {("127.0.0.1", port) for port in home.ports()}
    assert password not in " ".join([*process.cmdline(), *process.environ().values()])
    assert not any(password.encode() in log.read_bytes() for log in home.path.rglob("*.log"))
    assert sys.platform == "win32" or not (home.path.stat().st_mode | home.password_file.stat().st_mode) & 0o077
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(home.ports().browser) as page:
        assert f"connect-src 'self' ws://127.0.0.1:{home.ports().bolt}" in page.headers["Content-Security-Policy"]


def test_start_load_crash_and_stop(folder, monkeypatch):
    home, rows = Home.of(folder), sample(size=40)
    rows["Paper"][0] |= {"tags": ["a\x1fb"], "authors": None, "title": "x" * 100_000}
    current_build(folder, rows)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        service.start(folder, print, Ports(taken.getsockname()[1], 0))
    status = service.status(folder)
    assert (status["graph"], "password" in status) == ("current", False)
    assert_answers(folder, status["uri"])
    assert_private(home)

    with closing(Connection(Server.local(home))) as by_hand:
        by_hand.write("MATCH (p:Paper) WITH p LIMIT 1 CREATE (:Note {text: 'mine'})-[:ABOUT]->(p)")
    assert publish(folder, current_build(folder, changed(rows, 1)), None, print) == status["uri"]
    assert_answers(folder, status["uri"])

    build, write_nodes = current_build(folder, sample(1, size=40)), Writer.write_nodes
    write_embedded(build)
    with monkeypatch.context() as patch, pytest.raises(KgError, match="does not answer"):
        patch.setattr(Writer, "write_nodes", lambda *given: (write_nodes(*given), server.stop(home, patience=0)))
        publish(folder, build, None, print)
    assert service.status(folder) == {"running": False}
    assert_answers(folder, "embedded")

    assert publish(folder, current_build(folder, sample(2, size=40)), None, print) is None
    service.start(folder, print)
    assert_answers(folder, service.status(folder)["uri"])
    with closing(Connection(Server.local(home))) as by_hand:
        assert [row[0] for row in by_hand.read("MATCH (n:Note)-[:ABOUT]->() RETURN n.text")] == ["mine"]
    assert (service.stop(folder, print), service.stop(folder, print)) == (True, False)


def test_an_interrupted_start_leaves_no_process(folder, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    current_build(folder, sample())
    before = psutil.Process().children()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("kg.loader.graph.local_neo4j.offline_import.import_build", interrupt)
        service.start(folder, print, server.ANY_PORTS)
    home = Home.of(folder)
    assert not home.data.exists() and not list(home.path.glob("new-*"))
    home.data.mkdir()
    monkeypatch.setattr(server, "await_start", interrupt)
    with pytest.raises(KeyboardInterrupt):
        service.start(folder, print, server.ANY_PORTS)
    assert set(psutil.Process().children()) <= set(before)


def test_a_jar_with_another_checksum_is_refused(tmp_path, monkeypatch):
    class WrongJars(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"no jar")

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), WrongJars) as mirror:
        threading.Thread(target=mirror.serve_forever, daemon=True).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("KG_MAVEN_MIRROR", f"http://127.0.0.1:{mirror.server_port}")
        monkeypatch.setenv("KG_CACHE", str(tmp_path))
        with pytest.raises(FetchError, match="checksum"):
            fetch_jars(print)
        mirror.shutdown()
    assert not list(tmp_path.rglob("*.jar"))
