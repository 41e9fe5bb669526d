"""A draft is scored on the same evidence as a stored paper."""

import pytest

from kg.loader.links.authors.spellings import only_match
from kg.loader.pipeline import load
from kg.loader.text.names import parse_name
from kg.queries import Library
from tests.corpus import records, with_references, write_records

ROWS = with_references(records(90))


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("drafts")
    with Library(load(write_records(folder / "papers.jsonl", ROWS), folder / "library").library) as library:
        yield library


def by_id(hits):
    return {hit["id"]: hit for hit in hits}


def test_a_copy_of_an_uncited_paper_gets_that_papers_scores_and_reasons(library, tmp_path):
    pages = library.paper_pages([row["id"] for row in ROWS])
    uncited = [page["id"] for page in pages if page["cites"] and not page["cited_by"]]
    assert len(uncited) > 5
    for row in (row for row in ROWS if row["id"] in uncited[:5]):
        stored = by_id(library.similar(row["id"], k=100))
        draft = by_id(library.similar(write_records(tmp_path / "draft.jsonl", [row]), k=100))
        assert draft.pop(row["id"])["rank"] == 1 and draft.keys() == stored.keys()
        for paper, hit in stored.items():
            assert draft[paper]["weight"] == pytest.approx(hit["weight"], abs=2e-4)
            for reason in ("shared_authors", "shared_references", "cited"):
                assert draft[paper][reason] == hit[reason]


def test_citing_a_paper_brings_it_and_its_other_citers_nearer(library):
    page = max(library.paper_pages([row["id"] for row in ROWS]), key=lambda page: len(page["cited_by"]))
    text, citer = ROWS[0]["abstract"], page["cited_by"][0]["id"]
    reference = f"{' and '.join(page['authors'])}. {page['title']}. {page['year']}."
    plain, citing = (by_id(library.similar(text=each, k=100)) for each in (text, f"{text}\nReferences\n{reference}"))
    gains = {paper: hit["weight"] - plain.get(paper, {"weight": 0})["weight"] for paper, hit in citing.items()}
    assert {paper for paper, gain in gains.items() if gain} == {page["id"], *(row["id"] for row in page["cited_by"])}
    assert gains[page["id"]] > 0.02 and "already cited" in citing[page["id"]]["why"]
    assert citing[citer]["shared_references"] == [page["title"]]


@pytest.mark.parametrize(
    ("name", "people", "expected"),
    [
        ("Jane Doe", ["John Doe", "Jane Doe"], 1),
        ("J. Doe", ["Ann Doe", "Jane Doe"], 1),
        ("J. Doe", ["John Doe", "Jane Doe"], None),
        ("Jane Doe", ["John Doe"], None),
        ("Wei Wang", ["Wei Wang", "W. Wang"], 0),
        ("W. Wang", ["Wei Wang"], None),
        ("Jane Doe", ["{Doe}"], None),
    ],
)
def test_a_drafts_author_is_a_person_of_the_library_only_where_that_is_clear(name, people, expected):
    assert only_match(parse_name(name), dict(enumerate(map(parse_name, people)))) == expected


@pytest.mark.parametrize(("stored", "typed"), [("Jörg Müller", "Jörg Mueller"), ("Jörg Mueller", "Jörg Müller")])
def test_an_umlaut_may_be_spelt_out_on_either_side(tmp_path, stored, typed):
    paper, draft = ({"title": "Coral reefs", "authors": [name]} for name in (stored, typed))
    library = Library(load(write_records(tmp_path / "in.jsonl", [paper]), tmp_path / "library").library)
    assert library.similar(write_records(tmp_path / "draft.jsonl", [draft]))[0]["shared_authors"] == [stored]
    assert library.experts(tmp_path / "draft.jsonl") == []
