"""Small sources to load, and ways to look at what a load has left."""

import json
import subprocess
from contextlib import contextmanager

import polars as pl
import psutil
import pytest

from kg.loader.library.folder import Folder
from kg.loader.progress import Progress
from kg.queries import Library
from tests.corpus import records
from tests.pdf_builder import write_paper

RECORDS = records(60)


def write_pdf(path, number, **parts):
    record = RECORDS[number]
    own = {name: record[name] for name in ("title", "authors", "abstract")}
    return write_paper(path, **own | {"paragraphs": [record["text"]]} | parts)


def title(number):
    return RECORDS[number]["title"]


def rewrite(path, **values):
    path.write_text(json.dumps(json.loads(path.read_text()) | values))


def graph_of(library):
    """Every row of every table, with the user's tags, and without the day on which the test ran."""
    build = Folder(library).current()
    graph = {
        table.stem: pl.read_parquet(table).drop("added", strict=False).to_dicts() for table in build.tables.iterdir()
    }
    for paper in graph["Paper"]:
        paper["tags"] = build.tags().of(paper["id"], paper["tags"])
    return graph


def papers_of(library):
    """By title."""
    rows = graph_of(library)["Paper"]
    assert len({row["title"] for row in rows}) == len(rows)
    return {row["title"]: row for row in rows}


def answers_of(library):
    """From the embedded graph, the models and the archive."""
    with Library(library) as held:
        papers = held.papers()
        first = min(papers, key=lambda paper: paper["id"])
        return (
            sorted(paper["id"] for paper in papers),
            held.similar(first["id"]),
            held.similar(text=first["title"]),
            held.search(first["title"]),
        )


def files_of(library):
    """Each file's bytes and time of change."""
    return {
        str(path.relative_to(library)): (hash(path.read_bytes()), path.stat().st_mtime_ns)
        for path in library.rglob("*")
        if path.is_file() and path.name != ".lock"
    }


def strays_in(library):
    current = Folder(library).current().path
    return [
        *(build for build in current.parent.iterdir() if build != current),
        *library.rglob("*.unfinished"),
        *library.rglob("scratch"),
        *library.glob(".holder"),
    ]


def readers_of(pid):
    def is_reader(child):
        try:
            return "kg.loader.sources.reader_process" in child.cmdline()
        except psutil.Error:
            return False

    return list(filter(is_reader, psutil.Process(pid).children()))


@contextmanager
def mounted(folder, *options):
    folder.mkdir(exist_ok=True)
    if subprocess.run(["mount", *map(str, options), folder], capture_output=True).returncode:
        pytest.skip("This test needs the right to mount a file system.")
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


class Hooked(Progress):
    """Keeps a load's messages, and calls `act` once when it has come `done` far in a stage."""

    def __init__(self, stage="", act=None, done=0):
        super().__init__()
        self.messages, self._stage, self._act, self._done = [], stage, act, done

    def tell(self, message):
        self.messages.append(message)

    def show(self, stage, done=0, total=None):
        if stage == self._stage and done >= self._done:
            self._stage = ""
            self._act()


def press_ctrl_c():
    raise KeyboardInterrupt
