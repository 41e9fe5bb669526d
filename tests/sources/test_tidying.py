import pytest

from kg.loader.records import Problem, Record
from kg.loader.sources.tidying import tidy


@pytest.mark.parametrize(
    "title",
    [
        "</script><img onerror=alert(1)>",
        "$x_1$ & co",
        "a < b and c > d",
        "R&D&notes",
        "=SUM(A1) [red]",
        "The <i> element",
        "<b>x</b> &amp; <i>y</i>",
        "No title for old men",
    ],
)
def test_title_stays_as_typed(title):
    assert tidy(Record(title=title)).title == title


def test_publishers_markup_leaves_a_title():
    assert tidy(Record(title="CO<sub>2</sub> &amp;\n <i>E. coli</i>")).title == "CO2 & E. coli"


@pytest.mark.parametrize(
    ("abstract", "tidied"),
    [
        ("[No abstract available]", ""),
        ("It works. © 2019 Elsevier", "It works."),
        ("It works. (C) 2010 Some Press Inc. All rights reserved.", "It works."),
        ("It works. Crown Copyright (c) 2010 Published by Some Press.", "It works."),
        ("It works. Published by Some Press.", "It works."),
        ("It works. © The Authors.", "It works."),
        ("© 2019 Some Press Ltd. It works well.", "It works well."),
        ("© 2019 Some Press B.V.It works well.", "It works well."),
        ("© 2019 IEEE.", ""),
        ("<jats:title>Abstract</jats:title><jats:p>We <jats:italic>know</jats:italic>.</jats:p>", "We know."),
        ("<p>One.</p><p>If p &lt; 0.05.</p>", "One. If p < 0.05."),
    ],
)
def test_abstract(abstract, tidied):
    assert tidy(Record(title="T", abstract=abstract)).abstract == tidied


@pytest.mark.parametrize(
    "abstract",
    [
        "We used Tool© to test (a) speed and (c) cost.",
        "We study law. Copyright protects authors.",
        "If a<b and c>d, then x <p and q> y.",
        "Abstract interpretation finds bugs.",
    ],
)
def test_abstract_stays_as_typed(abstract):
    assert tidy(Record(abstract=abstract)).abstract == abstract


def test_small_fields():
    record = tidy(Record(title="T", year=9999, pages="3 – 9", tags=["Reef", " reef", "", "Fish"], volume="NA"))
    assert (record.year, record.pages, record.tags, record.volume) == (None, "3-9", ["Reef", "Fish"], "")


def test_identifiers_come_from_addresses():
    record = tidy(Record(title="T", url="https://doi.org/10.48550/arXiv.2101.01234"))
    assert (record.doi, record.arxiv) == ("10.48550/arxiv.2101.01234", "2101.01234")


def test_a_record_needs_words():
    assert tidy(Record(title="[No title available]", line=7)) == Problem("the record has no title, abstract or text", 7)
