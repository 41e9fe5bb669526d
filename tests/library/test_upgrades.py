"""Libraries that other versions stored. Never write a `format_*` folder again: a new format gets its own."""

import json
import shutil
from pathlib import Path

import polars as pl

from kg.loader.library.archive.batches import batches
from kg.loader.library.archive.entries import write_batch
from kg.loader.library.folder import FORMAT_VERSION, Folder
from kg.loader.pipeline import load
from kg.queries import Library
from tests.corpus import write_records
from tests.library.shelves import RECORDS, files_of, papers_of, rewrite, title


def stored(name, tmp_path):
    return shutil.copytree(Path(__file__).with_name(name), tmp_path / "library")


def test_an_upgrade_keeps_the_topics_and_their_names_where_a_refit_would_not(library):
    with Library(library) as held:
        held.remove(["bee-virus", "reef-sound"])
        held.rename_topic("lda-2", "Mine")
        held.rename_topic("lsi-3", "Mine too")
        topics, similar = held.topics() + held.topics("lsi"), held.similar("reef-heat-stress")
    # As release 0.1.0 left it: without the files that later builds have.
    build = Folder(library).current()
    files = {name: seal for name, seal in build.manifest()["files"].items() if "postings-" not in name}
    for path in build.models.glob("postings-*"):
        path.unlink()
    rewrite(build.path / "manifest.json", version=1, recipe="", files=files)
    with Library(library) as held:
        assert held.version() != build.id
        assert (held.topics() + held.topics("lsi"), held.similar("reef-heat-stress")) == (topics, similar)
        load([], library, refit=True)
        assert [topic["words"] for topic in held.topics()] != [topic["words"] for topic in topics[:9]]


def test_a_newer_format_is_refused_unchanged(library, tmp_path, kg):
    rewrite(library / "library.json", format=FORMAT_VERSION + 1)
    (library / ".lock").unlink(missing_ok=True)
    before, export = files_of(library), write_records(tmp_path / "a.jsonl", RECORDS[:1])
    for command in (["load"], ["load", export], ["topics"], ["tag", "x", "reef-sound"], ["neo4j", "start"]):
        assert "Upgrade kg" in kg(*command, library=library, code=1).stderr
    assert files_of(library) == before
    assert not (library / ".lock").exists()


def test_a_stored_library_of_format_1_still_opens(tmp_path):
    library = stored("format_1", tmp_path)
    with Library(library) as held:
        assert sorted(paper["id"] for paper in held.papers()) == ["moss", "moss-2", "tides"]
        page = held.show("moss")
        assert (page["title"], page["year"], page["added"]) == ("Moss on northern roofs", 2019, "2026-01-05")
        assert (page["venue"], page["tags"]) == ("Roof Letters", ["to-read"])
        assert [paper["id"] for paper in page["cited_by"]] == ["moss-2"]
        assert held.search("harbour")[0]["id"] == "tides"
    assert load(write_records(tmp_path / "a.jsonl", RECORDS[:1]), library).counts["papers"] == 4
    assert Folder(library).settings()["format"] == FORMAT_VERSION


def test_format_1_loses_the_titles_and_ids_that_it_made_from_file_names(tmp_path):
    with Library(stored("format_1_documents", tmp_path)) as held:
        papers = {paper["id"]: paper["title"] for paper in held.papers()}
        assert papers == {
            "paper": "The gauges that the authors hung from kites were never set against",
            "tide-tables": "Tide tables",
        }
        assert held.show("hush-report")["tags"] == ["to-do"]


def test_a_removal_in_format_1_spares_a_paper_that_is_only_now_merged_with_it(tmp_path):
    export = write_records(tmp_path / "a.jsonl", [RECORDS[0], RECORDS[0] | {"id": "twin", "year": 1950}, RECORDS[1]])
    folder = Folder(load(export, tmp_path / "library").library)
    with Library(folder.path) as held:
        held.remove("twin")
    folder.ids.write_text(json.dumps({key: each[:2] for key, each in json.loads(folder.ids.read_text()).items()}))
    rewrite(folder.settings_file, format=1)
    write_records(export, [RECORDS[0], RECORDS[0] | {"id": "twin"}, RECORDS[1]])
    assert load((), folder.path).counts["papers"] == 2


def test_files_are_read_again_when_their_reader_has_changed(tmp_path):
    export = write_records(tmp_path / "a.jsonl", RECORDS[:3])
    folder = Folder(load(export, tmp_path / "library").library)
    (batch,) = batches(folder)
    misread = pl.col("record").str.replace(r'"title":"[^"]*","authors":\[.*?\]\]', '"title":"Ï÷åëû","authors":[]')
    write_batch(batch, pl.read_parquet(batch).with_columns(misread))
    listing = folder.records / "files.json"
    rewrite(listing, files={path: file[:8] for path, file in json.loads(listing.read_text())["files"].items()})
    assert load((), folder.path).intake.records_updated == 0
    assert {paper["id"]: name for name, paper in papers_of(folder.path).items()} == {
        f"p{n}": title(n) for n in range(3)
    }
    assert not load((), folder.path).intake.files_read


def test_a_stored_library_of_format_2_still_opens(tmp_path):
    with Library(stored("format_2", tmp_path)) as held:
        assert sorted(paper["id"] for paper in held.papers()) == ["moss2019", "owls", "tides"]
        page = held.show("moss")
        assert (page["id"], page["title"], page["tags"]) == ("moss2019", "Moss on northern roofs", ["to-read"])
        assert [[each["id"] for each in held.status()[name]] for name in ("gone", "held_back")] == [
            ["tides"],
            ["kites"],
        ]


def test_a_new_reader_reports_no_edit_in_a_file_that_was_edited_before(tmp_path):
    export, library = tmp_path / "a.json", tmp_path / "library"
    papers = [{"id": f"p{number}", "title": title(number), "year": 2020, "venue": "Hive"} for number in range(3)]
    for venue in ("Hive", "Nest"):
        export.write_text(json.dumps([papers[0] | {"venue": venue}, *papers[1:]]))
        load(export, library)
    for batch in batches(Folder(library)):  # as a reader that missed the year
        write_batch(batch, pl.read_parquet(batch).with_columns(pl.col("record").str.replace("2020", "null")))
    seen = json.loads((listed := Folder(library).records / "files.json").read_text())
    seen["files"][str(export)][8] = 0
    listed.write_text(json.dumps(seen))
    assert load(export, library).intake.records_updated == 0
    with Library(library) as opened:
        assert [paper["id"] for paper in opened.status()["updated"]] == ["p0"]
