"""Phrases, operators and fields."""

import json
import os
import random
import re
import shutil

import pytest

from kg.loader.errors import UsageError
from kg.loader.pipeline import load
from kg.queries import Filters, Library
from tests.corpus import write_records

DOI = "10.1016/s0140-6736(20)30183-5"
ODD_TITLE = 'Text: why "NOT" OR (NOT) isn\'t a 5" word?'
WORDS = ["alder", "birch", "cedar", "elm", "fir", "hazel", "larch", "maple"]
PAPERS = {
    "ssl": {
        "title": "Semi-supervised learning under the cluster assumption",
        "abstract": "Transductive methods use unlabelled points. We bound the risk.",
        "text": "To be or not to be is no question here. The equiv- alence holds in 3 of the 12 cases (p < 0.05).",
        "authors": ["Müller, Jane K.", "Roe, Richard"],
        "year": 2007,
        "venue": "Journal of Learning",
        "tags": ["margin methods", "graphs"],
    },
    "causal": {
        "title": "Causal discovery",
        "abstract": "The cluster assumption fails for causal data. Transduction does too, who knows why.",
        "text": "Our code in C is at /home/someone/secretproject/run.txt for now.",
        "authors": ["Jane, Mark", "Doe, Richard"],
        "year": 2012,
    },
    "apart": {"title": "An assumption for each cluster", "abstract": "A semisupervised study in C++.", "year": 2015},
    "cytokine": {
        "title": "IL-6 and p53 in tumours",
        "abstract": "The WHO says that CO₂ acts on 5-HT2A receptors. Oestrogen and Ca(2+) do not.",
        "doi": DOI,
        "pmid": "31986264",
    },
    "other": {"title": "IL-8 in 6 mice", "abstract": f"As {DOI} found, IL6 and 5-HT(2A) matter to an SVM (p. 53)."},
    "zh": {"title": "干旱对小麦产量的影响", "abstract": "我们在2019年测量了土壤水分。"},
    "zh-apart": {"title": "小麦的产量", "abstract": "Support vector machines."},
    "odd": {"title": ODD_TITLE},
}
_rng = random.Random(0)
TREES = {f"tree{n}": _rng.choices(WORDS, k=5) for n in range(30)}


def rows():
    trees = [{"id": key, "title": f"Plot {key}", "abstract": " ".join(words)} for key, words in TREES.items()]
    return [{"id": key} | paper for key, paper in PAPERS.items()] + trees


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("queries")
    (folder / "lib").mkdir()
    (folder / "lib" / "library.json").write_text('{"format": 2, "id": "0"}')
    (folder / "lib" / "corrections.toml").write_text('[synonyms]\n"svm" = "support vector machine"\n')
    return Library(load(write_records(folder / "in.jsonl", rows()), folder / "lib").library)


def found(library, query):
    return " ".join(sorted(hit["id"] for hit in library.search(query, k=100)))


