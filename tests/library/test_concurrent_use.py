"""Questions and a second load while a load runs."""

import os
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

from kg.loader.library.folder import Folder
from kg.loader.pipeline import load
from kg.queries import Library
from tests.conftest import KG
from tests.corpus import write_records
from tests.library.shelves import RECORDS, Hooked, papers_of, strays_in


def start_load(source, library):
    return subprocess.Popen([KG, "load", source, "--library", library], stderr=subprocess.PIPE, text=True)


def test_during_a_load_questions_answer_and_a_second_load_waits(tmp_path, kg):
    first, second, third = (write_records(tmp_path / f"{at}.jsonl", RECORDS[5 * at : 5 * at + 5]) for at in range(3))
    library, waiting = load(first, tmp_path / "library").library, []

    def meanwhile():
        assert len(kg("papers", "--format", "csv", library=library).stdout.splitlines()) == 1 + 5
        waiting.append(start_load(third, library))
        assert f"Waiting for process {os.getpid()}" in waiting[0].stderr.readline()

    load(second, library, progress=Hooked("graph", meanwhile))
    assert "has 15 papers" in waiting[0].communicate(timeout=120)[1]
    assert not strays_in(library)


def test_two_first_loads_make_one_library(tmp_path):
    sources = [write_records(tmp_path / f"{at}.jsonl", RECORDS[at : at + 1]) for at in range(2)]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda source: load(source, tmp_path / "library"), sources))
    assert len(papers_of(tmp_path / "library")) == len(Folder(tmp_path / "library").settings()["sources"]) == 2


def test_each_answer_comes_from_one_whole_build_while_loads_replace_it(tmp_path):
    export = write_records(tmp_path / "a.jsonl", RECORDS[:5])
    library, finished, told = load(export, tmp_path / "library").library, threading.Event(), Hooked()

    def sizes(snapshot):
        return len(snapshot.ask("titles")), len(snapshot.ranker.ids)

    def keep_asking(ask):
        answers = set()
        while not finished.wait(0.02):
            answers.add(ask())
        return answers | {ask()}

    def ask_afresh():
        with Library(library, progress=told) as fresh:
            return fresh._answer(sizes)

    with Library(library, progress=told) as held, ThreadPoolExecutor() as pool:
        asking = [pool.submit(keep_asking, ask) for ask in (lambda: held._answer(sizes), ask_afresh)]
        try:
            for size in (6, 7, 8):
                load(write_records(export, RECORDS[:size]), library)
        finally:
            finished.set()
        for answers in asking:
            assert {(8, 8)} <= answers.result() <= {(size, size) for size in range(5, 9)}
    assert told.messages == []  # no question waited, or took a swept build for a damaged one
