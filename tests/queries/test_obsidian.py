"""Notes for Obsidian, and what a second export does to them."""

import re

import pytest
import yaml
from markdown_it import MarkdownIt

from kg.queries import Library
from kg.queries.exports.markdown import Note, file_stem, note_of
from kg.queries.exports.note_updates import is_about, new_text, updated
from kg.queries.exports.obsidian import write_notes

OLD = Note("a", {"kg_id": "a", "title": "Bees", "venue": "Hive", "doi": "10.1/a", "tags": ["x", "y"]}, "\nOld\n")
NEW = Note("b", {"kg_id": "b", "title": "Wasps", "venue": "Nest", "tags": ["z"], "pages": "3"}, "\nNew\n")
HOSTILE = "1. ![[x]] [a](b) <% tp.x %> <b> #tag `= this` k:: v %%c%% ==d== $e$ ^f https://g.org <!-- kg:end x -->"


def front_matter(text):
    return yaml.safe_load(text.split("---")[1])


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_kgs_part_is_updated_around_the_users(newline):
    text = new_text(OLD).replace("title:", "# mine\nrating: 5\ntitle:").replace("<!-- kg:b", "Above\n<!-- kg:b")
    text, left = updated(f"{text}Below\n".replace("\n", newline), NEW)
    assert (front_matter(text), left) == (NEW.properties | {"rating": 5}, [])
    assert re.search("# mine.*Above.*New.*Below", text, re.DOTALL) and text.count("\n") == text.count(newline)
    assert updated(text, NEW) == (text, [])


@pytest.mark.parametrize(
    ("old", "new", "left"),
    [
        ("\nOld\n", "\nOld, I doubt it\n", "kg's text"),
        ('"Hive"', "My hive", "venue"),
        ('  - "y"', '  - "y"\n  - mine', "tags"),
        ('  - "y"', '  # why?\n  - "y"', "tags"),
        ('venue: "Hive"\n', "", "venue"),
        ('"Hive"', "[broken", "the front matter"),
        ("<!-- kg:begin a -->", "Mine", "the whole note, since kg's marks are gone"),
    ],
)
def test_the_users_changes_stay_and_are_named(old, new, left):
    text = new_text(OLD).replace(old, new)
    for _ in range(2):
        text, named = updated(text, NEW)
        assert new in text and named == [left]


def test_front_matter_that_obsidian_has_rewritten_is_still_kgs():
    text = new_text(OLD).replace('\n  - "x"\n  - "y"', " [x, y]").replace('"', "")
    assert front_matter(updated(text, NEW)[0]) == NEW.properties


def test_another_librarys_paper_with_the_same_id_does_not_take_the_note():
    text = new_text(OLD._replace(properties=OLD.properties | {"authors": ["Doe"]}))
    assert is_about(text, {"title": "Corrected", "authors": ["Doe"]})
    assert not is_about(text, {"title": "Wasps", "authors": ["Roe"]})


def test_a_papers_text_stays_text():
    paper = {"id": "a", "title": HOSTILE, "authors": [HOSTILE], "year": 2020}
    page = paper | {"abstract": HOSTILE, "gist": HOSTILE, "key_sentences": [{"position": 1, "text": HOSTILE}]}
    page |= {"similar": {"combined": [paper]}, "cites": [paper | {"id": "b"}], "cited_by": []}
    note = note_of(page | {"venue": "[[x]]", "tags": ["wild bees", "2020", "#a/b,c"]}, {"a": "A"})
    text = new_text(note)
    assert re.findall(r"\[\[(.*?)\|", text) == ["A"] and text.count("[[") == 1 and text.count("<") == 2
    assert not re.search(r"(?<!\\)(?:#\w|`|%%|==|\$|\^|://)|::", note.body)
    assert MarkdownIt().render(note.body).count(HOSTILE.replace("<", "&lt;").replace(">", "&gt;")) == 7
    assert front_matter(text)["tags"] == ["wild-bees", "_2020", "a/b-c"]
    assert not front_matter(text)["venue"].startswith("[")


@pytest.mark.parametrize(
    ("title", "stem"), [("../a\\b: c?*.", "a b c"), ("NUL", "Paper NUL"), ("电" * 99, "电" * 40), ("???", "Paper")]
)
def test_file_names_are_safe(title, stem):
    assert file_stem({"id": "a", "title": title, "families": [], "year": None}) == stem


def test_notes_are_found_wherever_they_are(example_library, tmp_path):
    with Library(example_library) as library:
        records = library.records([paper["id"] for paper in library.papers()])
        own, moved = tmp_path / f"{file_stem(records[0]).upper()}.md", tmp_path / "read" / "Mine.md"
        own.write_text("My own")
        assert write_notes(library, records, tmp_path).new == len(records)
        moved.parent.mkdir()
        (tmp_path / f"{file_stem(records[1])}.md").rename(moved)
        report = write_notes(library, records, tmp_path)
    assert (report.new, report.left, own.read_text()) == (0, {}, "My own")
    notes = {path.stem: path.read_text("utf-8") for path in tmp_path.rglob("*.md")}
    linked = {target for text in notes.values() for target in re.findall(r"\[\[(.*?)\|", text)}
    assert len(notes) == len(records) + 1 and "Mine" in linked and linked <= notes.keys() - {own.stem}


def test_the_command_says_what_it_left(kg, example_library, tmp_path):
    command = ("papers", "-k", 1, "--format", "markdown")
    kg(*command, "-o", tmp_path, library=example_library)
    (note,) = tmp_path.iterdir()
    assert kg(*command, library=example_library).stdout.strip() == note.read_text("utf-8").strip()
    note.write_text(note.read_text("utf-8").replace("## Abstract", "## Summary"), "utf-8")
    assert f"in {note.name}: kg's text" in kg(*command, "-o", tmp_path, library=example_library).stderr
