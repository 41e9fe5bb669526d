"""`Library.screen`."""

import pytest

from benchmarks.screening import by_kg, share_read
from kg.loader.pipeline import load
from kg.queries import Filters, Library
from tests.corpus import records, write_records


def opened(folder, rows):
    return Library(load(write_records(folder / "search.jsonl", rows), folder / "kg").library)


def ids(hits):
    return [hit["id"] for hit in hits]


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    rows = [row | {"tags": []} for row in records(100)]
    rows[50]["tags"] = rows[51]["tags"] = ["Include", "ASReview_relevant"]
    with opened(tmp_path_factory.mktemp("order"), [*rows, rows[0] | {"id": "again"}]) as library:
        yield library


def test_a_theme_is_found_with_little_reading(library):
    is_relevant = {f"p{number}": number % 5 == 2 for number in range(100)}
    assert share_read(by_kg(library), is_relevant, seed=0) <= 0.22


def test_the_reasons_name_words_of_the_paper_and_an_included_paper(library):
    (included,), (hit,) = library.records(["p0"]), library.screen(["p0"], ["p1"], k=1)
    assert f"nearest included paper: “{included['title']}”" in hit["why"]
    assert hit["phrases"]
    assert all(hit["id"] in ids(library.search(phrase, k=100)) for phrase in hit["phrases"])


@pytest.mark.parametrize(("included", "excluded"), [([], []), (["p0"], []), ([], ["p0"]), (["p0"], ["p0", "p1"])])
def test_every_undecided_paper_comes_once(library, included, excluded):
    hits = library.screen(included, excluded, k=1000)
    assert sorted(ids(hits)) == sorted({f"p{number}" for number in range(100)}.difference(included, excluded))
    assert [hit["weight"] for hit in hits] == sorted((hit["weight"] for hit in hits), reverse=True)
    assert all(hit["why"] for hit in hits)


def test_exclusions_alone_lead_away_from_their_theme(library):
    assert all(int(paper[1:]) % 5 for paper in ids(library.screen([], [f"p{5 * at}" for at in range(10)], k=30)))


def test_former_ids_count_and_unknown_ones_do_not(library):
    assert library.screen(["again", "nobody"], ["p1", ""]) == library.screen(["p0"], ["p1"])


def test_filters_choose_the_candidates(library):
    assert ids(library.screen(["p0"], [], filters=Filters(ids=["p0", "p1", "p5"]))) == ["p5", "p1"]


def test_tags_and_exported_labels_are_no_evidence(library):
    before = library.screen(["p50"], ["p2"], k=100)
    assert "p51" not in ids(before[:19])
    assert not any("includ" in phrase.lower() or "ASReview" in phrase for hit in before for phrase in hit["phrases"])
    library.tag(["p50", "p3", "p4"], add="favourite")
    with Library(library.folder.path) as anew:
        assert anew.screen(["p50"], ["p2"], k=100) == before


def test_papers_without_a_shared_word(tmp_path):
    titles = ["Owls", "深層学習", "On it", "Über Bäume", "A"]
    with opened(tmp_path, [{"id": f"t{at}", "title": title} for at, title in enumerate(titles)]) as library:
        hits = library.screen(["t0"], ["t1"])
        assert sorted(ids(hits)) == ["t2", "t3", "t4"]
        assert all(hit["weak"] and "nearest" not in hit["why"] for hit in hits)
        assert library.screen(["t0", "t1", "t2"], ["t3", "t4"]) == []
