"""The saved queries against plain Python on the graph's tables, since both engines could be wrong alike."""

from collections import Counter, defaultdict
from statistics import linear_regression
from types import SimpleNamespace

import pytest
from pytest import approx

from kg.loader.graph import schema
from kg.loader.pipeline import load
from kg.queries import Library
from kg.queries.catalog import saved_query
from tests.corpus import write_records
from tests.queries.saved_cases import awkward_records, seeded_arguments, table

ALL = 10**6
ABOUT_AUTHORS = ["author_papers", "author_topics", "coauthors", "kindred"]


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    folder = tmp_path_factory.mktemp("values")
    path = load(write_records(folder / "papers.jsonl", awkward_records()), folder / "library").library

    def targets(edges, keep=lambda edge: True):
        found = defaultdict(dict)
        for edge in filter(keep, table(path, edges)):
            found[edge["source"]][edge["target"]] = edge.get("weight", 1.0)
        return found

    with Library(path) as library:
        yield SimpleNamespace(
            path=path,
            ask=lambda name, /, **given: library._answer(lambda snapshot: snapshot.ask(name, **given)),
            papers={paper["id"]: paper for paper in table(path, schema.PAPER)},
            authors=targets(schema.WRITTEN_BY),
            cites=targets(schema.CITES),
            refers=targets(schema.REFERS_TO),
            words=targets(schema.PAPER_WORDS),
            topics=targets(schema.HAS_TOPIC),
            near=targets(schema.SIMILAR_TO, lambda edge: edge["model"] == "combined"),
        )


def cases(graph, name, count=12):
    query = saved_query(name)
    return [query.values(arguments) for arguments in seeded_arguments(graph.path, query, count)]


def column(rows, value, key="id"):
    assert len({row[key] for row in rows}) == len(rows)
    return {row[key]: row[value] for row in rows}


def written(graph, author):
    return [paper for paper in graph.papers if author in graph.authors[paper]]


def circle(graph, authors):
    return {other for author in authors for paper in written(graph, author) for other in graph.authors[paper]}


def test_papers_applies_every_filter(graph):
    def passes(paper, given):
        year, tags, topic = paper["year"], {tag.casefold() for tag in paper["tags"]}, given["topic"]
        return (
            (not given["first_year"] or (year and year >= given["first_year"]))
            and (not given["last_year"] or (year and year <= given["last_year"]))
            and given["venue"] in paper["folded_venue"]
            and given["author"] in ("", *graph.authors[paper["id"]])
            and (topic in ("", paper["topic"]) or graph.topics[paper["id"]].get(topic, 0) >= 0.2)
            and tags.issuperset(given["tags"])
            and tags.isdisjoint(given["without_tags"])
            and given["first_added"] <= paper["added"] <= (given["last_added"] or "~")
        )

    newest_first = sorted(graph.papers.values(), key=lambda paper: (-(paper["year"] or 0), paper["id"]))
    sizes = set()
    for given in cases(graph, "papers", 30):
        k, expected = given.pop("k"), [paper["id"] for paper in newest_first if passes(paper, given)]
        assert [row["id"] for row in graph.ask("papers", k=k, **given)] == expected[:k], given
        assert graph.ask("paper_ids", **given) == [{"ids": sorted(expected)}], given
        sizes.add(len(expected))
    assert len(sizes) > 10


def test_authors_coauthors_and_kindred_authors(graph):
    output = Counter(author for paper in graph.papers for author in graph.authors[paper])
    assert column(graph.ask("authors", k=ALL), "papers") == output
    for author in output:
        own = written(graph, author)
        joint = Counter(other for paper in own for other in graph.authors[paper] if other != author)
        assert column(graph.ask("coauthors", authors=[author], k=ALL), "papers") == joint
        weights, papers = Counter(), defaultdict(set)
        for near, weight in (each for paper in own for each in graph.near[paper].items()):
            for other in graph.authors[near].keys() - {author, *joint}:
                weights[other] += weight
                papers[other].add(near)
        rows = graph.ask("kindred", authors=[author], k=ALL)
        assert column(rows, "weight") == approx(weights)
        assert column(rows, "papers") == {other: len(near) for other, near in papers.items()}


@pytest.mark.parametrize("name", ["words", "paper_topics", "neighbours", "citations", *ABOUT_AUTHORS])
def test_a_list_of_ids_gives_each_the_rows_that_it_gets_alone(graph, name):
    kind = "author" if name in ABOUT_AUTHORS else "paper"
    ids = [row["id"] for row in graph.ask("authors", k=ALL)] if kind == "author" else list(graph.papers)
    limit = {"k": ALL} if "k" in saved_query(name).parameters else {}
    together = graph.ask(name, **{f"{kind}s": ids}, **limit)
    assert len({row[kind] for row in together}) > 10
    for each in ids[::3]:
        assert [row for row in together if row[kind] == each] == graph.ask(name, **{f"{kind}s": [each]}, **limit)


def test_neighbour_authors_have_no_conflict(graph):
    for paper in list(graph.papers)[::3]:
        scores, conflicts = Counter(), circle(graph, graph.authors[paper])
        for near, weight in graph.near[paper].items():
            scores.update(dict.fromkeys(graph.authors[near].keys() - conflicts, weight))
        assert column(graph.ask("neighbour_authors", paper=paper, k=ALL), "score") == approx(scores)


