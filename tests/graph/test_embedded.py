import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import kuzu
import pytest

from kg.loader.errors import DamagedError, KgError
from kg.loader.graph.embedded import folder_alias, writer
from kg.loader.graph.embedded.writer import write_embedded
from kg.loader.graph.engines import open_graph
from kg.loader.library.folder import Build, Folder
from tests.graph.sample_graph import content_of, sample, tables_of, write_build

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs resource limits and any file name")


def written(folder, rows):
    build = write_build(folder, rows)
    write_embedded(build)
    folder.switch(build, {})
    return build


def assert_holds_its_tables(folder, build):
    with closing(open_graph(folder, build, "embedded")) as graph:
        assert content_of(graph) == tables_of(build)
    assert sorted(path.name for path in build.path.iterdir()) == ["graph.kuzu", "manifest.json", "models", "tables"]


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("library"))
    with closing(open_graph(folder, written(folder, sample()), "embedded")) as graph:
        yield graph


@posix_only
def test_any_character_may_be_in_the_path(tmp_path):
    folder = Folder(tmp_path / "it's [a] *é\\ ?\"{x}")
    assert_holds_its_tables(folder, written(folder, sample()))


@pytest.fixture
def windows_paths(tmp_path, monkeypatch):
    """Kuzu garbles what is not ASCII, and the temporary folder lies under the user's name. Gives the public folder."""

    def garbled(text):
        return str(text).encode().decode("cp1252")

    database, execute = kuzu.Database, kuzu.Connection.execute
    monkeypatch.setattr(kuzu, "Database", lambda path, **options: database(garbled(path), **options))
    monkeypatch.setattr(kuzu.Connection, "execute", lambda self, text, *rest: execute(self, garbled(text), *rest))
    monkeypatch.setattr(folder_alias, "SAFE_ENCODING", "ascii")
    for name in ("José", "Public"):
        (tmp_path / name).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "José"))
    monkeypatch.setenv("PUBLIC", str(tmp_path / "Public"))
    monkeypatch.delenv("PROGRAMDATA", raising=False)
    return tmp_path / "Public"


def test_a_user_of_windows_may_have_any_name(tmp_path, windows_paths):
    folder = Folder(tmp_path / "José" / "library")
    assert_holds_its_tables(folder, written(folder, sample()))
    assert not list(windows_paths.iterdir())


def test_without_a_place_for_a_link_it_says_what_to_do(tmp_path, windows_paths):
    windows_paths.rmdir()
    with pytest.raises(KgError, match="Move the library"):
        written(Folder(tmp_path / "José" / "library"), {})


@pytest.mark.skipif(sys.platform != "linux", reason="needs a file name that is not Unicode")
def test_the_path_need_not_be_unicode(tmp_path):
    build = Build(write_build(Folder(tmp_path), sample()).path.rename(tmp_path / os.fsdecode(b"Jos\xe9")))
    write_embedded(build)
    with closing(open_graph(Folder(tmp_path), build, "embedded")) as graph:
        assert graph.rows("MATCH (p:Paper) RETURN count(*) AS n") == [{"n": 12}]


def test_tables_may_be_empty(tmp_path):
    assert_holds_its_tables(Folder(tmp_path), written(Folder(tmp_path), {}))


@pytest.mark.parametrize("large_bytes", [0, 1 << 30])
def test_the_graph_holds_its_tables_whether_it_counts_as_large_or_not(tmp_path, monkeypatch, large_bytes):
    monkeypatch.setattr(writer, "LARGE_BYTES", large_bytes)
    assert_holds_its_tables(Folder(tmp_path), written(Folder(tmp_path), sample(size=300)))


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
from kg.loader.graph.embedded import graph, writer
from kg.loader.library import folder
build = folder.Build(Path(sys.argv[1]))
try:
    writer.write_embedded(build)
    print(graph.EmbeddedGraph(build.embedded).rows("MATCH (p:Paper) RETURN count(*) AS n"))
except KgError as error:
    print(error)
"""
    return subprocess.run([sys.executable, "-c", program, build.path], capture_output=True, text=True, check=True)


@posix_only
def test_it_works_with_little_address_space(tmp_path):
    done = write_under_limit(write_build(Folder(tmp_path), sample()), "RLIMIT_AS", 4 << 30)
    assert done.stdout == "[{'n': 12}]\n"


@posix_only
@pytest.mark.parametrize("room", [10_000, 3_000_000, 9_000_000])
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
