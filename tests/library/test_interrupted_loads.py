import random
import resource
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from types import SimpleNamespace

import psutil
import pytest

from kg.loader.errors import DamagedError, KgError
from kg.loader.library.archive.batches import batches
from kg.loader.library.archive.entries import rows_without_text
from kg.loader.library.folder import Folder
from kg.loader.pipeline import load
from kg.queries import Library
from tests.corpus import write_records
from tests.library import interrupting
from tests.library.shelves import (
    RECORDS,
    Hooked,
    answers_of,
    graph_of,
    mounted,
    papers_of,
    press_ctrl_c,
    strays_in,
    write_pdf,
)

POINTS = 50


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    """A library before and after a load that brings two PDFs, new records and an edited one."""
    root = tmp_path_factory.mktemp("story")
    export = write_records(root / "export.jsonl", RECORDS[:8])
    old = load(export, root / "old").library
    write_records(export, [RECORDS[0] | {"title": "A better title"}, *RECORDS[1:12]])
    for number in (20, 21):
        write_pdf(root / "pdfs" / f"{number}.pdf", number)
    sources, new = [root / "pdfs", export], shutil.copytree(old, root / "new")
    code, log, counts = interrupting.run(["load", *sources], new)
    assert code == 0, log
    rng, kinds = random.Random(0), sorted(counts)
    points = [
        interrupting.Point(
            kind := kinds[at % len(kinds)],
            rng.randint(1, counts[kind]),
            rng.uniform(0, 0.08) if kind.startswith("stage") else 0,
            (signal.SIGKILL, signal.SIGINT)[(at + at // len(kinds) * (len(kinds) + 1)) % 2],
        )
        for at in range(POINTS)
    ]
    return SimpleNamespace(
        old=old,
        sources=sources,
        points=points,
        graphs=[graph_of(old), graph_of(new)],
        answers=[answers_of(old), answers_of(new)],
    )


@pytest.fixture
def old(story, tmp_path):
    yield shutil.copytree(story.old, tmp_path / "library")
    shutil.rmtree(tmp_path)


def survivors(library):
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.environ().get(interrupting.MARK) == str(library):
                with suppress(psutil.TimeoutExpired):
                    process.wait(5)
                found += [process] * (process.status() != psutil.STATUS_ZOMBIE)
    return found


def pdfs_in_archive(library):
    return sum(row.is_document for row in rows_without_text(batches(Folder(library))))


@pytest.mark.parametrize("at", range(POINTS))
def test_a_load_that_is_killed_or_interrupted_leaves_a_whole_graph_and_the_next_one_finishes(story, old, at):
    point = story.points[at]
    code, log, _ = interrupting.run(["load", *story.sources], old, point)

    # Only a delayed signal may come too late.
    assert code in (130, -point.signal) or (code == 0 and point.delay), (point, log)
    assert "Traceback" not in log, (point, log)
    assert not Folder(old).current().flaw(thorough=True)
    if Folder(old).current().id != Folder(story.old).current().id:
        assert (graph_of(old), answers_of(old)) == (story.graphs[1], story.answers[1])
    assert not survivors(old)

    load(story.sources, old)
    assert graph_of(old) == story.graphs[1]
    assert pdfs_in_archive(old) == 2  # none was read twice
    assert not strays_in(old)


def interrupt(story, library, stage, done=0, **options):
    with pytest.raises(KeyboardInterrupt):
        load(story.sources, library, progress=Hooked(stage, press_ctrl_c, done), **options)


def test_a_tag_after_an_interrupted_load_changes_only_the_tag(story, old):
    interrupt(story, old, "reading", done=1, topics=2)
    assert pdfs_in_archive(old) == 1

    with Library(old) as held:
        held.tag("p1", add="seen")
        assert held.status()["papers"] == 8
    assert graph_of(old)["Topic"] == story.graphs[0]["Topic"]

    assert load((), old).intake.files_read == 2
    papers = papers_of(old)
    assert {paper["id"] for paper in papers.values()} == set(story.answers[1][0])
    assert "seen" in papers[RECORDS[1]["title"]]["tags"]


def test_a_repair_after_an_interrupted_load_gives_the_old_graph(story, old):
    interrupt(story, old, "reading", done=1)
    Folder(old).current().embedded.unlink()
    assert answers_of(old) == story.answers[0]
    load(story.sources, old)
    assert graph_of(old) == story.graphs[1]


def test_an_interrupted_first_load_says_so_and_a_plain_load_finishes_it(story, tmp_path):
    interrupt(story, tmp_path / "library", "reading", done=2, venue="Letters")
    with pytest.raises(DamagedError, match="no graph yet"):
        Library(tmp_path / "library")
    report = load((), tmp_path / "library")
    assert (report.intake.files_read, report.intake.files_unchanged) == (1, 2)
    assert graph_of(report.library) == graph_of(load(story.sources, tmp_path / "other", venue="Letters").library)


def test_a_full_disk_keeps_the_old_graph(story, tmp_path):
    def size(path):
        return sum(file.stat().st_blocks * 512 for file in path.rglob("*"))

    build = Folder(story.old).current()
    tables = size(build.path) - build.embedded.stat().st_blocks * 512
    with mounted(tmp_path / "disk", "-t", "tmpfs", "-o", "size=200m", "tmpfs") as disk:
        library = shutil.copytree(story.old, disk / "library")
        for free in (0, 8192, 24576, tables // 2, tables, 2 * tables + (1 << 18), size(build.path) // 2):
            (disk / "filler").unlink(missing_ok=True)
            (disk / "filler").write_bytes(bytes(shutil.disk_usage(disk).free - free))
            code, log, _ = interrupting.run(["load", *story.sources], library)
            assert (code, "Traceback" in log) == (1, False), (free, log)
            assert log.endswith("is full. Free some space and load again.\n"), (free, log)
            assert answers_of(library) == story.answers[0]
            assert not strays_in(library)
        (disk / "filler").unlink()
        (disk / "filler").write_bytes(bytes(shutil.disk_usage(disk).free))
        with Library(library) as held, pytest.raises(KgError, match="is full"):
            held.tag("p1", add="seen")
        (disk / "filler").unlink()
        with Library(library) as held:
            held.tag("p1", remove="seen")
        load(story.sources, library)
        assert papers_of(library).keys() == {paper["title"] for paper in story.graphs[1]["Paper"]}


def test_a_limit_on_file_size_keeps_the_old_graph(story, old, kg):
    """The full disk of those who may not mount one."""

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))

    told = kg("load", *story.sources, library=old, code=1, preexec_fn=limit).stderr
    assert told.splitlines()[-1].startswith("kg: Cannot write")
    assert answers_of(old) == story.answers[0]
    assert not strays_in(old)
    assert graph_of(load((), old).library) == story.graphs[1]


def test_ctrl_c_ends_a_load_whose_threads_would_never_finish(old):
    code = """if True:
        import os, signal, threading
        from concurrent.futures import ThreadPoolExecutor
        from kg.cli.main import main
        from kg.cli.output.progress import Display

        def stuck(*_):
            with ThreadPoolExecutor(1) as beside:
                beside.submit(threading.Event().wait)
                os.kill(os.getpid(), signal.SIGINT)

        signal.signal(signal.SIGINT, signal.default_int_handler)
        Display.show = stuck
        main()
    """
    done = subprocess.run([sys.executable, "-c", code, "load", "--library", old], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (130, b"")