def test_citations(graph):
    pairs = [(paper, cited) for paper in graph.papers for cited in graph.cites[paper]]
    assert any(pair[::-1] in pairs for pair in pairs), "some papers should cite each other"
    for paper in graph.papers:
        assert [(row["direction"], row["id"]) for row in graph.ask("citations", papers=[paper])] == [
            *sorted(("cites", cited) for citing, cited in pairs if citing == paper),
            *sorted(("cited_by", citing) for citing, cited in pairs if cited == paper),
        ]
    assert column(graph.ask("most_cited", k=ALL), "citations") == Counter(cited for _, cited in pairs)
    lacking = Counter(work for paper in graph.papers for work in graph.refers[paper])
    assert [row["citations"] for row in graph.ask("missing", k=ALL)] == sorted(lacking.values(), reverse=True)
    assert graph.ask("status")[0]["citations"] == len(pairs)


def test_similar_and_shared_neighbours(graph):
    for given in cases(graph, "shared_neighbours"):
        papers, means = given["papers"], Counter()
        for paper in papers:
            nearest = [(row["id"], row["weight"]) for row in graph.ask("similar", paper=paper, k=5)]
            assert nearest == list(graph.near[paper].items())[:5]
            means.update({id: weight / len(papers) for id, weight in graph.near[paper].items() if id not in papers})
        assert column(graph.ask("shared_neighbours", papers=papers, k=ALL), "weight") == approx(means, abs=6e-5)


def test_traits_and_why(graph):
    kinds = {"phrase": graph.words, "author": graph.authors, "paper": graph.cites, "work": graph.refers}
    rows = graph.ask("traits", papers=list(graph.papers))
    assert [(row["paper"], row["kind"], row["key"], row["weight"]) for row in rows] == sorted(
        (paper, kind, *each) for kind, of in kinds.items() for paper in graph.papers for each in of[paper].items()
    )
    for paper, other in [(f"p{number}", f"p{number + 4}") for number in range(15)]:
        shared = {kind: of[paper].keys() & of[other].keys() for kind, of in kinds.items()}
        rows = graph.ask("why", paper=paper, other=other)
        counts = Counter(row["kind"] for row in rows)
        assert counts["author"] == len(shared["author"])
        assert counts["reference"] == len(shared["paper"]) + len(shared["work"])
        assert column([row for row in rows if row["kind"] == "phrase"], "weight", "shared") == approx(
            {word: graph.words[paper][word] * graph.words[other][word] for word in shared["phrase"]}, abs=6e-6
        )
    assert graph.ask("why", paper="p0", other="p0") == []


def test_short_chains_gives_the_strongest_chain_of_each_length(graph):
    ties = defaultdict(Counter)
    for paper in graph.papers:
        for other, weight in graph.near[paper].items():
            ties[paper][other] = ties[other][paper] = max(weight, ties[paper][other])

    def strength(*weights):
        return sum(weight**-2 for weight in weights) ** -0.5 if all(weights) else 0

    for given in cases(graph, "short_chains", 20):
        first, last = given["paper"], given["other"]
        strengths = {
            1: ties[first][last],
            2: max((strength(a, ties[x][last]) for x, a in ties[first].items()), default=0),
            3: max(
                (
                    strength(a, b, ties[y][last])
                    for x, a in ties[first].items()
                    for y, b in ties[x].items()
                    if x != last and y != first
                ),
                default=0,
            ),
        }
        expected = {steps: value for steps, value in strengths.items() if value >= 5e-7 and first != last}
        assert column(graph.ask("short_chains", **given), "strength", "steps") == approx(expected, abs=6e-7)
    assert graph.ask("short_chains", paper="p0", other="p0") == []


def test_topics_over_the_years(graph):
    dated = [paper for paper in graph.papers.values() if paper["year"]]
    years = [paper["year"] for paper in dated]
    trends = graph.ask("trends")
    assert len(trends) == len(graph.ask("topics"))
    for trend in trends:
        weights = [graph.topics[paper["id"]].get(trend["id"], 0) for paper in dated]
        assert trend["change"] == approx(linear_regression(years, weights).slope, abs=6e-6)
        assert trend["share"] == approx(sum(weights) / len(dated), abs=6e-5)
        shares = Counter()
        for year, weight in zip(years, weights, strict=True):
            shares[year] += weight / years.count(year)
        rows = graph.ask("topic_years", topic=trend["id"])
        assert column(rows, "share", "year") == approx(+shares, abs=6e-5)


def test_topics_of_authors_and_authors_of_topics(graph):
    for topic in (row["id"] for row in graph.ask("topics")):
        weights = Counter()
        for paper in graph.papers:
            if (weight := graph.topics[paper].get(topic, 0)) >= 0.1:
                weights.update(dict.fromkeys(graph.authors[paper], weight))
        assert column(graph.ask("topic_authors", topic=topic, k=ALL), "weight") == approx(weights)
    for author in (row["id"] for row in graph.ask("authors", k=12)):
        weights = Counter()
        for paper in written(graph, author):
            weights.update({t: w for t, w in graph.topics[paper].items() if t.startswith("lda") and w >= 0.05})
        assert column(graph.ask("author_topics", authors=[author], k=ALL), "weight") == approx(weights)


def test_communities(graph):
    sizes = Counter(paper["community"] for paper in graph.papers.values() if paper["community"])
    assert column(graph.ask("communities", k=ALL), "papers", "community") == sizes