@pytest.mark.parametrize(
    ("query", "papers"),
    [
        ('"cluster assumption"', "causal ssl"),
        ("“Cluster Assumption” NOT causal", "ssl"),
        ('NOT causal "cluster assumption"', "ssl"),
        ("cluster AND assumptions AND NOT (causal OR risk)", "apart"),
        ("cluster assumption", "apart causal ssl"),
        ("risk or causal (not both", "causal ssl"),
        ('"to be or not to be"', "ssl"),
        ('"equivalence holds in 3 of the 12 cases (p < 0.05)"', "ssl"),
        ('"alence holds"', "ssl"),
        ('"cluster assumptions"', ""),
        ('"小麦产量"', "zh"),
        ('"在2019年测量"', "zh"),
        ("transduct*", "causal ssl"),
        ('"transduct* method*"', "ssl"),
        ("title:cluster", "apart ssl"),
        ('title:"cluster assumption" OR abstract:(mice OR "says that")', "cytokine ssl"),
        ("cluster Title: causal", "apart causal ssl"),
        ("cluster title: causal", "causal"),
        ('author:"Jane Muller" author:"Mueller, J. K." author:"Müller JK"', "ssl"),
        ('author:"Richard Jane" OR author:"Mark Doe"', ""),
        ("year:<2010", "ssl"),
        ("year:>2012", "apart"),
        ("author:richard year:>2007", "causal"),
        ("year:2007..2012 OR year:[2015 TO 2016]", "apart causal ssl"),
        ('venue:learning keyword:"margin methods"', "ssl"),
        ('keyword:"methods graphs"', ""),
        (DOI.upper(), "cytokine"),
        (f"(doi:{DOI}) OR (https://doi.org/{DOI})", "cytokine"),
        ("doi:10.1016/*", "cytokine"),
        ("31986264", "cytokine"),
        ("IL-6", "cytokine other"),
        ("5-HT2A", "cytokine other"),
        ("C++", "apart"),
        ("Ca2+", "cytokine"),
        ("co2", "cytokine"),
        ("p53", "cytokine"),
        ("WHO", "cytokine"),
        ("0.05", "ssl"),
        ("tumor AND estrogens", "cytokine"),
        ("title:semisupervised OR abstract:semi-supervised", "apart ssl"),
        ("svm", "other zh-apart"),
        ("abstract:(support vector machine)", "other zh-apart"),
        ("secretproject", ""),
    ],
)
def test_a_query_finds_just_these(library, query, papers):
    assert found(library, query) == papers


@pytest.mark.parametrize(
    "query", [ODD_TITLE, f"Someone (2020). Cluster assumption: a study. doi:{DOI}.", "Isn't a word? [Review]"]
)
def test_a_pasted_title_or_citation_finds_its_paper(library, query):
    assert library.search(query)[0]["id"] == ("cytokine" if DOI in query else "odd")


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("(elm OR fir", "`(` at character 1 of the search is never closed"),
        ("elm OR fir)", "`)` at character 11 of the search closes no bracket"),
        ('elm "fir', '`"` at character 5'),
        ("elm AND", "`AND` at character 5 of the search needs a term after"),
        ("OR elm", "needs a term before"),
        ("year:soon", "`soon` at character 6 of the search is no year"),
        ("titel:elm", "`titel:` at character 1 of the search is no field"),
        ('"elm tree"[MeSH Terms] OR fir[tiab]', "`[MeSH Terms]` at character 11 of the search is a PubMed tag"),
        ("TITLE-ABS-KEY ( elm AND fir )", "Scopus"),
        ("TS=(elm OR fir)", "Web of Science"),
        ("elm.ti,ab.", "Ovid"),
        ("elm W/3 fir", "near each other"),
        ("wom?n", "only wildcard"),
        ("elm -fir", "`-fir` at character 5"),
        ("(" * 500 + "elm OR fir", "deeper than"),
    ],
)
def test_a_fault_is_named_with_its_place(library, query, message):
    with pytest.raises(UsageError, match=re.escape(message)):
        library.search(query)


@pytest.mark.parametrize(
    ("query", "sentence", "words"),
    [
        ('"of the 12"', "The equivalence holds in 3 of the 12 cases (p < 0.05).", ["of the 12"]),
        ("transduct* NOT causal", "Transductive methods use unlabelled points.", ["Transductive"]),
        ("co2 receptor", "The WHO says that CO₂ acts on 5-HT2A receptors.", ["CO₂", "receptors"]),
        ("title:discovery", "Causal discovery", ["discovery"]),
        ('"土壤"', "我们在2019年测量了土壤水分。", ["土壤"]),
        (DOI, f"doi: {DOI}", [DOI]),
    ],
)
def test_the_sentence_shows_the_match(library, query, sentence, words):
    (hit,) = library.search(query)
    assert (hit["sentence"], hit["words"]) == (sentence, words)


