"""Files that cannot be read, and the limits on what one file may cost."""

import json
import os
from contextlib import closing

import pytest

from kg.loader.errors import UsageError
from kg.loader.library.archive.seen_files import read_skipped
from kg.loader.library.folder import Folder
from kg.loader.pipeline import NothingToLoadError, load
from kg.loader.sources import reader_pool
from kg.loader.sources.reader_pool import ReaderPool
from tests.corpus import write_records
from tests.library.shelves import RECORDS, papers_of, readers_of, title, write_pdf
from tests.pdf_builder import write_scan

# The real worker around a reader that misbehaves on some names, since no known file makes PDFium do so.
FAULTY = """
import ctypes, re, sys, time
from pathlib import Path
if "kg.loader.sources.reader_process" in sys.orig_argv:
    from kg.loader.sources import formats
    def read(path, read=formats.read, **options):
        if path.stem == "crashes":
            ctypes.string_at(0)
        if path.stem == "hangs":
            re.match("(a+)+b", "a" * 99)
        while path.stem == "0-waits" and not path.with_name(".last").exists():
            time.sleep(0.01)
        if path.stem == "last":
            path.with_name(".last").touch()
        return read(path, **options)
    formats.read = read
"""


@pytest.fixture
def faulty_readers(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(FAULTY)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))


def sparse(path, size):
    with path.open("wb") as file:
        file.write(b'{"title": "')
        file.truncate(size)


def test_every_skipped_file_is_named_with_its_cause_by_the_load_and_by_status(tmp_path, kg):
    papers, lib = tmp_path / "papers", tmp_path / "library"
    whole = write_pdf(papers / "good.pdf", 0).read_bytes()
    write_pdf(papers / "deep" / "locked.pdf", 1, password="secret")
    write_scan(papers / "deep" / "scan.pdf")
    (papers / "cut.pdf").write_bytes(whole[:400])
    (papers / "error.pdf").write_text("<!doctype html><title>404</title>")
    (papers / "empty.bib").touch()
    (papers / "slides.pptx").write_text("x")
    (papers / ".DS_Store").write_text("x")
    (papers / "dangling.pdf").symlink_to(tmp_path / "nowhere")
    (papers / os.fsdecode(b"caf\xe9.pdf")).write_bytes(whole)
    os.mkfifo(papers / "pipe.pdf")
    sparse(papers / "huge.pdf", 1 << 40)
    sparse(papers / "endless.jsonl", 1 << 40)
    (papers / "mixed.jsonl").write_text(json.dumps(RECORDS[2] | {"text": "Half \ud83d a pair."}) + "\n{oops\n")
    causes = {
        "deep/locked.pdf": "password",
        "deep/scan.pdf": "scan",
        "cut.pdf": "truncated",
        "error.pdf": "HTML",
        "empty.bib": "empty",
        "slides.pptx": "not a kind of file",
        "dangling.pdf": "no such file",
        "caf\ufffd.pdf": "UTF-8",
        "pipe.pdf": "not a regular file",
        "huge.pdf": "limit for its kind is 1,024 MB",
        "endless.jsonl": "limit of 32 MB",
        "mixed.jsonl, line 2": "not valid JSON",
    }
    told = kg("load", papers, library=lib).stderr
    load(write_records(tmp_path / "other.jsonl", RECORDS[3:4]), lib)
    for output in (told, kg("status", library=lib).stdout):
        lines = dict(line.strip().split(": ", 1) for line in output.splitlines() if f"  {papers}/" in line)
        assert lines.keys() == {f"{papers}/{name}" for name in causes}
        assert [name for name, cause in causes.items() if cause not in lines[f"{papers}/{name}"]] == []
    assert papers_of(lib).keys() == {title(0), title(2), title(3)}

    for path in papers.glob("*.*"):
        if path.name != "good.pdf":
            path.unlink()
    load(papers, lib)
    assert len(read_skipped(Folder(lib))) == 2


def test_a_reader_that_crashes_or_hangs_costs_only_its_file(tmp_path, faulty_readers, monkeypatch):
    papers, lib = tmp_path / "papers", tmp_path / "library"
    for number, name in enumerate(["crashes", "fine", "hangs", "well"]):
        (papers / f"{name}.md").parent.mkdir(exist_ok=True)
        (papers / f"{name}.md").write_text(f"# {name}\n\n{RECORDS[number]['text']}")
    monkeypatch.setenv("KG_SECONDS_PER_FILE", "3")
    for _ in range(2):
        assert [problem.cause for problem in load(papers, lib).intake.skipped] == [
            "it crashed its reader",
            "reading it took longer than the limit of 3 s",
        ]
    assert papers_of(lib).keys() == {"fine", "well"}
    assert not readers_of(os.getpid())

    monkeypatch.delenv("PYTHONPATH")
    assert not load((), lib).changed
    assert load(papers / "crashes.md", lib).intake.files_read == 1
    monkeypatch.setenv("KG_SECONDS_PER_FILE", "60")
    assert load((), lib).counts["papers"] == 4


def test_the_other_readers_go_on_while_one_file_is_slow(tmp_path, faulty_readers, monkeypatch):
    monkeypatch.setattr(reader_pool, "cores", lambda: 2)
    (papers := tmp_path / "papers").mkdir()
    for name in ("0-waits", *range(1, 600), "last"):
        (papers / f"{name}.bib").touch()
    with pytest.raises(NothingToLoadError) as raised:
        load(papers, tmp_path / "library")
    assert {problem.cause for problem in raised.value.intake.skipped} == {"the file is empty"}


def test_a_reader_that_something_else_has_killed_is_replaced(tmp_path):
    pdf = write_pdf(tmp_path / "a.pdf", 0)
    with closing(ReaderPool()) as pool:
        first = pool.read(pdf, 60)
        (reader,) = readers_of(os.getpid())
        reader.kill()
        assert pool.read(pdf, 60) == first
    assert first.records[0].title == title(0)


@pytest.mark.parametrize("setting", ["0", "soon", "nan"])
def test_a_time_limit_that_is_no_time_is_refused(tmp_path, monkeypatch, setting):
    monkeypatch.setenv("KG_SECONDS_PER_FILE", setting)
    with pytest.raises(UsageError, match="KG_SECONDS_PER_FILE"):
        load(write_records(tmp_path / "a.jsonl", RECORDS[:1]), tmp_path / "library")
    assert not (tmp_path / "library").exists()
