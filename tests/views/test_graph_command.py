import io
from xml.etree import ElementTree

import networkx as nx
import pytest
from PIL import Image

from kg.queries import Library
from kg.views.pictures.by_name import picture_of
from kg.views.pictures.figure import drawn
from kg.views.pictures.graph_files import exported
from tests.corpus import records
from tests.views.oddities import IDS, MARKUP, MATHS


def svg_texts(content):
    return [each.text for each in ElementTree.fromstring(content).iter("{http://www.w3.org/2000/svg}text")]


def test_a_png_has_print_resolution(kg, example_library, tmp_path):
    kg("graph", "reef-heat-stress", "-o", tmp_path / "near.PNG", library=example_library)
    image = Image.open(tmp_path / "near.PNG")
    assert image.width >= 2000
    assert len(image.getcolors(1 << 24)) > 500


def test_an_svg_keeps_titles_as_text(kg, odd_library, tmp_path):
    kg("graph", "smith", "--colour", "year", "-o", tmp_path / "near.svg", library=odd_library)
    texts = svg_texts((tmp_path / "near.svg").read_bytes())
    assert MATHS in texts
    assert "no year" in texts
    assert any(text.startswith("</script><img") for text in texts)


@pytest.mark.parametrize(("form", "read"), [("graphml", nx.read_graphml), ("gexf", nx.read_gexf)])
def test_exports_hold_every_paper_with_its_place(kg, odd_library, tmp_path, form, read):
    kg("graph", "-o", tmp_path / f"all.{form}", library=odd_library)
    graph = read(tmp_path / f"all.{form}")
    assert len(graph) == 14 and set(IDS) <= set(graph) and graph.number_of_edges() > 14
    node = graph.nodes["Smith"]
    assert node["label"] == MARKUP and "url" not in node
    assert {"x", "y"} <= (node["viz"]["position"] if form == "gexf" else node).keys()


def test_an_authors_circle_holds_their_coauthors(kg, example_library, tmp_path):
    with Library(example_library) as library:
        author = library.author(library.run("authors", k=1)[0]["id"])
    kg("graph", "--author", author["name"], "-o", tmp_path / "circle.graphml", library=example_library)
    links = nx.read_graphml(tmp_path / "circle.graphml")[author["id"]]
    joint = {other: link["weight"] for other, link in links.items() if link["relation"] == "coauthor"}
    assert joint == {each["id"]: each["papers"] for each in author["coauthors"]}


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["-o", "picture.jpg"], 2, ".html, .svg"),
        (["reef", "--map", "coupling"], 2, "one thing"),
        (["reef-grazers", "-k", "5000"], 2, "300 at most"),
        (["no such thing at all"], 1, "No paper matches"),
        (["reef-grazers", "-o", "missing/picture.html"], 1, "Cannot write"),
    ],
)
def test_a_wrong_request_is_explained_and_writes_nothing(kg, example_library, tmp_path, arguments, code, message):
    assert message in kg("graph", *arguments, library=example_library, code=code, cwd=tmp_path).stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "rows",
    [records(1), records(2, themes=1), [{"id": "p0", "title": "The"}, {"id": "p1", "title": "1984"}]],
    ids=["one", "two", "wordless"],
)
def test_the_smallest_libraries_have_pictures(library_of, rows):
    with Library(library_of(rows)) as library:
        for kind, name in (("library", ""), ("paper", "p0"), ("topics", "")):
            picture = library.pinned(lambda s, kind=kind, name=name: picture_of(s, kind, name, None, True))
            assert picture.title in svg_texts(drawn(picture, "svg")[0])
            assert len(nx.read_gexf(io.BytesIO(exported(picture, "gexf")))) == len(picture.nodes)
            assert kind != "library" or len(picture.nodes) == len(rows)
