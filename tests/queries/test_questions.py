"""The Python interface, on the examples."""

import json
from itertools import pairwise

import pytest

from kg.loader.errors import KgError, NotFoundError, UsageError
from kg.loader.pipeline import load
from kg.queries import Filters, Library
from tests.conftest import EXAMPLES
from tests.corpus import write_records
from tests.pdf_builder import write_paper

RECORDS = {row["id"]: row for row in map(json.loads, (EXAMPLES / "papers.jsonl").read_text("utf-8").splitlines())}
REEF = "reef-heat-stress"
DRAFT = "Marine heatwaves bleach corals, and heat-tolerant symbiotic algae may help reefs to recover."


def ids(rows):
    return [row["id"] for row in rows]


@pytest.mark.parametrize("name", [REEF, "Accumulated HEAT stress", "accumulated lagoon", RECORDS[REEF]["title"] + "."])
def test_a_paper_is_named_by_id_or_part_of_its_title(examples, name):
    assert examples.show(name)["id"] == REEF


@pytest.mark.parametrize(
    ("name", "start"), [("coral", "Several papers"), ("acumulated haet stress", "No paper.*Did you mean")]
)
def test_an_ambiguous_or_misspelt_name_lists_candidates(examples, name, start):
    with pytest.raises(NotFoundError, match=f"(?s){start}.*{REEF}"):
        examples.show(name)


@pytest.mark.parametrize("name", ["", "!!!", "zzzzqqqq"])
def test_a_name_that_fits_nothing_is_not_found(examples, name):
    with pytest.raises(NotFoundError, match="No paper matches"):
        examples.similar(name)


@pytest.mark.parametrize("model", ["combined", "tfidf", "lsi", "lda"])
def test_neighbours_are_on_the_subject_best_first_and_never_the_paper_itself(examples, model):
    hits = examples.similar(REEF, model=model, k=20)
    assert REEF not in ids(hits)
    assert all(paper.startswith("reef") for paper in ids(hits[:2]))
    assert all(first["weight"] >= second["weight"] > 0 for first, second in pairwise(hits))


def test_reasons_name_what_two_papers_really_share(examples):
    hit = next(hit for hit in examples.similar("reef-symbionts") if hit["id"] == REEF)
    assert hit["shared_authors"] == ["Teuila Fanolua"]
    assert hit["cited"] and not hit["citing"]
    assert hit["phrases"]
    for paper in (REEF, "reef-symbionts"):
        assert set(hit["phrases"]) <= {word["word"] for word in examples.show(paper)["words"]}
    assert examples.why("reef-symbionts", REEF)["why"] == hit["why"]


def test_several_papers_give_more_like_them_all(examples):
    found = ids(examples.similar([REEF, "sleep-spindles"], k=10))
    assert {"reef", "sleep"} <= {paper.split("-")[0] for paper in found}
    assert not {REEF, "sleep-spindles"} & set(found)


@pytest.mark.parametrize(
    ("filters", "passes"),
    [
        (Filters(year="2018..2020"), lambda row: 2018 <= row["year"] <= 2020),
        (Filters(year="2022.."), lambda row: row["year"] >= 2022),
        (Filters(year=2019), lambda row: row["year"] == 2019),
        (Filters(venue="LAGOON"), lambda row: "Lagoon" in row["venue"]),
        (Filters(author="Fanolua, Teuila"), lambda row: "Teuila Fanolua" in row["authors"]),
        (Filters(tags=["Heat Stress"]), lambda row: "heat stress" in row["tags"]),
        (Filters(without_tags=["heat stress"]), lambda row: "heat stress" not in row["tags"]),
        (Filters(added="2001.."), lambda row: True),
        (Filters(added="..2001"), lambda row: False),
    ],
)
def test_filters_search_the_whole_library(examples, filters, passes):
    wanted = {paper for paper, row in RECORDS.items() if passes(row)}
    assert set(ids(examples.papers(filters))) == wanted
    ranking = [paper for paper in ids(examples.similar(REEF, k=100)) if paper in wanted]
    assert ids(examples.similar(REEF, k=5, filters=filters)) == ranking[:5]


@pytest.mark.parametrize("filters", [Filters(year="recent"), Filters(year="2010..2005"), Filters(added="03/01/2024")])
def test_an_unreadable_filter_says_how_to_write_it(examples, filters):
    with pytest.raises(UsageError, match="Write it like"):
        examples.papers(filters)


def test_a_draft_is_ranked_with_its_citations_marked_and_changes_nothing(examples, tmp_path):
    before = examples.folder.current()
    cited = RECORDS[REEF]
    references = [
        f"[1] M. Oskarby and T. Fanolua. {cited['title']}. {cited['venue']}, 2015.",
        "[2] A. Other. Something else entirely. Elsewhere, 1999.",
    ]
    write_paper(
        tmp_path / "draft.pdf",
        title="Reefs after Heatwaves",
        abstract=DRAFT,
        paragraphs=[DRAFT] * 3,
        references=references,
    )
    hits = examples.similar(tmp_path / "draft.pdf", k=5)
    assert all(paper.startswith("reef") for paper in ids(hits[:3]))
    assert ids(hit for hit in hits if hit["cited"]) == [REEF]
    pasted = examples.similar(text="\n".join([DRAFT, "References", *references]))
    assert ids(hit for hit in pasted if hit["cited"]) == [REEF]
    assert examples.folder.current() == before


