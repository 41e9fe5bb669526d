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


def test_search_forgives_case_and_accents(loaded):
    library = loaded([{"id": "a", "title": "Riluzole in ALS"}, {"id": "b", "title": "CO2 et réseaux électriques"}])
    assert [library.search(words)[0]["id"] for words in ("als", "co2", "reseaux electriques")] == ["a", "b", "b"]


def test_a_removed_papers_id_never_names_another_and_its_words_leave_the_topics(loaded):
    secret = {"id": "17", "title": "Zanzibar merger layoffs"}
    library = loaded([secret, {"id": "other", "title": "Interleukin 17 in psoriasis"}, *records(20)])
    assert "zanzibar" in str(library.topics("lsi"))
    library.remove("17")
    assert "zanzibar" not in str(library.topics("lsi") + library.topics("lda"))
    for name in ("17", "oriasi"):
        with pytest.raises(NotFoundError):
            library.remove(name)


def test_a_merged_copy_names_its_paper_and_is_no_draft(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.md").write_text("# Coral reefs\n\nWarm water bleaches them.")
    library = Library(load(tmp_path, tmp_path / ".kg").library)
    assert library.show(str(tmp_path / "b.md"))["title"] == "Coral reefs"
    assert library.similar(tmp_path / "a.md") == library.similar(tmp_path / "b.md") == []
