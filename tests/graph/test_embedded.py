import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from kg.loader.errors import DamagedError, KgError
from kg.loader.graph.embedded import tables, writer
from kg.loader.graph.embedded.writer import amend, write_embedded
from kg.loader.graph.engines import open_graph
from kg.loader.library.folder import Folder
from tests.graph.sample_graph import changed, content_of, sample, tables_of, write_build

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs resource limits and any file name")


def written(folder, rows, previous=None):
    build = write_build(folder, rows)
    write_embedded(build, previous)
    return build


def assert_holds_its_tables(folder, build):
    with closing(open_graph(folder, build, "embedded")) as graph:
        assert content_of(graph) == tables_of(build)
    assert sorted(path.name for path in build.path.iterdir()) == ["graph.kuzu", "models", "tables"]


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("library"))
    with closing(open_graph(folder, written(folder, sample()), "embedded")) as graph:
        yield graph


@posix_only
def test_any_character_may_be_in_the_path(tmp_path):
    folder = Folder(tmp_path / "it's [a] *é\\ ?\"{x}")
    assert_holds_its_tables(folder, written(folder, sample()))


def test_tables_may_be_empty(tmp_path):
    assert_holds_its_tables(Folder(tmp_path), written(Folder(tmp_path), {}))


@pytest.mark.parametrize("is_large", [False, True])
def test_amending_gives_the_graph_of_a_fresh_write(tmp_path, monkeypatch, is_large):
    if is_large:
        monkeypatch.setattr(writer, "LARGE_BYTES", 0)
        monkeypatch.setattr(tables, "HEAVY_BYTES", 20_000)
        monkeypatch.setattr(tables, "HEAVY_ROW_BYTES", 110)
        monkeypatch.setattr(tables, "PART_BYTES", 40_000)
    folder, rows, amended = Folder(tmp_path), sample(size=300), 0
    previous = written(folder, rows)
    assert_holds_its_tables(folder, previous)
    for seed in range(3 if is_large else 7):
        rows, untouched = changed(rows, seed), previous.embedded.read_bytes()
        build = write_build(folder, rows)
        if amend(build, previous):
            amended += 1
        else:
            write_embedded(build, None)
        assert_holds_its_tables(folder, build)
        assert previous.embedded.read_bytes() == untouched
        previous = build
    assert amended >= 2


def test_a_list_that_kuzu_garbles_is_noticed(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "SMALL_BYTES", 0)
    monkeypatch.setattr(writer, "MOST_CHANGED", 1)
    folder, rows = Folder(tmp_path), sample(1)
    previous = written(folder, rows)
    assert_holds_its_tables(folder, written(folder, changed(rows, 100), previous))


def test_a_broken_earlier_graph_is_not_needed(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "SMALL_BYTES", 0)
    folder = Folder(tmp_path)
    previous = write_build(folder, sample())
    previous.embedded.write_bytes(b"broken" * 1000)
    assert_holds_its_tables(folder, written(folder, sample(), previous))


@pytest.mark.parametrize("content", [None, b"", b"broken" * 1000, b"KUZU" + bytes(9000)], ids=range(4))
def test_a_missing_or_broken_file_is_damage(tmp_path, content):
    build = write_build(Folder(tmp_path), {})
    if content is not None:
        build.embedded.write_bytes(content)
    with pytest.raises(DamagedError, match="kg load"):
        open_graph(Folder(tmp_path), build, "embedded")


def write_under_limit(build, limit, size):
    program = f"""
import resource, sys
from pathlib import Path
resource.setrlimit(resource.{limit}, ({size}, {size}))
from kg.loader.errors import KgError
from kg.loader.store import embedded, embedded_graph, folder
build = folder.Build(Path(sys.argv[1]))
try:
    writer.write_embedded(build, None)
    print(embedded_graph.EmbeddedGraph(build.embedded).rows("MATCH (p:Paper) RETURN count(*) AS n"))
except KgError as error:
    print(error)
"""
    return subprocess.run([sys.executable, "-c", program, build.path], capture_output=True, text=True, check=True)


@posix_only
def test_it_works_with_little_address_space(tmp_path):
    done = write_under_limit(write_build(Folder(tmp_path), sample()), "RLIMIT_AS", 4 << 30)
    assert done.stdout == "[{'n': 12}]\n"


@posix_only
@pytest.mark.parametrize("room", [10_000, 9_000_000])
def test_a_full_disk_is_one_clear_line(tmp_path, room):
    done = write_under_limit(write_build(Folder(tmp_path), sample()), "RLIMIT_FSIZE", room)
    assert done.stdout.startswith("Cannot write") and done.stdout.count("\n") == 1


@pytest.mark.parametrize("text", ["RETURN 1 +", "MATCH (p:Paper) SET p.year = 1", "RETURN $absent"])
def test_errors_are_one_line(graph, text):
    with pytest.raises(KgError, match=r"\A.+\Z"):
        graph.rows(text)


def test_a_comment_ends_where_the_guard_thinks(graph):
    assert graph.rows("RETURN 1 /* a **/ + 1 /* b */ AS n // end") == [{"n": 2}]


def test_threads_may_share_it(graph):
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda n: graph.rows("MATCH (p:Paper) RETURN count(*) + $n AS n", {"n": n}), range(40))
    assert list(answers) == [[{"n": 12 + n}] for n in range(40)]


def test_the_door_imports_no_engine():
    program = "import sys, kg.loader.graph.engines; print({'kuzu', 'neo4j', 'polars'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
