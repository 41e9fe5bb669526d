"""A library that grows keeps its models until it has drifted."""

import pytest

from kg.loader.models import settings
from kg.loader.pipeline import load
from kg.queries import Library
from tests.corpus import records, write_records

ROWS = records(260)


@pytest.fixture
def add(tmp_path):
    def add(rows, **options):
        return load(write_records(tmp_path / f"{rows[0]['id']}.jsonl", rows), tmp_path / "library", **options)

    return add


def named_topics(library):
    return [(topic["id"], topic["name"], topic["words"]) for topic in library.topics()]


def assert_stored_edges_are_the_ranking(library, papers):
    for paper in papers:
        for model in ("combined", "tfidf", "lsi", "lda"):
            stored, ranked = (library.similar(paper, model=model, k=k)[:20] for k in (20, 21))
            assert [hit["weight"] for hit in stored] == pytest.approx([hit["weight"] for hit in ranked], abs=2e-4)


def test_a_few_more_papers_keep_the_topics_and_join_the_graph(add):
    library = Library(add(ROWS[:200]).library)
    topics, page = named_topics(library), library.show("p3")
    twin = ROWS[3] | {"id": "twin", "title": "A zebrafish study", "authors": ["Ada Newcomer"], "year": 2030}
    assert not add([twin, *ROWS[200:203]]).refitted
    assert named_topics(library) == topics
    assert library.show("p3")["key_sentences"] == page["key_sentences"]
    assert library.similar("p3")[0]["id"] == library.search("zebrafish")[0]["id"] == "twin"
    assert_stored_edges_are_the_ranking(library, ["p3", "p10", "twin"])
    library.remove("twin")
    assert "twin" not in [hit["id"] for hit in library.similar("p3", k=20)]
    assert_stored_edges_are_the_ranking(library, ["p3", "p8"])


def test_small_additions_add_up_to_a_refit(add):
    add(ROWS[:200])
    assert [add(ROWS[start : start + 8]).refitted for start in (200, 208, 216)] == [False, False, True]
    assert add(ROWS[224:225], refit=True).refitted


def test_a_topics_name_follows_it_through_a_refit(add):
    library = Library(add(ROWS[:100], topics=5).library)
    library.rename_topic(library.show("p2")["topics"][0]["id"], "Theme two")
    assert add([row for row in ROWS[100:] if row["tags"] != ["theme0"]]).refitted
    assert library.show("p2")["topics"][0]["name"] == "Theme two"
    assert [topic["name"] for topic in library.topics()].count("Theme two") == 1


def test_a_library_larger_than_the_fit_sample_is_analysed_whole(add, monkeypatch):
    for name, size in {"FIT_PAPERS": 80, "BATCH_PAPERS": 70, "EXACT_PAPERS": 100}.items():
        monkeypatch.setattr(settings, name, size)
    library = Library(add(ROWS).library)
    for row in ROWS[::13]:
        page = library.show(row["id"])
        assert page["gist"] in row["abstract"]
        assert all(sentence["text"] in f"{row['abstract']} {row['text']}" for sentence in page["key_sentences"])
        assert {int(hit["id"][1:]) % 5 for hit in page["similar"]["combined"]} == {int(row["id"][1:]) % 5}
