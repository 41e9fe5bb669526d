"""Which spellings become one Keyword node."""

import polars as pl
import pytest

from kg.loader.graph.keywords import keywords, venues
from kg.loader.records import Paper


def tables(*papers):
    ids = pl.Series([f"p{at}" for at in range(len(papers))], dtype=pl.String)
    return keywords(ids, pl.Series(papers, dtype=pl.List(pl.String)))


@pytest.mark.parametrize(
    "spellings",
    [
        ["neural networks", "Neural Network", "NEURAL-NETWORKS", "neural networks"],
        ["semi-supervised", "semi supervised", "Semisupervised", "semi-supervised"],
        ["Migraine", "*Migraine", "Migraine*", "Migraine/*drug therapy/prevention & control", "Migraine / genetics*"],
        ["case studies", "case study", "case studies"],
        ["tumour", "Tumors", "tumour"],
        ["Women's Health", "womens health"],
        ["dogs", "DOGS", "DOGS", "DOGS"],
        ["ADHD", *["ADHD"] * 5, "Adhd"],
        ["Обучение", "обучение", "Обучение"],
    ],
)
def test_variants_are_one_node_under_the_best_spelling(spellings):
    nodes, edges = tables(*([each] for each in spellings))
    assert nodes["name"].to_list() == spellings[:1]
    assert edges.height == len(spellings)


def test_different_keywords_stay_apart():
    names = ["C", "C++", "C#", "AIDS", "aid", "HIV", "HIV/AIDS", "A*", "IL-1", "IL-6", "कमल", "कोमल", "深度学习"]
    assert sorted(tables(names)[0]["name"]) == sorted(names)


def test_a_paper_has_each_keyword_once_and_no_decision_or_tag_of_a_note():
    tags = ["Rats", "Include", "rat", "exclude", "reason: too small", "dull", "—", "x" * 201, "Mice"]
    _, edges = tables(Paper(id="p0", aliases=[], added="", tags=tags, note_tags=["dull"]).keywords, [])
    assert edges.rows() == [("p0", "rat", 1), ("p0", "mice", 2)]


def test_venues_that_differ_by_a_plural_stay_apart():
    nodes, edges = venues(pl.Series(["a", "b", "c", "d"]), pl.Series(["Cell", "Cells", "", "Cell"]))
    assert nodes["name"].to_list() == ["Cell", "Cells"]
    assert edges["source"].to_list() == ["a", "b", "d"]
