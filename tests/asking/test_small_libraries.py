"""Libraries at the edges: very few papers, no words, other languages."""

import pytest

from kg.loader.errors import NotFoundError
from kg.loader.pipeline import load
from kg.queries import Library
from tests.corpus import records, write_records

EDGES = "MATCH (a:Paper)-[s:SIMILAR_TO]->(b:Paper) RETURN DISTINCT a.id AS a, b.id AS b"


@pytest.fixture
def loaded(tmp_path):
    return lambda rows, **options: Library(
        load(write_records(tmp_path / "in.jsonl", rows), tmp_path / "lib", **options).library
    )


def pairs(library):
    return {(row["a"], row["b"]) for row in library.cypher(EDGES)}


@pytest.mark.parametrize("count", [1, 2, 5])
def test_the_models_shrink_to_fit(loaded, count):
    library = loaded(records(count, themes=1), topics=50)
    page = library.show("p0")
    assert 1 <= len(library.topics()) <= count
    assert page["words"] and page["key_sentences"] and page["gist"]
    assert len(page["similar"]["tfidf"]) == count - 1
    assert library.similar(text=page["abstract"])[0]["id"] == "p0"
    assert library.search(page["title"])[0]["id"] == "p0"
    assert library.experts(text=page["abstract"])


@pytest.mark.parametrize("others", [0, 4])
def test_papers_without_words_are_like_nothing(loaded, others):
    library = loaded([{"id": "a", "title": "1984"}, {"id": "b", "title": "On the"}, *records(others)])
    assert not {"a", "b"} & {paper for pair in pairs(library) for paper in pair}
    assert (
        library.similar("a")
        == library.similar("a", k=50)
        == library.similar(text="zebra")
        == library.search("zebra")
        == []
    )
    assert library.show("a")["words"] == library.experts("a") == []
    with pytest.raises(NotFoundError, match="No chain"):
        library.path("a", "b")


def test_papers_find_their_like_in_any_language_and_nothing_else(loaded):
    titles = {
        "fr1": "Stabilité des réseaux électriques",
        "fr2": "Les réseaux électriques insulaires",
        "ru1": "Глубокие нейронные сети",
        "ru2": "Нейронные сети для речи",
        "zh1": "珊瑚礁白化的原因",
        "zh2": "海水温度与珊瑚礁白化",
    }
    library = loaded([{"id": paper, "title": title} for paper, title in titles.items()])
    assert pairs(library) == {(a, b) for a in titles for b in titles if a != b and a[:2] == b[:2]}
    assert "réseaux électriques" in [word["word"] for word in library.show("fr1")["words"]]
    assert {hit["id"] for hit in library.search("珊瑚")} == {"zh1", "zh2"}


def test_a_repeated_stand_in_for_an_abstract_makes_no_papers_alike(loaded):
    titles = ["Corals", "Sleep", "Glaciers", "Bees", "Bridges"]
    library = loaded([{"id": title, "title": title, "abstract": "Kein Abstract vorhanden"} for title in titles])
    assert pairs(library) == set()
    assert library.show("Bees")["abstract"] is None
