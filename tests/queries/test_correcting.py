import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.loader.errors import UsageError
from kg.loader.library.corrections.edit import set_fields
from kg.loader.library.corrections.fields import checked
from kg.loader.library.corrections.file import read_corrections
from kg.loader.pipeline import load
from kg.queries import Id, Library
from tests.corpus import records, write_records


@pytest.fixture
def small(tmp_path):
    return load(write_records(tmp_path / "a.jsonl", records(6)), tmp_path / "library").library


def test_a_correction_outlasts_a_load_and_can_be_taken_back(small, kg):
    done = kg("correct", "p1", "year=1999", "authors=Doe, Jane; {Bee Council}", "venue=", "title=a=b", library=small)
    assert done.stdout.splitlines() == ["year=1999", "authors=Doe, Jane; {Bee Council}", "venue=", "title=a=b"]
    assert "year=2019" in kg("correct", "p1", "1999", library=small, code=2).stderr
    load((), small, refit=True)
    with Library(small) as held:
        paper, source = held.show("p1"), records(6)[1]
        assert (paper["year"], paper["authors"], paper["venue"]) == (1999, ["Jane Doe", "Bee Council"], None)
        paper = held.correct("p1", year=None, authors=None, venue=None, title=None)
        assert [paper[name] for name in ("year", "authors", "venue")] == [
            source[n] for n in ("year", "authors", "venue")
        ]
        assert held.corrections("p1") == {} == read_corrections(held.folder.corrections).papers


def test_a_correction_replaces_one_under_a_former_id(small):
    with Library(small) as held:
        held.folder.corrections.write_text(
            'same_papers = [["p0", "p1"]]\n[papers.p0]\npages = 3 # mine\n[papers.p1]\nyear = 1990\nissue = 2\n'
        )
        paper = held.correct("p2", doi="https://doi.org/10.1234/ABC")
        assert paper["doi"] == "10.1234/abc"
        paper = held.correct("p1", year="1991", issue=None)
        assert (paper["id"], paper["year"], paper["issue"], paper["pages"]) == ("p0", 1991, None, "3")
        assert "# mine" in held.folder.corrections.read_text()


@pytest.mark.parametrize(
    "fields",
    [
        *({"year": year} for year in ("19", "٢٠١٩", 20190, True, ["2019"])),
        *({name: "none"} for name in ("doi", "arxiv", "pmid", "issn", "kind", "colour")),
        {"title": " "},
        {"url": "javascript:alert(1)"},
        {"authors": "123"},
        {"abstract": "x" * 100_001},
    ],
    ids=lambda fields: str(fields)[:30],
)
def test_a_wrong_value_is_refused_by_its_fields_name(fields):
    with pytest.raises(UsageError, match=next(iter(fields))):
        checked(fields)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.text(min_size=1), st.text())
def test_any_text_is_read_back_as_it_was_set(tmp_path_factory, paper, text):
    path, fields = tmp_path_factory.mktemp("fields") / "corrections.toml", checked({"abstract": text})
    set_fields(path, paper, [], fields)
    assert read_corrections(path).papers == {paper: fields}


def test_an_exact_id_from_before_a_merge_still_names_its_paper(small):
    with Library(small) as held:
        held.merge("p0", "p1")
        assert [paper["id"] for paper in held.tag(Id("p1"), add="mine")] == ["p0"] == [*held.own_tags()["mine"]]
        assert [paper["id"] for paper in held.keep_apart(Id("p0"), Id("p1"))] == ["p0", "p1"]