def test_a_draft_that_cannot_be_read_names_the_cause(examples, tmp_path):
    (tmp_path / "draft.pdf").write_text("<html>Not found</html>")
    with pytest.raises(KgError, match=r"Cannot read .*draft\.pdf"):
        examples.similar(tmp_path / "draft.pdf")
    with pytest.raises(KgError, match="no file"):
        examples.similar("missing.pdf")


def test_search_finds_the_sentence_in_the_body(examples):
    best = examples.search("temperature logger moored")[0]
    assert best["id"] == REEF
    assert best["sentence"].startswith("We moored temperature loggers")
    assert REEF not in ids(examples.search("temperature loggers", filters=Filters(year="2016..")))
    with pytest.raises(UsageError, match="no word"):
        examples.search("of the")


def test_a_page_has_whole_sentences_with_their_places(examples):
    page, text = examples.show(REEF), f"{RECORDS[REEF]['abstract']} {RECORDS[REEF]['text']}"
    scores = [sentence["score"] for sentence in page["key_sentences"]]
    places = [text.index(each["text"]) for each in sorted(page["key_sentences"], key=lambda each: each["position"])]
    assert len(scores) > 5 and scores == sorted(scores, reverse=True) and places == sorted(places)
    assert page["gist"].startswith("We show that")
    assert "reef-symbionts" in ids(page["cited_by"])


def test_topics_account_for_every_paper(examples):
    topics = examples.topics()
    assert sum(topic["papers"] for topic in topics) == len(RECORDS)
    assert len({topic["name"] for topic in topics}) == len(topics)
    page = examples.topic("coral")
    assert page["top_papers"][0]["id"].startswith("reef")
    assert examples.topic(str(page["number"])) == page
    assert REEF in ids(examples.papers(Filters(topic=page["id"])))


def test_a_subject_that_appears_late_is_rising(tmp_path):
    words = {"old": "steam boiler piston valve", "new": "battery lithium cathode charge"}
    rows = [
        {"id": f"{kind}{year}{n}", "title": f"{words[kind]} {year}{n}", "year": year}
        for year in range(2000, 2006)
        for n, kind in enumerate(["new"] * (year - 2000) + ["old"] * (2005 - year))
    ]
    rising, falling = Library(
        load(write_records(tmp_path / "in.jsonl", rows), tmp_path / "lib", topics=2).library
    ).trends()
    assert set(rising["name"].replace(",", "").split()) <= set(words["new"].split())
    assert (rising["change"], falling["change"]) == pytest.approx((0.2, -0.2), abs=0.01)
    assert [each["share"] for each in rising["by_year"]] == pytest.approx([0, 0.2, 0.4, 0.6, 0.8, 1], abs=0.01)


def circle(names):
    return {name for row in RECORDS.values() if set(names) & set(row["authors"]) for name in row["authors"]}


def test_an_authors_page(examples):
    page = examples.author("fanolua")
    assert set(ids(page["papers"])) == {paper for paper, row in RECORDS.items() if "Teuila Fanolua" in row["authors"]}
    assert {person["name"] for person in page["coauthors"]} == circle(["Teuila Fanolua"]) - {"Teuila Fanolua"}
    assert page["kindred"] and not {person["name"] for person in page["kindred"]} & circle(["Teuila Fanolua"])


def test_experts_leave_out_authors_and_their_coauthors(examples, tmp_path):
    assert not {row["author"] for row in examples.experts(REEF, k=50)} & circle(RECORDS[REEF]["authors"])
    submissions = [
        {"id": "open", "abstract": DRAFT, "title": "Reefs"},
        {"id": "own", "abstract": DRAFT, "title": "Reefs", "authors": ["T. Fanolua"]},
    ]
    rows = examples.experts(write_records(tmp_path / "submissions.jsonl", submissions), k=3)
    assert [row["paper"] for row in rows] == ["open"] * 3 + ["own"] * 3
    assert rows[0]["author"] in circle(["Teuila Fanolua"])
    assert not {row["author"] for row in rows[3:]} & circle(["Teuila Fanolua"])


def test_a_path_is_a_chain_of_real_links_with_reasons(examples):
    steps = examples.path(REEF, "sleep-spindles")
    assert (steps[0]["id"], steps[-1]["id"]) == (REEF, "sleep-spindles")
    for one, other in pairwise(steps):
        weights = {hit["id"]: hit["weight"] for hit in examples.similar(one["id"], k=100)}
        assert other["weight"] == pytest.approx(weights[other["id"]], abs=2e-4)
        assert other["why"]
    assert ids(examples.path(REEF, REEF)) == [REEF]
