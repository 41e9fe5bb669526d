"""The files of the saved queries, their headers, and their place in the manual."""

import re
from pathlib import Path

import pytest

from kg.loader.errors import NotFoundError, UsageError
from kg.loader.graph import schema
from kg.loader.graph.cypher_tokens import parameter_name, tokens
from kg.loader.graph.read_only import check_read_only
from kg.queries.catalog import names, saved_queries, saved_query

MANUAL = Path(__file__).parents[2] / "docs" / "cypher.md"
KINDS = {"number", "text", "words", "tags", "paper", "papers", "author", "authors", "topic", "word"}


@pytest.mark.parametrize("name", names())
def test_the_header_declares_the_parameters_of_the_text(name):
    query = saved_query(name)
    used = {parameter_name(token) for token in tokens(query.text) if token.kind == "parameter"}
    assert used == set(query.parameters)
    assert {each.kind for each in query.parameters.values()} <= KINDS
    assert query.title
    assert query.help.endswith(".")
    check_read_only(query.text)


def test_no_query_joins_its_rows_by_union():
    """The embedded engine hands out the parts of a UNION in another order from run to run."""
    assert [query.name for query in saved_queries() if "UNION" in query.body.upper()] == []


def test_titles_differ_since_browser_lists_favourites_by_title():
    assert len({query.title for query in saved_queries()}) == len(names())


def test_arguments_are_converted_from_text():
    values = saved_query("papers").values({"k": "5", "tags": "To Do, Straße", "venue": "Études"})
    assert (values["k"], values["tags"], values["venue"]) == (5, ["to do", "strasse"], "etudes")
    assert (values["first_year"], values["without_tags"]) == (0, [])


@pytest.mark.parametrize("arguments", [{"k": "-1"}, {"k": "ten"}, {"k": "1 UNION"}, {"limit": "1"}])
def test_wrong_arguments_are_refused(arguments):
    with pytest.raises(UsageError, match=r"whole number|Its parameters: k\."):
        saved_query("central").values(arguments)


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(NotFoundError, match="Did you mean central"):
        saved_query("centrl")


def test_the_manual_lists_every_query_with_its_parameters():
    section = MANUAL.read_text(encoding="utf-8").partition("## Saved queries")[2].partition("\n#")[0]
    listed = re.findall(r"(?m)^\| `(\w+)` \|([^|]*)\|", section)
    assert {name: re.findall(r"`(\w+)", cell) for name, cell in listed} == {
        query.name: list(query.parameters) for query in saved_queries()
    }


def test_the_manual_explains_the_whole_schema():
    manual = MANUAL.read_text(encoding="utf-8")
    for nodes in schema.NODES:
        section = manual.partition(f"### `{nodes.label}`")[2].partition("\n#")[0]
        assert [name for name in nodes.columns if f"`{name}`" not in section] == [], nodes.label
    for edges in schema.EDGES:
        pattern = f"| `(:{edges.source.label})-[:{edges.type}]->(:{edges.target.label})`"
        line = manual.partition(pattern)[2].partition("\n")[0]
        assert line, pattern
        assert [name for name in edges.properties if f"`{name}`" not in line] == [], pattern
