"""Screening from Python, a pipe and a terminal."""

import os
import random
import re
import signal

import pexpect
import pytest

from kg.loader.pipeline import load
from kg.queries import Filters, Library
from tests.conftest import KG
from tests.corpus import records, write_records


def decisions(library):
    tagged = {paper["id"]: {"include", "exclude"}.intersection(paper["tags"]) for paper in library.papers()}
    return {paper: tags for paper, tags in tagged.items() if tags}


def test_random_steps_are_undone_one_by_one(library):
    rng, library = random.Random(0), Library(library)
    session, states = library.screening(), []
    for _ in range(12):
        paper, action = session.next()["id"], rng.choice(["include", "exclude", "skip"])
        states.append((paper, decisions(library), session.progress()))
        session.skip(paper) if action == "skip" else session.decide(paper, action)
    assert len({paper for paper, *_ in states}) == 12
    for state in reversed(states):
        assert session.undo() == session.next()["id"]
        assert (session.next()["id"], decisions(library), session.progress()) == state
    assert session.undo() is None


def test_the_order_of_decisions_outlasts_sessions_and_a_torn_log(library):
    library = Library(library)
    for batch in (["include"] * 3 + ["exclude"] * 6, ["include", "include", "exclude", "exclude"]):
        session = library.screening()
        for decision in batch:
            session.decide(session.next()["id"], decision)
        with library.folder.screening_log.open("a") as log:
            log.write('\n{"time": "20')
    library.tag(session.next()["id"], add="include")
    progress = library.screening().progress()
    assert progress["stretches"] == [{"decisions": 10, "included": 4}, {"decisions": 3, "included": 1}]
    assert (progress["excluded_in_a_row"], progress["decided_elsewhere"], progress["screened"]) == (2, 1, 14)


def test_a_session_follows_a_load_that_merges_two_decided_papers(tmp_path):
    rows = records(12)
    library = Library(load(write_records(tmp_path / "first.jsonl", rows[:8]), tmp_path / "kg").library)
    session = library.screening(Filters(without_tags=["exclude"]))
    session.decide("p0", "include")
    session.decide("p1", "exclude")
    assert session.progress()["papers"] == 8
    session = library.screening()
    library.folder.corrections.write_text('same_papers = [["p0", "p1"]]\n' + library.folder.corrections.read_text())
    load(write_records(tmp_path / "second.jsonl", rows[8:]), tmp_path / "kg", refit=True)

    assert (library.status()["conflicting"], session.progress()["undecided"]) == (["p0"], 11)
    assert (session.next()["id"], session.next()["is_conflicting"]) == ("p0", True)
    session.decide("p1", "exclude")
    assert decisions(library) == {"p0": {"exclude"}}
    session.undo()
    assert decisions(library) == {"p0": {"include", "exclude"}}


def test_undo_spares_what_was_changed_elsewhere(library):
    library = Library(library)
    session = library.screening()
    session.decide(paper := session.next()["id"], "include")
    library.tag(paper, add="exclude")
    session.undo()
    assert decisions(library) == {paper: {"exclude"}}


def test_keys_from_a_pipe_start_from_words(kg, library):
    (nearest,) = Library(library).similar(text="semi-supervised labels", k=1)
    shown = kg("screen", "semi-supervised", "labels", library=library, input="include\r\nE?\x1bOQ s e u").stdout
    assert decisions(Library(library))[nearest["id"]] == {"include"}
    assert "Screened 2 of 35: 1 included, 1 excluded, 1 skipped." in shown.splitlines()[-4]


def test_piped_text_decides_nothing(kg, library):
    assert "not keys" in kg("screen", library=library, input="rigollet2007generalization\n", code=2).stderr
    assert not decisions(Library(library))


@pytest.mark.parametrize("ending", ["kill", "interrupt"])
def test_a_terminal_takes_single_keys_and_loses_none(library, ending):
    child = pexpect.spawn(str(KG), ["screen"], env=os.environ | {"KG_LIBRARY": str(library)}, encoding="utf-8")
    child.expect_exact("[q]uit", timeout=120)
    child.send("i")
    child.send("e")  # typed ahead
    child.expect(r"Included (\S+)\.\r\n.*Excluded (\S+)\.\r\n.*\[q\]uit", timeout=120)
    included, excluded = child.match.groups()
    child.kill(signal.SIGKILL) if ending == "kill" else child.sendintr()
    child.expect(pexpect.EOF)
    if ending == "interrupt":
        assert re.search("Screened 2 of 35", child.before)
        assert (child.getecho(), child.wait()) == (True, 0)
    assert decisions(Library(library)) == {included: {"include"}, excluded: {"exclude"}}
    assert Library(library).screening().progress()["excluded_in_a_row"] == 1
