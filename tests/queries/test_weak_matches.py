"""A result that shares next to nothing with the question says so."""

import pytest

from kg.loader.pipeline import load
from kg.queries import Filters, Library
from tests.corpus import records, write_records

REEF = "reef-heat-stress"
ON_TOPIC = "Accumulated heat stress predicts the bleaching of coral reefs"
OFF_TOPIC = "Medieval guilds, the tariffs on Flemish wool, and stress among weavers, dyers and merchants"


@pytest.mark.parametrize("text", [OFF_TOPIC, "Tariffs on Flemish wool, and stress among weavers"])
def test_a_text_that_shares_one_common_word_matches_weakly(examples, text):
    hits = examples.similar(text=text)
    assert hits and all(hit["weak"] and hit["why"].startswith("weak match: ") for hit in hits)
    assert {row["weak"] for row in examples.experts(text=text)} == {True}


def test_a_text_on_the_subject_does_not(examples):
    assert not examples.similar(text="bleaching")[0]["weak"]
    best = examples.similar(text=ON_TOPIC)[0]
    assert best["id"] == REEF and not best["weak"] and "weak" not in best["why"]
    assert not examples.experts(text=ON_TOPIC)[0]["weak"]


@pytest.mark.parametrize("model", ["combined", "lsi"])
def test_stored_edges_and_scoring_give_one_verdict(examples, model):
    stored = examples.similar(REEF, model=model, k=20)
    scored = {hit["id"]: hit for hit in examples.similar(REEF, model=model, k=40, filters=Filters(year="1900.."))}
    assert {hit["weak"] for hit in stored} == {True, False}
    for hit in stored:
        assert hit["why"] == scored[hit["id"]]["why"] == examples.why_each([(REEF, hit["id"])], model)[0]["why"]


def test_a_strong_match_beyond_the_stored_edges_is_not_weak(tmp_path):
    library = Library(load(write_records(tmp_path / "in.jsonl", records(60, themes=2)), tmp_path / "lib").library)
    hits = library.similar("p0", k=59)
    assert not hits[21]["weak"] and hits[21]["why"] == library.why("p0", hits[21]["id"])["why"]


def test_a_search_says_which_few_words_it_found(examples):
    assert {(hit["weak"], hit["why"]) for hit in examples.search("Flemish wool stress")} == {
        (True, "weak match: only stress")
    }
    assert {(hit["weak"], hit["why"]) for hit in examples.search("stress")} == {(False, "")}


@pytest.mark.parametrize("question", [["similar", "--text"], ["experts", "--text"], ["search"]])
def test_a_table_says_once_that_all_are_weak_and_else_marks_each(kg, example_library, question):
    assert kg(*question, OFF_TOPIC, library=example_library).stdout.count("weak") == 1
    mixed = kg(*question, ON_TOPIC, "-k", 30, library=example_library).stdout
    assert "Only weak" not in mixed and mixed.count("weak") > 1
