"""Finding, narrowing, choosing and coming back, on a map that draws 170 of its library's 260 papers."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from kg.queries import Filters, Library
from kg.views.web.addresses import address
from tests.views.canvas import click_node, names, point_at, scene
from tests.views.client import enter, request

DRAWN = 170
STATE = """[scene.selected?.id, scene.group?.title, scene.colouring, scene.bright.length,
    ...[scene.view.x, scene.view.y, scene.view.zoom].map((number) => number.toFixed(4))]"""


def kg_that_draws(count):
    limit = f"from kg.queries.layout import paper_map; paper_map.MOST_PAPERS = {count}"
    return sys.executable, "-c", f"{limit}; from kg.cli.main import main; main()"


@pytest.fixture(scope="module")
def live(serving, themed_library):
    with serving(themed_library, program=kg_that_draws(DRAWN)) as explorer:
        yield explorer


@pytest.fixture(scope="module")
def small_site(example_library, tmp_path_factory):
    folder = tmp_path_factory.mktemp("small-map")
    subprocess.run([*kg_that_draws(12), "site", folder, "--library", example_library], check=True)
    return f"{folder.as_uri()}/"


@pytest.fixture(scope="module")
def held(themed_library):
    with Library(themed_library) as library:
        yield library


@pytest.fixture
def published(site_of, themed_library):
    return f"{site_of(themed_library).as_uri()}/"


def chosen_by(page, button):
    """The ids that a button of the card hands over."""
    page.evaluate("document.addEventListener('choose-papers', (event) => (window.handed = event.detail))")
    page.locator(".card").get_by_role("button", name=button).click()
    expect(page.locator(".card .actions")).to_contain_text("chosen.")
    return set(page.evaluate("window.handed"))


def test_a_paper_that_is_not_drawn_is_found(page, live, themed_library, small_site, example_library):
    for root, folder, count in ((enter(page, live), themed_library, DRAWN), (small_site, example_library, 12)):
        with Library(folder) as library:
            drawn = {place["id"] for place in library.coordinates(k=count)}
            paper = library.show(min(set(library.ids()) - drawn))
            nearest = next(hit for hit in library.similar(paper["id"], k=100) if hit["id"] in drawn)
        page.goto(f"{root}index.html#paper={paper['id']}")
        expect(page.locator(".card h3")).to_have_text(paper["title"])
        expect(page.locator(".card h3")).to_be_in_viewport()
        expect(page.locator(".card")).to_contain_text("this is not one of them")
        reason = f"similarity {nearest['weight']:.2f} · {nearest['phrases'][0]}"
        expect(page.locator(".card .list button").first).to_contain_text(nearest["title"] + reason)
        assert paper["title"] in names(page)
        gap = "Math.hypot(other.x - scene.selected.x, other.y - scene.selected.y) / other.radius"
        assert min(scene(page, f"scene.neighboursOf(scene.selected).map((other) => {gap})")) < 2.01
        assert page.locator(".card .choose").count() == (root == live)
        page.goto(f"{root}index.html#paper=<b>nothing&view=a,b&colour=red&field=99&from=p1")
        expect(page.locator(".card .problem")).to_contain_text("<b>nothing")


def test_narrow_the_map_and_choose_from_it(page, live, held):
    year = held.show("p0")["year"]
    passing = set(held.ids(Filters(year=f"{year}..{year + 3}")))
    enter(page, live)
    places = scene(page, "scene.nodes.map((node) => [node.x, node.y])")
    page.get_by_role("button", name="year", exact=True).click()
    page.click("form.narrow summary")
    page.fill("[name=year]", f"{year}..{year + 3}")
    page.keyboard.press("Enter")
    expect(page.locator(".card .count")).to_have_text(f"{len(passing)} of 260 papers pass the filters.")
    assert set(scene(page, "scene.bright.map((node) => node.id)")) == passing
    assert scene(page, "scene.nodes.map((node) => [node.x, node.y])")[:DRAWN] == places
    assert scene(page, "scene.colouring") == "year"
    assert chosen_by(page, f"Choose {len(passing)} papers") == passing

    topic = held.show("p0")["topics"][0]["id"]
    members = {place["id"] for place in held.coordinates() if place["topic"] == topic}
    page.evaluate(f"location.hash = 'topic={topic}'")
    expect(page.locator(".card .count")).to_contain_text("within the filters")
    assert chosen_by(page, "Choose") == members & passing

    page.goto(f"{live}index.html#topic={topic}")
    expect(page.locator(".card")).to_contain_text("Includes papers that are not drawn")
    assert chosen_by(page, f"Choose {len(members)} papers") == members
    page.get_by_role("button", name="Mark an area").click()
    page.evaluate("scrollTo(0, 0)")
    box = page.locator("canvas").bounding_box()
    page.mouse.move(box["x"] + 5, box["y"] + 5)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] - 5, steps=3)
    page.mouse.up()
    inside = "scene.view.shows(spot, -5) && spot.x < scene.view.width / 2"
    marked = set(scene(page, f"scene.nodes.filter(({{spot}}) => {inside}).map((node) => node.id)"))
    expect(page.locator(".card")).to_contain_text("Only papers that are drawn")
    assert marked and chosen_by(page, "Choose") == marked
    click_node(page, min(marked))
    assert chosen_by(page, "Choose") == {min(marked)}


@pytest.mark.both_browsers
def test_back_and_reload_return_to_the_same_view(page, live):
    page.goto(enter(page, live) + "index.html?year=..2100")
    steps = page.evaluate("history.length")
    page.locator(".legend .key").nth(1).click()
    page.get_by_role("button", name="year", exact=True).click()
    page.focus("canvas")
    for key in ("ArrowRight", "+", "ArrowLeft"):
        page.keyboard.press(key)
    state = scene(page, STATE)
    assert all(state) and page.evaluate("history.length") == steps
    page.evaluate("addEventListener('unload', () => {})")  # keeps the page out of the browser's cache
    page.get_by_role("link", name="Open paper").click()
    page.wait_for_url("**/papers/*")

    click_node(page, scene(page, "scene.nodes[2].id"))
    closeup = scene(page, STATE)
    page.evaluate("location.hash = 'similar'")
    expect(page.locator("#similar")).to_be_in_viewport()
    page.reload()
    assert scene(page, STATE) == closeup and page.url.endswith("#similar")

    page.set_viewport_size({"width": 900, "height": 700})
    page.evaluate("history.go(-2)")
    page.wait_for_selector("figure.library")
    assert scene(page, STATE) == state
    page.reload()
    assert scene(page, STATE) == state


def test_go_to_regions_and_fields(page, published):
    page.goto(published + "index.html")
    named = "scene.labels.boxes.filter((box) => box.region).map(({x, y, region}) => ({x, y, region}))"
    name = scene(page, named)[0]
    title = scene(page, "scene.picture.topics[value].name", name["region"]["topic"])
    point_at(page, name, clicks=2)
    expect(page.locator(".card h3")).to_have_text(title)
    assert scene(page, "scene.view.zoom") > 1.5 and "index.html#topic=" in page.url

    seen = set()
    for _ in range(4):
        page.keyboard.press("n")
        seen.add(page.inner_text(".card h3"))
    page.keyboard.press("p")
    assert len(seen) == 4 and page.inner_text(".card h3") in seen
    page.keyboard.press("Escape")
    page.keyboard.press("0")
    page.keyboard.press("Shift+ArrowRight")
    assert scene(page, "scene.group.region[scene.view.across] > scene.view.spans[scene.view.across].middle")

    page.locator(".legend .key[aria-pressed=false]").nth(2).click()
    assert scene(page, "scene.bright.filter((node) => scene.view.shows(node.spot)).length / scene.bright.length") > 0.85
    expect(page.locator("canvas")).to_be_in_viewport(ratio=0.9)
    page.keyboard.press("Escape")
    assert scene(page, "scene.bright.length") == 260

    page.set_viewport_size({"width": page.viewport_size["width"], "height": 500})
    page.keyboard.press("Escape")
    page.locator(".card .list button").last.click()
    page.locator(".card .list button").last.click()
    expect(page.locator(".card h3")).to_be_in_viewport(ratio=1)


def test_a_single_file_has_its_own_search(page, kg, themed_library, held, tmp_path):
    title = held.show("p7")["title"]
    kg("graph", library=themed_library, cwd=tmp_path)
    page.goto((tmp_path / "graph.html").as_uri())
    assert title not in names(page)
    page.keyboard.press("/")
    page.keyboard.type(title.upper())
    page.keyboard.press("Enter")
    for _ in range(2):
        expect(page.locator(".card h3")).to_have_text(title)
        assert title in names(page)
        page.reload()


def test_a_bubble_is_drawn_while_any_of_it_is_in_view(page, published):
    page.goto(published + address("all", "topics"))
    top = scene(page, "scene.nodes.map(({x, y, radius}) => ({x, y, radius})).sort((a, b) => b.radius - a.radius)[0]")
    page.evaluate(f"location.hash = 'view={top['x']},{top['y']},4'")
    page.wait_for_function("() => document.querySelector('figure').scene.view.zoom === 4")
    opacity_at_the_edge = """({scene}) => {
        const {view, largestFirst: [bubble]} = scene;
        const side = bubble[view.across] > view.spans[view.across].middle ? 1 : -1;
        view.panBy(side * (view.width / 2 + 60), 0);
        const canvas = document.querySelector("canvas");
        canvas.dispatchEvent(new KeyboardEvent("keydown", {key: "Escape", bubbles: true}));
        return new Promise(requestAnimationFrame).then(() =>
            canvas.getContext("2d").getImageData(side > 0 ? view.width - 3 : 3, view.height / 2, 1, 1).data[3]);
    }"""
    assert page.locator("figure").evaluate(opacity_at_the_edge) == 255


@pytest.mark.parametrize(
    ("path", "query", "status"),
    [
        ("undrawn", {"id": "nothing"}, 200),
        ("undrawn", {}, 422),
        ("whys", {"source": "p1", "target": "nothing"}, 404),
        ("members", {"topic": "nothing"}, 200),
    ],
)
def test_the_maps_questions_name_things_by_id(live, path, query, status):
    assert request(live, f"api/map/{path}", **query).status == status
    assert request(live, f"api/map/{path}", authorization=None, **query).status == 401
