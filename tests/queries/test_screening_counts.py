"""The numbers of a PRISMA diagram."""

import csv

import pytest

from kg.loader.pipeline import load
from kg.queries import Library
from tests.corpus import records, write_records

ROWS = records(9)


@pytest.fixture(scope="module")
def review(tmp_path_factory):
    """Two searches share p3 and p4, and the first lists p0 twice. It is then exported again without p2 and p4."""
    folder = tmp_path_factory.mktemp("review")
    first = [*ROWS[:5], ROWS[0] | {"id": "again"}]
    write_records(folder / "first.jsonl", first)
    write_records(folder / "second.jsonl", ROWS[3:8])
    (folder / "notes").mkdir()
    (folder / "notes" / "on.md").write_text(f"# {ROWS[5]['title']}\n\nI should read this again.")
    (folder / "notes" / "own.md").write_text("# Plans for the summer\n\nWrite up the review.")
    load(folder, folder / ".kg")
    write_records(folder / "first.jsonl", [row for row in first if row["id"] not in ("p2", "p4")])
    load([], folder / ".kg")
    library = Library(folder / ".kg")
    library.tag(["p1", "p3"], add="include")
    library.tag("p4", add="exclude")
    library.remove("p3")
    return library


def test_the_numbers_add_up(review):
    status = review.status()
    steps = ("records", "duplicates", "removed", "papers", "screened", "included", "excluded", "undecided")
    assert [status[name] for name in steps] == [11, 2, 1, 8, 2, 1, 1, 6]
    assert sorted(list(each.values())[1:] for each in status["by_source"]) == [
        [1, 1, 1, 0, 1],
        [5, 4, 3, 1, 0],
        [5, 5, 4, 0, 0],
    ]
    assert [each["shared"] for each in status["overlap"]] == [1]


def test_the_command_sums_up_merges_and_gives_rows(review, kg):
    summed, listed = (kg("status", *options, library=review.folder.path).stdout for options in ((), ["--merges"]))
    assert "identical record" in summed
    assert "+ again" not in summed
    assert "+ again" in listed
    rows = csv.DictReader(kg("status", "--prisma", "--format", "csv", library=review.folder.path).stdout.splitlines())
    assert sorted(int(row["count"]) for row in rows if row["what"] == "records") == [1, 5, 5, 11]
