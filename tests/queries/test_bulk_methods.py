"""The methods that pictures and pages are made from, and the saved queries that share a command's name."""

import pickle

import pytest

from kg.loader.errors import NotFoundError, UsageError
from kg.loader.pipeline import load
from kg.queries import Filters, Id, Library
from kg.queries.catalog import names
from kg.queries.reasons import traits_of
from tests.corpus import records, write_records
from tests.queries.saved_cases import awkward_records

REEF = "reef-heat-stress"


def test_many_at_once_give_what_each_gives_alone(examples):
    papers = [row["id"] for row in examples.papers()]
    people = [row["id"] for row in examples.run("authors", k=100)]
    pairs = list(zip(papers, reversed(papers), strict=True))
    assert examples.paper_pages([*papers, "unknown"]) == [examples.show(paper) for paper in papers]
    assert examples.author_pages(people, k=3) == [examples.author(Id(person), k=3) for person in people]
    assert examples.why_each(pairs) == [examples.why(*pair) for pair in pairs]
    assert examples.paper_pages([]) == examples.author_pages([]) == examples.why_each([]) == []
    assert examples.paper_pages(REEF) == [examples.show(REEF)]
    with pytest.raises(NotFoundError, match="has the id 'unknown'"):
        examples.why_each([(REEF, "unknown")])


def test_the_overview_agrees_with_the_graph(examples):
    overview = examples.overview()
    assert overview.papers["id"].to_list() == overview.ids
    for row, page in enumerate(examples.paper_pages(overview.ids)):
        nearest = [overview.ids[at] for at in overview.nearest.papers[row][overview.nearest.weights[row] > 0]]
        assert nearest == [each["id"] for each in page["similar"]["combined"]]
        assert {overview.ids[at] for at in overview.cites[[row]].indices} == {each["id"] for each in page["cites"]}
        assert overview.lsi[row] == pytest.approx(page["lsi"], abs=1e-4)
        assert [overview.author(each)["name"] for each in overview.papers["author_ids"][row]] == page["authors"]


def test_a_pinned_library_stays_on_one_load_and_the_work_is_repeated_if_that_is_deleted(library, tmp_path):
    counts, versions = [], []

    def work(pinned):
        versions.append(pinned.version())
        if len(versions) == 1:
            assert pickle.loads(pickle.dumps(pinned)).papers() == pinned.papers()
            load(write_records(tmp_path / "new.jsonl", records(1)), library)
        counts.append(len(pinned.run("titles")))
        return pinned.overview().papers.height

    with Library(library) as held:
        assert (held.pinned(work), counts) == (36, [35, 36])
        assert versions[0] != versions[1] == held.version()


def test_a_pinned_library_changes_and_closes_nothing(examples):
    with pytest.raises(UsageError, match="only answers questions"):
        examples.pinned(lambda pinned: pinned.tag(REEF, "keep"))
    examples.pinned(Library.close)
    assert "keep" not in examples.show(REEF)["tags"]


def test_an_id_is_never_part_of_a_name_or_a_file(examples, tmp_path):
    (tmp_path / "notes.txt").write_text("Coral reefs bleach under heat stress.")
    assert examples.show(Id(REEF)) == examples.show("accumulated heat")
    for ask, name in [
        (examples.show, "accumulated heat"),
        (examples.similar, str(tmp_path / "notes.txt")),
        (examples.author, "fanolua"),
        (examples.topic, "coral"),
        (examples.topic, "1"),
        (lambda name: examples.run("similar", paper=name), "accumulated heat"),
        (lambda name: examples.run("cards", paper=name), "accumulated heat"),
        (lambda name: examples.run("cards", papers=name), "accumulated heat"),
        (lambda name: examples.papers(Filters(author=name)), "fanolua"),
    ]:
        assert ask(name)
        with pytest.raises(NotFoundError, match="has the id"):
            ask(Id(name))


def test_one_name_may_stand_for_a_list_and_hold_commas(examples):
    assert examples.run("words", paper="stress, accumulated", k=5) == examples.run("words", papers=[REEF], k=5)
    assert examples.run("coauthors", author="Fanolua, Teuila") == examples.run("coauthors", authors="fanolua")
    assert {row["paper"] for row in examples.run("neighbours", papers=f"{REEF}, sleep-spindles")} == {
        REEF,
        "sleep-spindles",
    }


def test_a_saved_query_with_a_methods_name_gives_that_methods_answer(examples):
    def part_of(answer, rows):
        """Whether the two agree on the fields that they share, which are most."""
        answers = answer if isinstance(answer, list) else [answer]
        shared = rows[0].keys() & answers[0].keys()
        assert 2 * len(shared) > len(rows[0])
        return [[row[key] for key in shared] for row in rows] == [[row[key] for key in shared] for row in answers]

    author, why = examples.author("fanolua"), examples.why(REEF, "reef-symbionts")
    shared = examples.run("why", paper=REEF, other="reef-symbionts")
    agree = {
        "author": part_of(author | {"papers": len(author["papers"])}, examples.run("author", author="fanolua")),
        "records": part_of(examples.records([REEF]), examples.run("records", paper=REEF)),
        "show": part_of(examples.show(REEF), examples.run("show", paper=REEF)),
        "similar": part_of(examples.similar(REEF), examples.run("similar", paper=REEF)),
        "topic": part_of(examples.topic("2"), examples.run("topic", topic="2")),
        "why": {*why["phrases"], *why["shared_authors"], *why["shared_references"]} <= {r["shared"] for r in shared},
    }
    for name in ("papers", "status", "topics", "trends"):
        agree[name] = part_of(getattr(examples, name)(), examples.run(name))
    assert agree == dict.fromkeys(set(names()) & set(dir(Library)), True)


def test_the_arrays_give_the_traits_that_the_graph_gives(tmp_path):
    path = load(awkward_records(), tmp_path / "library").library
    with Library(path) as by_graph, Library(path) as by_arrays:
        ids = by_arrays.overview().ids
        one, other = (each._answer(lambda snapshot: traits_of(snapshot, ids)) for each in (by_graph, by_arrays))
    assert one == other
    assert [list(one[paper].links) for paper in ids] == [list(other[paper].links) for paper in ids]
