"""A load that fails leaves no half-made library, and nothing that fails the next one."""

import socket
import subprocess
import sys

import pytest

from kg.loader.errors import KgError
from kg.loader.library.folder import Folder
from kg.loader.pipeline import load
from tests.corpus import write_records
from tests.library.shelves import RECORDS, Hooked, files_of


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture(params=["missing source", "no papers", "neo4j down", "bad address", "no embeddings"])
def failing(request, tmp_path, closed_port, monkeypatch):
    good = write_records(tmp_path / "good.jsonl", RECORDS[:3])
    (tmp_path / "bad.jsonl").write_text("{oops\n")
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    sources, options = {
        "missing source": ([good, tmp_path / "missing"], {}),
        "no papers": ([tmp_path / "bad.jsonl"], {"topics": 3, "venue": "Letters"}),
        "neo4j down": ([good], {"neo4j": f"bolt://127.0.0.1:{closed_port}", "topics": 3}),
        "bad address": ([good], {"neo4j": "not an address"}),
        "no embeddings": ([good], {"embeddings": True}),
    }[request.param]

    def fail(library):
        with pytest.raises(KgError):
            load(sources, library, **options)

    return fail


def test_a_failed_first_load_leaves_nothing(failing, tmp_path):
    failing(tmp_path / "new")
    assert not (tmp_path / "new").exists()
    (tmp_path / "prepared").mkdir()
    (tmp_path / "prepared" / ".keep").touch()
    failing(tmp_path / "prepared")
    assert list(files_of(tmp_path / "prepared")) == [".keep"]


def test_after_a_failed_load_a_plain_one_finds_the_library_as_it_was(failing, library):
    settings = Folder(library).settings()
    failing(library)
    assert Folder(library).settings() == settings
    report = load((), library)
    assert (report.changed, report.neo4j, report.intake.skipped) == (False, None, [])


def test_a_choice_is_not_remembered_if_its_load_fails(library):
    def fail():
        raise MemoryError

    with pytest.raises(MemoryError):
        load((), library, topics=900, progress=Hooked("models", fail))
    assert not load((), library).changed


def test_a_folder_with_other_files_is_not_made_a_library(tmp_path):
    export = write_records(tmp_path / "a.jsonl", RECORDS[:3])
    with pytest.raises(KgError, match="not a library"):
        load(export, tmp_path)
    assert list(tmp_path.iterdir()) == [export]


def test_git_sees_nothing_of_a_library(library):
    (Folder(library).neo4j / "server").mkdir(parents=True)
    (Folder(library).neo4j / "server" / "password").write_text("secret")
    (library.parent / "notes.txt").touch()
    subprocess.run(["git", "init", "-q", library.parent], check=True)
    assert subprocess.check_output(["git", "-C", library.parent, "status", "--porcelain"]) == b"?? notes.txt\n"
