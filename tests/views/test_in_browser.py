import sys
from itertools import combinations

import pytest
from playwright.sync_api import expect

from kg.queries import Library
from kg.views.web.addresses import address
from tests.views.canvas import click_link, click_node, scene
from tests.views.client import enter
from tests.views.oddities import MARKUP, TITLES

PAPER = "reef-heat-stress"


@pytest.fixture(params=["explorer", "site"])
def root(request, page, example_library, site_of):
    is_live = request.param == "explorer"
    return enter(page, request.getfixturevalue("explorer")) if is_live else f"{site_of(example_library).as_uri()}/"


@pytest.fixture
def held(example_library):
    with Library(example_library) as library:
        yield library


def test_search_open_a_paper_and_click_a_node(page, root, held):
    title, hit = held.show(PAPER)["title"], held.similar(PAPER)[2]
    page.goto(root + "index.html")
    page.get_by_role("combobox", name="Search").press_sequentially(title[:-2].upper())
    page.get_by_role("option").filter(has_text=title).click()
    expect(page.locator(".card h3")).to_have_text(title)
    assert page.url == f"{root}index.html#paper={PAPER}"
    page.get_by_role("link", name="Open paper").click()
    expect(page.locator("h1")).to_have_text(title)
    click_node(page, hit["id"])
    expect(page.locator(".card h3")).to_have_text(hit["title"])
    expect(page.locator(".card .why")).to_contain_text(hit["why"])
    page.get_by_role("link", name="Open paper").click()
    expect(page.locator("h1")).to_have_text(hit["title"])


def test_the_keyboard_alone_is_enough(page, root, held):
    page.goto(root + "all/papers.html")
    page.keyboard.press("/")
    page.keyboard.type(held.show(PAPER)["title"])
    expect(page.get_by_role("option").first).to_contain_text(held.show(PAPER)["title"])
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.wait_for_selector("figure[data-drawn]")
    page.focus("canvas")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowLeft" if scene(page, "scene.selected === scene.subject") else "+")
    chosen = page.inner_text(".card h3")
    assert chosen != page.inner_text("h1")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(chosen)


def test_enter_shows_all_results_on_the_map_and_then_as_a_list(page, root):
    page.goto(root + "index.html")
    page.get_by_role("combobox", name="Search").fill("coral")
    page.keyboard.press("Enter")
    expect(page.locator(".card h3")).to_have_text("“coral”")
    found = scene(page, "scene.bright.map(node => node.id)")
    assert PAPER in found and "heat-mapping" not in found
    expect(page.locator(".card .count")).to_have_text(f"{len(found)} papers found.")
    page.get_by_role("link", name="List the results").click()
    expect(page.locator("h1")).to_have_text("coral")
    expect(page.locator(f'main a[href="papers/{PAPER}.html"]').first).to_be_visible()


def test_every_link_says_why_on_the_map_and_in_a_closeup(page, root, held):
    nearest = held.similar(PAPER)[0]
    reason = f"similarity {nearest['weight']:.2f} · {nearest['phrases'][0]}"
    page.goto(f"{root}index.html#paper={PAPER}")
    rows = page.locator(".card .list button")
    expect(rows).to_have_count(scene(page, "scene.selected.links.length"))
    expect(rows.first).to_contain_text(nearest["title"] + reason)

    page.goto(root + address("papers", PAPER))
    one, other = click_link(page, "link.source !== scene.subject && link.relation === 'similar'")
    (hit,) = [hit for hit in held.similar(one, k=100) if hit["id"] == other]
    for _ in range(2):
        expect(page.locator(".card .why")).to_contain_text(f"similarity {hit['weight']:.2f} · ")
        expect(page.locator(".card .why")).to_contain_text(", ".join(hit["phrases"]))
        page.reload()
    rows.first.click()
    expect(rows.filter(has_text=hit["title"])).to_contain_text(f"similarity {hit['weight']:.2f} · ")


