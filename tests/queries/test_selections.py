"""One set of filters means the same in every command, saved query and method."""

import json
import random
from collections import Counter

import pytest

from kg.loader.errors import NotFoundError, UsageError
from kg.loader.pipeline import load
from kg.queries import Filters, Library
from kg.queries.catalog import saved_queries
from tests.corpus import records, with_references, write_records

ROWS = with_references(records(60, themes=3))
WORD = ROWS[1]["title"].split()[1]
THEME = Filters(tags=["theme1"])
IN_THEME = [row for row in ROWS if row["tags"] == ["theme1"]]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    home = tmp_path_factory.mktemp("selections")
    for name, rows in (("a/first", ROWS[:40]), ("a/second", ROWS[30:50]), ("b/second", ROWS[50:])):
        (home / name).parent.mkdir(exist_ok=True)
        write_records(home / f"{name}.jsonl", rows)
    return load([home / "a", home / "b"], home / "library").library


@pytest.fixture
def held(path):
    with Library(path) as library:
        yield library


def ids(rows):
    return {row["id"] for row in rows}


def test_filters_combine_as_sets_do(held):
    rng = random.Random(0)
    tests = {
        "year": ("2005..2014", lambda row: 2005 <= row["year"] <= 2014),
        "venue": ("letters", lambda row: "Letters" in row["venue"]),
        "tags": (["THEME1"], lambda row: row in IN_THEME),
        "without_tags": (["theme2"], lambda row: row["tags"] != ["theme2"]),
        "source": ("first.jsonl", lambda row: row in ROWS[:40]),
        "match": (f"title:{WORD}", lambda row: WORD in row["title"].lower().split()),
        "ids": ([row["id"] for row in ROWS[::2]], lambda row: row in ROWS[::2]),
    }
    for _ in range(25):
        chosen = rng.sample(sorted(tests), rng.randrange(1, 4))
        expected = ids(row for row in ROWS if all(tests[name][1](row) for name in chosen))
        assert ids(held.papers(Filters(**{name: tests[name][0] for name in chosen}))) == expected, chosen


def test_a_source_is_a_file_or_folder_and_its_name_must_be_clear(held, path):
    assert ids(held.papers(Filters(source=path.parent / "a"))) == ids(ROWS[:50])
    assert ids(held.papers(Filters(source="a/second.jsonl"))) == ids(ROWS[30:50])
    with pytest.raises(NotFoundError, match="Several sources"):
        held.papers(Filters(source="second.jsonl"))
    with pytest.raises(NotFoundError, match="No paper of the library came from"):
        held.papers(Filters(source="rst.jsonl"))


def test_saved_queries_count_within_the_selection(held):
    works = Counter(each for row in IN_THEME for each in row["references"] if each.endswith("Gaps, 1990."))
    missing = {row["reference"]: row["citations"] for row in held.run("missing", k=99, filters=THEME)}
    assert missing == works
    people = Counter(name for row in IN_THEME for name in row["authors"])
    assert {row["name"]: row["papers"] for row in held.run("authors", k=99, filters=THEME)} == people
    cited = Counter(each["id"] for page in held.paper_pages(sorted(ids(IN_THEME))) for each in page["cites"])
    assert {row["id"]: row["citations"] for row in held.run("builds_on", k=99, filters=THEME)} == cited
    most_cited = [row for row in held.run("most_cited", k=99) if row["id"] in ids(IN_THEME)]
    assert held.run("most_cited", k=99, filters=THEME) == most_cited != []


@pytest.mark.parametrize("name", [query.name for query in saved_queries() if query.takes_filters])
def test_a_selection_of_everything_changes_no_saved_query(held, name):
    assert held.run(name, filters=Filters(year="1900..")) == held.run(name)


def test_a_query_that_would_ignore_the_filters_refuses_them(held):
    with pytest.raises(UsageError, match=r"takes no filters.*missing"):
        held.run("similar", filters=THEME)


def test_trends_and_experts_see_only_the_selection(held):
    with held.within(THEME) as part:
        assert ids(part.papers()) == ids(IN_THEME)
        assert held.trends(filters=THEME) == [
            row | {"name": own["name"]} for row, own in zip(part.trends(), held.trends(filters=THEME), strict=True)
        ]
    assert held.trends(filters=THEME) != held.trends()
    experts = held.experts("p0", filters=THEME)
    assert experts
    assert {row["closest"] for row in experts} <= {row["title"] for row in IN_THEME}


def test_a_site_of_a_selection_holds_nothing_of_the_other_papers(kg, path, tmp_path):
    kg("site", tmp_path / "site", "--tag", "theme1", library=path)
    pages = [page.read_text("utf-8") for page in (tmp_path / "site").rglob("*.*")]
    own = json.dumps(IN_THEME).lower()
    foreign = {word for row in ROWS for word in row["title"].lower().split() if word not in own}
    text = " ".join(pages).lower()
    assert len(list((tmp_path / "site" / "papers").iterdir())) == len(IN_THEME)
    assert foreign
    assert [word for word in foreign if word in text] == []
    assert "No paper passes" in kg("site", tmp_path / "none", "--tag", "none", library=path, code=1).stderr


def test_ids_come_from_standard_input_and_filters_choose_what_to_tag(kg, library):
    def tagged(tag):
        with Library(library) as held:
            return ids(held.papers(Filters(tags=[tag])))

    kg("tag", "piped", "-", library=library, input="\ufeffreef-symbionts\r\n\r\nsleep-spindles\r\n")
    assert tagged("piped") == {"reef-symbionts", "sleep-spindles"}
    kg("tag", "both", "reef-symbionts", "reef-heat-stress", "--tag", "piped", library=library)
    assert tagged("both") == {"reef-symbionts"}
    kg("tag", "rest", "--not-tag", "piped", library=library)
    assert len(tagged("rest")) == 33
    assert "or give a filter" in kg("tag", "all", library=library, code=2).stderr
    assert "No paper has the id" in kg("remove", "-", library=library, input="accumulated heat\n", code=1).stderr
    assert "names no paper" in kg("tag", "x", "-", "--year", "2000..", library=library, input="", code=1).stderr
    assert "Gist" in kg("show", "-", library=library, input="reef-symbionts\n").stdout
    assert "reef-symbionts" in kg("run", "cards", "papers=-", library=library, input="reef-symbionts\n").stdout


@pytest.mark.parametrize("name", ["cards", "records"])
def test_a_long_list_of_ids_gives_the_rows_of_a_short_one(held, name):
    def ask(papers):
        return held._answer(lambda snapshot: snapshot.ask(name, papers=papers))

    assert ask(["p3", "p1", "absent"] * 100) == ask(["p1", "p3"]) != []


def test_an_export_never_replaces_a_source(kg, path):
    source = path.parent / "a" / "first.jsonl"
    before = source.read_bytes()
    assert "is a source" in kg("papers", "--format", "json", "-o", source, library=path, code=1).stderr
    assert source.read_bytes() == before
