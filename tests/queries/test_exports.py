"""Exports as other programs read them, and as the library takes them back."""

import csv
import io
import json
import shutil
from operator import itemgetter

import pytest
import rispy
from citeproc import Citation, CitationItem, CitationStylesBibliography, CitationStylesStyle, formatter
from citeproc.source.json import CiteProcJSON
from pybtex.database import parse_string

from kg.loader.pipeline import load
from kg.queries import Library
from kg.queries.exports.cited_works import cited_records
from kg.queries.exports.obsidian import write_notes
from kg.queries.exports.writers import to_text

CHAPTER = r"""@incollection{berg2020,
  title = {Bees in town: a count}, shorttitle = {Bees in town}, booktitle = {Town life}, series = {Hive books},
  author = {van der Berg, Ana and King, Jr., Tom and {Food and Drug Administration}}, editor = {Roe, Bo},
  year = {2020}, month = aug, pages = {3--9}, edition = {2}, address = {Oslo}, publisher = {Hive Press},
  isbn = {978-3-16-148410-0}, doi = {10.1234/bees}, language = {en}, urldate = {2021-03-04},
  note = {Draft at https://example.org/a?token=hunter2}, annote = {Weak method}, keywords = {wild bees, include},
  abstract = {We counted bees.}}
"""
SPARSE = [
    {"id": "1", "title": "=Wasps", "authors": ["Jane Q. Doe", "Al Poe"], "text": "Wasps sting. " * 20},
    {"title": "Editorial", "authors": ["J. Q. Doe", "Al Poe"], "text": "A word from us."},
    {"abstract": "Ants without a title.", "text": "Ants march."},
    {"title": "Moths at https://example.org/m?token=hunter2", "text": "Moths fly."},
]


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    sources = tmp_path_factory.mktemp("sources")
    (sources / "a.bib").write_text(CHAPTER)
    (sources / "b.json").write_text(json.dumps(SPARSE))
    return load(sources, tmp_path_factory.mktemp("shelf") / "library").library


def all_records(path):
    with Library(path) as library:
        return library.records([paper["id"] for paper in library.papers()])


@pytest.fixture(scope="module")
def records(shelf):
    return all_records(shelf)


def test_bibtex(records):
    entry = parse_string(to_text("bibtex", records), "bibtex").entries["berg2020"]
    berg, king, agency = entry.persons["author"]
    assert (berg.prelast_names, king.lineage_names, agency.first_names) == (["van", "der"], ["Jr."], [])
    given = parse_string(CHAPTER, "bibtex").entries["berg2020"].fields
    assert {name for name, value in given.items() if entry.fields[name] != value} == {"note"}


def test_ris(records):
    entry = rispy.loads(to_text("ris", records))[0]
    assert entry["authors"] == ["van der Berg, Ana", "King, Tom, Jr.", "Food and Drug Administration"]
    assert (entry["type_of_reference"], entry["date"], entry["place_published"]) == ("CHAP", "2020/08//", "Oslo")
    assert entry["notes"] == ["ASReview_relevant", 'RAYYAN-INCLUSION: {"kg"=>"Included"}', "Weak method"]


def test_an_author_is_spelt_as_the_paper_has_it(records):
    (editorial,) = (record for record in records if record["title"] == "Editorial")
    assert editorial["authors"][0] == "Jane Q. Doe" and "AU  - Doe, J. Q.\n" in to_text("ris", [editorial])


def test_a_vault_loads_as_its_papers(shelf, records, tmp_path):
    with Library(shelf) as library:
        write_notes(library, records, tmp_path / "vault")
    loaded = all_records(load(tmp_path / "vault", tmp_path / "library").library)
    fields = itemgetter("id", "title", "abstract", "authors", "tags")
    assert list(map(fields, loaded)) == list(map(fields, records))


