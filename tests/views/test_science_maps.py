"""`kg graph --map`, its filters, and the files for VOSviewer."""

import io
import json
import random
from collections import Counter
from itertools import combinations

import networkx as nx
import pytest

from kg.loader.errors import KgError
from kg.loader.pipeline import load
from kg.queries import Filters, Library
from kg.views.pictures.author_year import work_node
from kg.views.pictures.by_name import picture_of
from kg.views.pictures.figure import drawn
from kg.views.pictures.graph_files import exported
from kg.views.pictures.vosviewer import vosviewer_json
from kg.views.web.render import standalone
from tests.corpus import records, write_records

MARKUP = "<img src=x onerror=alert(1)> {label}"
SUBJECTS = ["tides", "coral", "kelp", "plankton", "comets", "quasars", "nebulae", "pulsars"]


def papers():
    """Two themes, each with its own four works and keywords. All are on humans."""
    rng, rows = random.Random(0), records(24, themes=2)
    for number, row in enumerate(rows):
        row["subjects"] = rng.sample(SUBJECTS[4:] if number % 2 else SUBJECTS[:4], 3)
        row["references"] = [f"A. Doe. A long treatise on {each}. Gaps, 1990." for each in row["subjects"]]
        row["tags"] = ["Humans", *row["subjects"]]
    rows[0]["title"] += MARKUP
    return rows


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("maps")
    rows = [{name: value for name, value in row.items() if name != "subjects"} for row in papers()]
    with Library(load(write_records(folder / "papers.jsonl", rows), folder / "library").library) as library:
        library.tag(["p0", "p2"], add="private")
        yield library


def picture(library, kind, name="", **filters):
    return library.pinned(lambda pinned: picture_of(pinned, kind, name, None, False, Filters(**filters)))


def links(picture, name):
    ends = [name(node) for node in picture.nodes]
    return {frozenset((ends[link.source], ends[link.target])): link.weight for link in picture.links}


def pairs(groups):
    return Counter(frozenset(pair) for group in groups for pair in combinations(group, 2))


@pytest.mark.parametrize("last_year", [2008, 2030])
def test_links_are_the_counts_among_the_selected_papers(library, last_year):
    rows = [row for row in papers() if row["year"] <= last_year]
    works, coupled, keywords = (
        picture(library, "map", name, year=f"..{last_year}") for name in ("cocitation", "coupling", "keywords")
    )
    assert links(works, lambda node: node.title.split()[-1]) == pairs(row["subjects"] for row in rows)
    assert links(coupled, lambda node: node.id) == pairs(
        [row["id"] for row in rows if each in row["subjects"]] for each in SUBJECTS
    )
    assert links(keywords, lambda node: node.label) == pairs(row["tags"] for row in rows)
    assert {node.label: node.centrality for node in keywords.nodes} == Counter(t for row in rows for t in row["tags"])


def test_themes_are_clusters_that_lie_apart_despite_a_common_keyword(library):
    nodes = {node.label: node for node in picture(library, "map", "keywords").nodes}
    sea, sky = ([nodes[name] for name in names] for names in (SUBJECTS[:4], SUBJECTS[4:]))
    assert sorted([{node.topic for node in sea}, {node.topic for node in sky}], key=min) == [{0}, {1}]
    assert {node.x > 0 for node in sea}.isdisjoint(node.x > 0 for node in sky)


def test_equal_labels_are_told_apart_in_every_form(library):
    works, labels = picture(library, "map", "cocitation"), {f"Doe 1990{letter}" for letter in "abcdefgh"}
    assert {label for _, label in nx.read_gexf(io.BytesIO(exported(works, "gexf"))).nodes("label")} == labels
    assert {item["label"] for item in json.loads(vosviewer_json(works))["network"]["items"]} == labels
    svg = drawn(works, "svg")[0].decode()
    assert [label for label in labels if f">{label}<" not in svg] == []


@pytest.mark.parametrize(
    ("reference", "label"),
    [
        ("SAATY TL, 1977, J MATH PSYCHOL, V15, P234", "Saaty 1977"),
        ("LI X, 1977, J MATH PSYCHOL, V15, P234", "Li 1977"),
        ("[3] L. van der Maaten and G. Hinton. Visualizing data. JMLR, 1977.", "van der Maaten 1977"),
        ("Schölkopf, B., & Smola, A. (1977). Learning with kernels. MIT Press.", "Schölkopf 1977"),
    ],
)
def test_a_cited_work_is_named_by_its_first_author(reference, label):
    assert work_node({"id": "w", "title": None, "year": 1977, "reference": reference}).label == label


def test_vosviewer_gets_each_pair_once_and_titles_as_text(kg, library, tmp_path):
    for arguments in (["--map", "coupling"], ["p0"]):
        kg("graph", *arguments, "-o", tmp_path / "map.json", library=library.folder.path)
        network = json.loads((tmp_path / "map.json").read_bytes())["network"]
        text = "".join(item["description"] for item in network["items"])
        ends = [frozenset((link["source_id"], link["target_id"])) for link in network["links"]]
        assert len(ends) == len(set(ends)) and set().union(*ends) == {item["id"] for item in network["items"]}
        assert "&lt;img" in text and "<img" not in text and "{label}" not in text


def test_a_chosen_node_says_what_its_links_count(library, page, tmp_path):
    (tmp_path / "map.html").write_text(standalone(picture(library, "map", "coupling")), encoding="utf-8")
    page.goto((tmp_path / "map.html").as_uri())
    page.locator(".card .list button").first.click()
    assert "3 shared references" in page.locator(".card").inner_text()


def test_a_map_without_data_says_what_is_lacking(library_of):
    with Library(library_of([{"id": "bare", "title": "Quokka husbandry"}])) as bare:
        for name, lack in (("cocitation", "references"), ("coupling", "references"), ("keywords", "keywords")):
            with pytest.raises(KgError, match=f"no {lack}"):
                picture(bare, "map", name)


def test_a_named_paper_stays_and_a_topic_then_filters(kg, library, tmp_path):
    topic = library.cypher("MATCH (p:Paper {id: 'p2'}) RETURN p.topic AS topic")[0]["topic"]
    selected = {paper["id"] for paper in library.papers(Filters(topic=topic, tags=["private"]))}
    kg("graph", "p1", "--topic", topic, "--tag", "private", "-o", tmp_path / "a.graphml", library=library.folder.path)
    assert set(nx.read_graphml(tmp_path / "a.graphml")) - selected == {"p1"}


def test_a_selection_shows_only_its_own_topics(library):
    bubbles = picture(library, "topics", tags=["private"])
    assert 1 <= len(bubbles.nodes) == len(bubbles.legend) <= 2 < len(library.topics())
    with pytest.raises(KgError, match="passes the filters"):
        picture(library, "author", papers()[1]["authors"][0], tags=["private"])


def test_an_authors_circle_comes_from_the_selected_papers(library):
    first = papers()[0]
    circle = picture(library, "author", first["authors"][0], ids=["p0"])
    assert [node.title for node in circle.nodes] == first["authors"]
