import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.queries import Filters, Library
from kg.views.web import alphabet
from kg.views.web.marking import marked, pattern_of
from kg.views.web.year_axis import ticks, year_axis


@pytest.mark.parametrize(
    ("papers", "first", "last"),
    [
        ({2015: 1, 2024: 9}, 2015, 2024),
        ({1066: 1, 1067: 1, 2000: 5, 2013: 5, 9999: 1}, 2000, 2013),
        ({1900: 1, 2020: 4}, 2020, 2020),
        ({1066: 1, 2020: 1}, 2020, 2020),
        ({1950: 4, 2020: 5}, 1950, 2020),
        ({1650: 1, 1700: 9, 1850: 9, 1950: 9}, 1650, 1950),
    ],
)
def test_only_stray_years_are_off_the_axis(papers, first, last):
    assert year_axis(papers) == range(first, last + 1)


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 10**6))
def test_a_scale_has_a_few_whole_ticks_and_reaches_the_highest_bar(highest):
    scale = ticks(highest, 1)
    assert 2 <= len(scale) <= 5 and scale[-1] >= highest and all(tick == round(tick) for tick in scale)


def test_whole_words_are_marked_and_all_text_stays_text():
    marks = pattern_of(["amp", "IL", "学習", "slow wave"])
    assert marked("<Amp> & lamp, IL6 深層学習 slow wave", marks) == (
        "&lt;<mark>Amp</mark>&gt; &amp; lamp, <mark>IL</mark>6 深層<mark>学習</mark> <mark>slow wave</mark>"
    )


def test_initials_of_every_script_and_only_the_commonest_characters():
    names = ["Éluard", "ebert", "", "3M", "Жуков", "김", "강", "王", "王", *map(chr, range(0x4E00, 0x4F00))]
    rows = alphabet.alphabetical(pl.DataFrame({"name": names}), "name")
    initials = [row["initial"] for row in alphabet.initials(rows)]
    assert rows["name"].to_list()[:5] == ["", "3M", "ebert", "Éluard", "Жуков"]
    assert initials[:4] == ["#", "E", "Ж", "ᄀ"] and initials[-1] == "王" and len(initials) == 64


def test_the_open_tables_answer_as_the_graph_does(themed_library):
    with Library(themed_library) as graph, Library(themed_library) as tables:
        tables.overview()
        fields = {
            "year": ["2005..", "..2010", "2007"],
            "venue": ["LETTERS", "nowhere"],
            "author": [graph.run("authors", k=1)[0]["id"]],
            "topic": [1, "lda-2"],
            "tags": [["Theme1"], ["theme1", "theme2"]],
            "without_tags": [["theme0"]],
            "added": ["2000..", "..2000"],
        }

        @settings(derandomize=True, deadline=None, max_examples=15)
        @given(st.lists(st.sampled_from([(name, each) for name in fields for each in fields[name]]), max_size=3))
        def check(chosen):
            filters = Filters(**dict(chosen))
            assert tables.ids(filters) == graph.ids(filters)
            assert tables.papers_page(filters, k=9, offset=2)["papers"] == graph.papers(filters)[2:11]
            assert tables.trends("2002..", filters=filters) == graph.trends("2002..", filters=filters)

        check()
        for filters in (Filters(**{name: each}) for name in fields for each in fields[name]):
            assert tables.ids(filters) == graph.ids(filters), filters
