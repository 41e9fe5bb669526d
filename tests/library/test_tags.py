"""A tag needs no build, and every answer has it at once."""

import random
import shutil

import pytest

from kg.loader.errors import UsageError
from kg.loader.library.corrections.edit import edit_tags
from kg.loader.library.corrections.file import read_corrections
from kg.loader.library.folder import Folder
from kg.loader.pipeline import load
from kg.queries import Filters, Library
from tests.corpus import records, write_records

ROWS = records(12, themes=2)
IDS = [row["id"] for row in ROWS]
TAGS = ["theme0", "theme1", "mine", "Straße"]


@pytest.fixture
def source(tmp_path):
    return write_records(tmp_path / "papers.jsonl", ROWS)


def assert_every_answer_has(library, expected):
    def as_sets(rows, column="tags"):
        return {row["id"]: set(row[column]) for row in rows}

    assert as_sets(library.papers()) == as_sets(library.records(IDS)) == as_sets(library.paper_pages(IDS)) == expected
    assert as_sets(library.cypher("MATCH (p:Paper) RETURN p.id AS id, p.tags AS tags")) == expected
    assert as_sets(row["p"] for row in library.cypher("MATCH (p:Paper) RETURN p")) == expected
    assert set(library.run("draw_paper", paper="p0")[0]["paper"]["tags"]) == expected["p0"]
    for tag in TAGS:
        holders = {paper for paper in IDS if tag in expected[paper]}
        own = library.cypher("MATCH (p:Paper) WHERE $tag IN p.folded_tags RETURN p.id AS id", {"tag": tag.casefold()})
        for rows in (own, library.papers(Filters(tags=[tag.upper()])), library.run("papers", tags=tag)):
            assert {row["id"] for row in rows} == holders
        assert set(library.run("paper_ids", without_tags=[tag])[0]["ids"]) == set(IDS) - holders


def tag_at_random(library, expected, rng):
    papers, tag, is_added = rng.sample(IDS, 4), rng.choice(TAGS), rng.random() < 0.6
    library.tag(papers, **{"add" if is_added else "remove": tag})
    for paper in papers:
        (expected[paper].add if is_added else expected[paper].discard)(tag)


def test_tags_need_no_build_and_outlast_one(source, tmp_path):
    folder, rng = Folder(load(source, tmp_path / "library").library), random.Random(0)
    build, expected = folder.current(), {row["id"]: set(row["tags"]) for row in ROWS}
    with Library(folder.path) as writer, Library(folder.path) as reader:
        for _ in range(10):
            version = reader.version()
            tag_at_random(writer, expected, rng)
            assert reader.version() != version
            assert_every_answer_has(reader, expected)
        assert not load(library=folder.path).changed
        assert folder.current() == build
        load(library=folder.path, refit=True)
        assert_every_answer_has(reader, expected)


def test_a_server_has_the_tags_whenever_they_were_given(source, tmp_path, neo4j_uri):
    path, rng = load(source, tmp_path / "library").library, random.Random(1)
    expected = {row["id"]: set(row["tags"]) for row in ROWS}
    with Library(path) as offline:
        tag_at_random(offline, expected, rng)
    load(library=path, neo4j=neo4j_uri)
    with Library(path) as library:
        for step in (lambda: None, lambda: tag_at_random(library, expected, rng), lambda: load((), path, refit=True)):
            step()
            assert_every_answer_has(library, expected)
            assert library.status()["graph"] == neo4j_uri
        Folder(path).corrections.write_text("")
        load(library=path)
        assert_every_answer_has(library, {row["id"]: set(row["tags"]) for row in ROWS})
        assert library.status()["graph"] == neo4j_uri


def test_a_decision_takes_the_place_of_the_opposite_one(library):
    with Library(library) as held:
        held.tag(["reef-symbionts", "sleep-spindles"], "include")
        held.tag("reef-symbionts", "Exclude")
        assert [row["id"] for row in held.papers(Filters(tags=["include"]))] == ["sleep-spindles"]
        assert [row["id"] for row in held.papers(Filters(tags=["exclude"]))] == ["reef-symbionts"]
        with pytest.raises(UsageError, match="both"):
            held.tag("reef-symbionts", ["include", "exclude"])


def test_a_tag_for_an_unknown_paper_is_noted_until_it_is_mended(library):
    Folder(library).corrections.write_text('[tags.added]\nmine = ["nobody"]\n')
    assert "nobody" in " ".join(load(library=library).notes)
    Folder(library).corrections.write_text('[tags.added]\nmine = ["reef-symbionts"]\n')
    assert load(library=library).notes == []


def test_an_edit_leaves_the_rest_of_long_lists_as_they_are(library, tmp_path):
    path, papers = Folder(library).corrections, [f"p{number}" for number in range(300)]
    edit_tags(path, {"one": papers, "two": papers[::-1]}, {})
    before = shutil.copy(path, tmp_path / "before").read_text()
    edit_tags(path, {"one": ["p7"]}, {"two": ["p150"]})
    assert read_corrections(path).tags_added == {"one": papers, "two": [p for p in papers[::-1] if p != "p150"]}
    assert sorted(set(path.read_text().split("\n")) ^ set(before.split("\n"))) == ["[tags.removed]"]
