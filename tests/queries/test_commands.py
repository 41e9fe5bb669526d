"""The command line: formats, exit codes, and text that stays text."""

import csv
import io
import json
import subprocess
import sys

import pytest

from kg.loader.pipeline import load
from kg.queries import Library
from tests.corpus import write_records

QUESTIONS = [
    ["similar", "reef-heat-stress"],
    ["search", "coral"],
    ["papers", "--year", "2020.."],
    ["show", "reef-heat-stress"],
    ["path", "reef-heat-stress", "sleep-spindles"],
    ["experts", "--text", "coral bleaching"],
    ["topics"],
    ["topic", "1"],
    ["trends"],
    ["author", "Fanolua"],
    ["status"],
    ["queries"],
    ["run", "central", "k=3"],
    ["cypher", "MATCH (p:Paper) WHERE p.year = $year RETURN p.id AS id", "year=2019"],
]
TITLES = [
    '=HYPERLINK("http://example.org") reef',
    "[bold red]Reef[/] {braces} $x_1$ & 'co' \\n",
    "Reef \x1b[2J\x1b]0;title\x07 escapes \x9b31m",
    "') DETACH DELETE p // reef",
]


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question[0])
def test_every_answer_comes_in_every_format(kg, example_library, question):
    table, as_json, as_csv = (
        kg(*question, "--format", format, library=example_library) for format in ("table", "json", "csv")
    )
    answer = json.loads(as_json.stdout)
    rows = [answer] if question[0] in ("show", "status") else answer
    parsed = list(csv.DictReader(io.StringIO(as_csv.stdout)))
    assert rows and [list(row)[: len(rows[0])] for row in parsed] == [list(row) for row in rows]
    assert table.stdout.strip() and not table.stderr + as_json.stderr + as_csv.stderr


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["show", "no such paper at all"], 1, "No paper matches"),
        (["similar"], 2, "Name a paper"),
        (["similar", "reef-heat-stress", "--model", "best"], 2, "no model 'best'"),
        (["similar", "reef-heat-stress", "--model", "embedding"], 1, "--embeddings"),
        (["run", "centrl"], 1, "Did you mean central"),
        (["run", "central", "count=3"], 2, "no parameter 'count'"),
        (["run", "central", "k=many"], 2, "whole number"),
        (["run", "topics", "--format", "bibtex"], 2, "rows of papers"),
        (["cypher", "MATCH (p:Paper) DETACH DELETE p"], 1, "DE"),
    ],
)
def test_a_failure_is_a_message_and_an_exit_code(kg, example_library, arguments, code, message):
    done = kg(*arguments, library=example_library, code=code)
    assert message in done.stderr
    assert not done.stdout


def test_a_question_without_a_library_says_how_to_make_one(kg, tmp_path):
    assert "kg load" in kg("topics", library=tmp_path / "none", code=1).stderr
    assert not (tmp_path / "none").exists()


def test_bibtex_loads_back(kg, example_library, tmp_path):
    (tmp_path / "out.bib").write_text(kg("papers", "--format", "bibtex", library=example_library).stdout, "utf-8")
    fields = ("id", "title", "authors", "year", "venue", "tags")
    original, again = (
        Library(each).papers() for each in (example_library, load(tmp_path / "out.bib", tmp_path / "lib").library)
    )
    assert [[row[name] for name in fields] for row in again] == [[row[name] for name in fields] for row in original]


def test_titles_and_arguments_stay_text(kg, tmp_path):
    rows = [{"id": f"p{at}", "title": title} for at, title in enumerate(TITLES)]
    library = load(write_records(tmp_path / "in.jsonl", rows), tmp_path / "lib").library
    table = kg("papers", library=library).stdout
    assert all(TITLES[at] in table for at in (0, 1, 3))
    assert not {"\x1b", "\x07", "\x9b"} & set(table + kg("show", "\x1b[2Jnone", library=library, code=1).stderr)
    cells = [
        row["title"] for row in csv.DictReader(io.StringIO(kg("papers", "--format", "csv", library=library).stdout))
    ]
    assert cells[0] == f"'{TITLES[0]}"
    assert json.loads(kg("show", TITLES[3], "--format", "json", library=library).stdout)["id"] == "p3"
    kg("tag", TITLES[1], "p0", library=library)
    assert [
        row["id"] for row in json.loads(kg("papers", "--tag", TITLES[1], "--format", "json", library=library).stdout)
    ] == ["p0"]


def test_stored_answers_do_not_import_the_numeric_stack(example_library):
    script = (
        "import sys; from kg.cli.app import app\n"
        "for words in ['similar', 'reef-heat-stress'], ['show', 'accumulated heat'], ['topics']:\n"
        "    app([*words, '--library', sys.argv[1]], standalone_mode=False)\n"
        "sys.exit(' '.join({'scipy', 'polars', 'sklearn', 'neo4j', 'rich'} & set(sys.modules)) or 0)"
    )
    done = subprocess.run([sys.executable, "-c", script, example_library], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