@pytest.mark.filterwarnings("ignore:The following arguments")
def test_csl(records):
    source = CiteProcJSON(json.loads(to_text("csl", records)))
    bibliography = CitationStylesBibliography(
        CitationStylesStyle("harvard-cite-them-right", validate=False), source, formatter.plain
    )
    bibliography.register(Citation([CitationItem("berg2020")]))
    printed = str(bibliography.bibliography()[0])
    assert all(part in printed for part in ("van der Berg", "2020", "Bees in town", "Town life", "Hive Press", "Oslo"))


def test_a_lists_columns_come_first(kg, shelf, tmp_path):
    kg("search", "bees", "-o", tmp_path / "a.csv", library=shelf)
    row = next(csv.DictReader(io.StringIO((tmp_path / "a.csv").read_text())))
    assert list(row)[:4] == ["rank", "weight", "id", "title"]
    assert (row["abstract"], row["doi"], row["included"]) == ("We counted bees.", "10.1234/bees", "1")


def test_a_users_columns_stay(kg, shelf):
    query = "MATCH (p:Paper {id: '1'}) RETURN p.id AS id, p.title AS title"
    assert kg("cypher", query, "--format", "csv", library=shelf).stdout == "id,title\n1,'=Wasps\n"


def test_ids(kg, shelf):
    assert kg("papers", "--tag", "include", "--format", "ids", library=shelf).stdout == "berg2020\n"


def test_a_file_that_cannot_be_written(kg, shelf, tmp_path):
    assert "Cannot write" in kg("papers", "-o", tmp_path / "no" / "a.ris", library=shelf, code=1).stderr


def test_exports_leak_nothing_and_add_no_paper(shelf, records, tmp_path):
    out = tmp_path / "out"
    with Library(shelf) as library:
        write_notes(library, records, out)
    for format, ending in {"bibtex": "bib", "ris": "ris", "csl": "json", "csv": "csv"}.items():
        (out / f"a.{ending}").write_text(to_text(format, records), "utf-8")
    assert not any("hunter2" in path.name + path.read_text("utf-8") for path in out.iterdir())
    after = all_records(load(out, shutil.copytree(shelf, tmp_path / "library")).library)
    derived = dict.fromkeys(("aliases", "kind", "gist"))
    assert [record | derived for record in after] == [record | derived for record in records]


@pytest.mark.parametrize(
    ("reference", "authors", "fields"),
    [
        (
            "J. Doe and B. van Roe. Bees in town. Hive Letters, 12(3):101–109, 2001.",
            ["J. Doe", "B. van Roe"],
            {"title": "Bees in town", "venue": "Hive Letters", "volume": "12", "issue": "3", "pages": "101-109"},
        ),
        (
            "7. Doe JA, et al. Bees in town. Hive Lett. 2001;12:e7. doi:10.1234/bees.",
            ["J. A. Doe"],
            {"venue": "Hive Lett", "doi": "10.1234/bees", "has_more_authors": True},
        ),
        ("Doe JA, 2001, HIVE LETT, V12, P101", ["J. A. Doe"], {"title": "", "venue": "HIVE LETT", "pages": "101"}),
        ("J. Doe, editor. Bees in town. Hive Press, 2001.", [], {"venue": ""}),
        ("J. Doe, B. Roe, J. Hive Res. Lett. 6, 29–34 (2001)", [], {"venue": ""}),
        ("Doe J. Bees in town. 2001. doi:10.1234/j. hive.2001.7", ["J. Doe"], {"doi": ""}),
    ],
)
def test_a_cited_work_has_what_its_reference_gives_safely(reference, authors, fields):
    (record,) = cited_records([{"reference": reference, "year": 2001}])
    assert (record["authors"], record["notes"]) == (authors, reference)
    assert {name: record[name] for name in fields} == fields


def test_the_missing_works_go_out(kg, example_library):
    rows = json.loads(kg("run", "missing", "--format", "json", library=example_library).stdout)
    entries = rispy.loads(kg("run", "missing", "--format", "ris", library=example_library).stdout)
    assert rows and [entry["notes"] for entry in entries] == [[row["reference"]] for row in rows]