def test_paste_a_draft(page, explorer, held):
    text = "Warm water makes corals bleach, and reefs recover slowly. </textarea><b>"
    hit = held.similar(text=text)[1]
    page.goto(enter(page, explorer) + "draft.html")
    page.fill("textarea", text)
    page.get_by_role("button", name="Find similar papers").click()
    expect(page.locator("#similar li").nth(1)).to_contain_text(hit["title"])
    expect(page.locator("textarea")).to_have_value(text)
    click_node(page, hit["id"])
    expect(page.locator(".card .why")).to_contain_text(hit["why"])


@pytest.mark.parametrize("width", [360, 1280])
def test_every_kind_of_page_fits_and_no_labels_collide(page, site_of, themed_library, width):
    site = site_of(themed_library)
    page.set_viewport_size({"width": width, "height": 800})
    firsts = [min(site.glob(f"{kind}/*")) for kind in ("papers", "authors", "topics", "venues", "years")]
    for path in (site / "index.html", *site.glob("all/*"), *firsts):
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
        if page.locator("figure").count():
            boxes = scene(page, "scene.labels.boxes")
            assert len(boxes) > 4, path
            for a, b in combinations(boxes, 2):
                apart = [abs(a[at] - b[at]) >= (a[by] + b[by]) / 2 for at, by in (("x", "width"), ("y", "height"))]
                assert any(apart), path


def test_zooming_into_the_map_names_papers_and_the_legend_recolours(page, site_of, themed_library):
    page.goto((site_of(themed_library) / "index.html").as_uri())
    named, colour = "scene.labels.boxes.filter((box) => box.node).length", scene(page, "scene.colourOf(scene.nodes[0])")
    assert scene(page, named) == 0
    page.get_by_role("button", name="year", exact=True).click()
    assert scene(page, "scene.colourOf(scene.nodes[0])") != colour
    click_node(page, "p0")
    for _ in range(2):
        page.keyboard.press("+")
    assert scene(page, named) > 4


def test_odd_titles_stay_text_and_can_be_found(page, site_of, serving, odd_library):
    with serving(odd_library) as explorer:
        for root in (enter(page, explorer), f"{site_of(odd_library).as_uri()}/"):
            page.goto(root + address("papers", "smith"))
            click_node(page, "Smith")
            expect(page.locator(".card h3")).to_have_text(MARKUP)
            for typed, title in zip(["onerror", "x_1 co", "УЧИТЕЛ", "画像", "الآلي", "uber faca"], TITLES, strict=True):
                page.get_by_role("combobox", name="Search").fill(typed)
                expect(page.get_by_role("option").filter(has_text="paper").filter(has_text=title)).to_be_visible()
            assert page.locator("img, [onclick]").count() == 0


def test_a_picture_file_needs_nothing_else(page, kg, odd_library, tmp_path):
    kg("graph", "Smith", library=odd_library, cwd=tmp_path)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "graph.html").as_uri())
    assert page.title() == MARKUP
    click_node(page, scene(page, "scene.nodes[3].id"))
    expect(page.locator(".card h3")).to_have_text(scene(page, "scene.nodes[3].title"))
    assert set(requests) <= {(tmp_path / "graph.html").as_uri()}


def test_a_library_of_one_bare_paper_and_then_of_none(page, serving, library_of):
    library = library_of([{"id": "only", "title": "Bees and flowers"}])
    with serving(library) as explorer, Library(library) as held:
        enter(page, explorer)
        click_node(page, "only")
        page.get_by_role("link", name="Open paper").click()
        expect(page.locator("#similar")).to_contain_text("No other paper")
        held.remove("only")
        for name in ("Topics", "Papers", "Authors", "Venues", "Map"):
            page.get_by_role("link", name=name, exact=True).click()
        expect(page.locator("main")).to_contain_text("no papers")
        page.wait_for_load_state("networkidle")  # before the server stops


def test_pages_work_where_the_system_calls_scripts_plain_text(page, serving, example_library):
    as_a_windows_registry_may = (
        "import mimetypes; from kg.cli.main import main; "
        "mimetypes.add_type('text/plain', '.js'); mimetypes.add_type('text/plain', '.css'); main()"
    )
    with serving(example_library, program=(sys.executable, "-c", as_a_windows_registry_may)) as explorer:
        enter(page, explorer)
        assert scene(page, "scene.nodes.length") > 0
        expect(page.locator("body")).to_have_css("display", "flex")