def test_a_phrase_as_quoted_comes_before_other_hyphens(library):
    assert [hit["id"] for hit in library.search('"semisupervised"')] == ["apart", "ssl"]


def test_random_queries_agree_with_sets(library):
    rng = random.Random(1)

    def query(depth):
        if not depth:
            phrase = " ".join(rng.choices(WORDS, k=rng.choice([1, 1, 2])))
            return f'"{phrase}"', {key for key, words in TREES.items() if phrase in " ".join(words)}
        (one, a), (other, b) = query(rng.randrange(depth)), query(depth - 1)
        operator, papers = rng.choice([("AND", a & b), ("", a & b), ("OR", a | b), ("NOT", a - b)])
        return f"({one} {operator} {other})", papers

    for text, papers in map(query, [1, 2, 3, 4] * 15):
        assert {paper["id"] for paper in library.papers(Filters(match=text))} == papers, text


def test_any_text_gives_papers_or_a_message(library):
    rng = random.Random(2)
    pieces = [
        *"\"“”()*:?+-#/[]\\'.   \u0301\ud800ー강ั½",
        "AND ",
        " NOT ",
        " OR ",
        "elm",
        "title:",
        "year:",
        "doi:",
        "author:",
    ]
    outcomes = set()
    for _ in range(300):
        try:
            outcomes.add(bool(library.search("".join(rng.choices(pieces, k=rng.randint(1, 7))), k=1)))
        except UsageError:
            outcomes.add(None)
    assert outcomes == {True, False, None}


def test_pages_join_up_and_filters_count(library):
    whole = library.search_page("alder OR birch OR cedar")
    pages = [library.search_page("alder OR birch OR cedar", k=7, offset=at)["matches"] for at in range(0, 35, 7)]
    assert [hit for page in pages for hit in page] == whole["matches"]
    assert whole["total"] == len(whole["matches"]) > 20
    assert library.search_page("cluster", filters=Filters(year="2010.."))["total"] == 2


def test_the_command_exports_all_matches_and_says_when_it_shows_fewer(kg, library):
    def run(*words):
        return kg("search", *words, library=library.folder.path)

    assert len(json.loads(run("NOT causal", "--format", "json").stdout)) == len(rows()) - 1
    assert f"best 10 of {len(rows()) - 1}" in run("NOT causal").stderr
    assert "Write OR" in kg("papers", "--match", "elm or fir", library=library.folder.path, code=2).stderr
    assert "Brackets change that" in run("elm OR fir AND oak").stderr
    without_quotes = run("cluster assumption", "NOT", "causal", "--format", "json")
    assert [hit["id"] for hit in json.loads(without_quotes.stdout)] == ["ssl"]


def test_a_later_load_updates_the_index(tmp_path):
    source = write_records(tmp_path / "in.jsonl", rows())
    library = Library(load(source, tmp_path / "lib").library)
    before = {file.name for file in library.folder.current().search.glob("*.pos")}
    changes = {"ssl": {"venue": "Annals of Graphs"}, "apart": {"abstract": "A study in Rust."}}
    write_records(source, [row | changes.get(row["id"], {}) for row in rows()] + [{"id": "new", "title": "Rust fungi"}])
    load(source, tmp_path / "lib")
    assert before < {file.name for file in library.folder.current().search.glob("*.pos")}
    assert found(library, 'rust OR (venue:annals "not to be")') == "apart new ssl"
    assert found(library, "C++ OR venue:journal") == ""


@pytest.mark.parametrize("ending", ["idx", "term"])
def test_an_index_that_was_damaged_unnoticed_is_rebuilt(library, tmp_path, ending):
    copy = Library(shutil.copytree(library.folder.path, tmp_path / "lib"))
    (file,) = copy.folder.current().search.glob(f"*.{ending}")
    status, content = file.stat(), file.read_bytes()
    file.write_bytes(b"\x7f" * (len(content) - 250) + content[-250:])
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert found(copy, '"cluster assumption"') == "causal ssl"
