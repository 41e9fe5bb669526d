import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.loader.errors import KgError
from kg.loader.library.corrections.edit import add_removed, edit_tags, name_topic
from kg.loader.library.corrections.file import read_corrections, write_template
from kg.loader.library.tags import Tags
from kg.loader.records import Corrections, TopicName
from tests.links.builders import linked, papers_of, pdf, record


@pytest.fixture
def path(tmp_path):
    return tmp_path / "corrections.toml"


def test_a_missing_file_and_the_template_correct_nothing(path):
    assert read_corrections(path) == Corrections()
    write_template(path)
    assert read_corrections(path) == Corrections()


def test_the_examples_of_the_template_work_also_after_edits(path):
    add_removed(path, {"gone": "A title"})
    path.write_text(re.sub(r"(?m)^# (?=\[|\S+ = )", "", path.read_text()))
    write_template(path)
    found = read_corrections(path)
    assert (found.removed, found.synonyms) == (["gone"], {"svm": "support vector machine"})
    assert all([found.stop_words, found.same_papers, found.different_people, found.papers])


def test_a_file_saved_on_windows_is_read_and_edited(path):
    path.write_bytes(b'\xef\xbb\xbfstop_words = ["fig"]\r\n[papers.a]\r\nyear = "2019"\r\nvolume = 3\r\n')
    add_removed(path, {"b": ""})
    expected = Corrections(stop_words=["fig"], papers={"a": {"year": 2019, "volume": "3"}}, removed=["b"])
    assert read_corrections(path) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nstop_words = [fig]", "line 2"),
        ('stopwords = ["fig"]', "Did you mean `stop_words`"),
        ('stop_words = "fig"', "`stop_words` must be a list"),
        ('same_papers = ["a", "b"]', "groups of two or more"),
        ('[synonyms]\nstop_words = ["fig"]', "Move it above"),
        ('[papers.a]\nyear = "soon"', "must be a year"),
        ("[papers.a.b]\nyear = 2019", "in quotes"),
        ('[topics]\nname = "Birds"', "double brackets"),
    ],
)
def test_a_mistake_is_named_and_the_file_left_alone(path, text, message):
    path.write_text(text)
    with pytest.raises(KgError, match=f"corrections.toml.*{message}"):
        add_removed(path, {"a": ""})
    assert path.read_text() == text


def test_edits_keep_comments(path):
    path.write_text("# mine\n[tags.added]\nRead = [\n  # first\n  'a', # why\n  \"b#\"\n] # end\n")
    edit_tags(path, add={"new": ["a", "c"]}, remove={"read": ["a", "c"]})
    found = read_corrections(path)
    assert (found.tags_added, found.tags_removed) == (
        {"Read": ["b#"], "new": ["a", "c"]},
        {"read": ["a", "c"]},
    )
    assert all(f"# {comment}" in path.read_text() for comment in ("mine", "first", "why", "end"))


def test_renaming_a_topic_replaces_its_entry(path):
    name_topic(path, "Birds", ["song"], "song, forest")
    name_topic(path, "Bats", ["cave"], None)
    name_topic(path, "Songbirds", ["song", "finch"], "Birds")
    assert read_corrections(path).topic_names == [
        TopicName("Songbirds", ["song", "finch"]),
        ("Bats", ["cave"]),
    ]


@settings(derandomize=True, deadline=None, max_examples=40, database=None)
@given(st.dictionaries(st.text(min_size=1), st.text(), min_size=1, max_size=4), st.text(min_size=1))
def test_any_text_stays_text(tmp_path_factory, titles, tag):
    path = tmp_path_factory.mktemp("library") / "corrections.toml"
    for _ in range(2):
        add_removed(path, titles)
        edit_tags(path, {tag: list(titles)}, {})
    assert read_corrections(path) == Corrections(removed=list(titles), tags_added={tag: list(titles)})


def test_fields_and_tags_are_corrected_through_any_alias():
    entry = record(id="a", tags=["Old", "kept"])
    fields = {"title": "Right", "authors": ["van der Berg, Anna"], "doi": "https://doi.org/10.1000/AB"}
    links = linked(entry, record(id="b"), papers={"b": fields})
    (paper,), (person,) = links.papers, links.people
    assert (paper.title, paper.doi) == ("Right", "10.1000/ab")
    corrections = Corrections(tags_added={"new": ["b"]}, tags_removed={"old": ["a"]})
    tags = Tags().followed_by(corrections, dict.fromkeys(paper.aliases, paper.id))
    assert tags.of(paper.id, paper.tags) == ["kept", "new"]
    assert (person.name.family, entry.record.tags) == ("van der Berg", ["Old", "kept"])


def test_merges_are_forced_and_forbidden():
    entries = record(id="a"), record(id="b"), record(id="c"), record("Owls at dusk", id="d")
    papers = papers_of(*entries, different_papers=[["b", "c"]], same_papers=[["c", "d"]])
    assert [paper.aliases for paper in papers] == [["a", "b"], ["c", "d"]]


def test_a_removed_paper_stays_out_when_it_arrives_again():
    links = linked(record(id="a"), record("Owls at dusk", "Poe A", id="b"), pdf(), removed=["a"])
    assert ([paper.id for paper in links.papers], len(links.people), len(links.identities)) == (["b"], 1, 3)


def test_unknown_ids_and_contradictions_are_reported():
    pair = [["a", "b"]]
    notes = linked(record(id="a"), record(id="b"), removed=["typo"], same_papers=pair, different_papers=pair).notes
    assert ["typo" in notes[0], "a, b" in notes[1]] == [True, True]


def test_the_example_in_the_docs_is_valid(path):
    manual = (Path(__file__).parents[2] / "docs" / "corrections.md").read_text(encoding="utf-8")
    path.write_text(re.search(r"```toml\n(.*?)```", manual, re.S)[1])
    assert read_corrections(path).papers["doe2019sparse"]["year"] == 2019
