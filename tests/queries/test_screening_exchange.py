"""Decisions to and from ASReview and Rayyan."""

import csv

import pytest

from kg.loader.errors import KgError
from kg.loader.pipeline import load
from kg.queries import Filters, Library
from tests.corpus import records, write_records


def tagged(library, tag):
    return {paper["id"] for paper in library.papers(Filters(tags=[tag]))}


def labelled(path, *rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("id", "title", "doi", "asreview_label"), *rows])
    return path


def test_an_import_matches_by_content_and_overwrites_only_when_asked(tmp_path):
    rows = [row | {"id": str(at), "doi": f"10.1000/x{at}"} for at, row in enumerate(records(8))]
    rows += [{"id": f"e{at}", "title": "Editorial", "year": 2000 + at} for at in range(2)]
    library = Library(load(write_records(tmp_path / "search.jsonl", rows), tmp_path / "kg").library)
    library.tag(["2", "3"], add="include")
    before, titles = library.status(), [row["title"] for row in rows]
    file = labelled(
        tmp_path / "asreview.csv",
        ("7", titles[0].upper(), "", 1),  # a row number that is another paper's id
        ("", f"{titles[1]}: a trial", "https://doi.org/10.1000/X1", 0),
        ("", titles[2], "", 1),
        ("", titles[3], "", 0),
        ("", titles[4], "", 1),
        ("", titles[4], "10.1000/x4", 0),
        ("", titles[5], "", ""),
        ("6", "A paper that no search has found", "", 1),
        ("", "Editorial", "", 0),
        ("e1", "Editorial", "", 0),
    )
    outcomes = [row["outcome"] for row in library.import_decisions(file)]
    assert outcomes == ["new", "new", "same", *["conflicting"] * 3, "unmatched", "unmatched", "new"]
    assert (tagged(library, "include"), tagged(library, "exclude")) == ({"0", "2", "3"}, {"1", "e1"})
    assert all(library.status()[name] == before[name] for name in ("sources", "by_source", "records", "papers"))

    library.import_decisions(file, overwrite=True)
    assert (tagged(library, "include"), tagged(library, "exclude")) == ({"0", "2"}, {"1", "3", "e1"})
    with pytest.raises(KgError, match="no decisions"):
        library.import_decisions(tmp_path / "search.jsonl")


@pytest.mark.parametrize("name", ["review.ris", "review.csv"])
def test_an_export_imports_as_the_same_decisions(kg, library, tmp_path, name):
    opened, file = Library(library), tmp_path / name
    ids = [paper["id"] for paper in opened.papers()]
    opened.tag(ids[:2], add="include")
    opened.tag(ids[2:5], add="exclude")
    kg("screen", "--export", file, library=library)
    assert "exists" in kg("screen", "--export", file, library=library, code=1).stderr
    opened.tag(ids[1:], remove=["include", "exclude"])
    assert "4 new, 1 same, 0 conflicting, 0 unmatched" in kg("screen", "--import", file, library=library).stdout
    assert (tagged(opened, "include"), tagged(opened, "exclude")) == (set(ids[:2]), set(ids[2:5]))
