"""A paper's page leads to its file, its references and its reasons, and an author's names every co-author."""

import pytest
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from kg.loader.pipeline import load
from kg.queries import Library
from tests.corpus import records, write_records
from tests.library.shelves import write_pdf
from tests.views.client import enter, request

ROWS = records(24)
CITED = f"{' and '.join(ROWS[1]['authors'])}. {ROWS[1]['title']}. {ROWS[1]['venue']}, {ROWS[1]['year']}."
ABSENT = "Q. Absent. A study of <b>nothing</b>. Gaps, 1999. doi:10.1000/gap"
SAVED_PAGE = "<title>Owls hunt by ear</title><p>Owls hunt at dusk, near Malmö.</p><script>document.title='ran'</script>"
CROWD = [f"Ada {a.title()}{b}sen" for a in ("ka", "lo", "mi", "nu") for b in "bdfgh"]


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    papers = tmp_path_factory.mktemp("shelf")
    write_pdf(papers / "Doe & co #1 é.pdf", 0)
    write_pdf(papers / "moved.pdf", 2)
    (papers / "owls.html").write_text(SAVED_PAGE, "cp1252")
    first = ROWS[0] | {"id": "p0/a&b", "year": 2020, "references": [CITED, ABSENT]}
    write_records(papers / "all.jsonl", [first, *ROWS[1:23], ROWS[23] | {"authors": CROWD}])
    library = load(papers, papers / ".kg").library
    (papers / "moved.pdf").unlink()
    return library


@pytest.fixture(scope="module")
def served(serving, shelf):
    with serving(shelf) as address:
        yield address


@pytest.mark.both_browsers
def test_from_a_paper_to_its_file_its_references_and_its_reasons(page, served, shelf):
    page.goto(enter(page, served) + "papers/p1.html")
    page.locator("#cited_by").get_by_role("link", name=ROWS[0]["title"]).click()
    pdf = page.get_by_role("link", name="Open PDF").evaluate(
        "async link => (await (await fetch(link.href)).blob()).size"
    )
    assert pdf == (shelf.parent / "Doe & co #1 é.pdf").stat().st_size
    page.get_by_text("By LDA").click()
    expect(page.locator("#similar details").last.locator(".why").first).to_contain_text("both on the topic")
    page.get_by_role("navigation", name="On this page").get_by_role("link", name="References").click()
    expect(page.locator("#references")).to_be_in_viewport()
    expect(page.locator("#references li").last).to_contain_text("Q. Absent")
    expect(page.locator("#references li").last.get_by_role("link")).to_have_attribute(
        "href", "https://doi.org/10.1000/gap"
    )
    page.get_by_role("link", name=CITED).click()
    expect(page.locator("h1")).to_have_text(ROWS[1]["title"])


def test_all_coauthors_are_a_click_away(page, served):
    page.goto(enter(page, served) + "papers/p23.html")
    page.get_by_role("link", name=CROWD[0]).click()
    expect(page.locator("#coauthors h2")).to_have_text("Co-authors: 12 of 19")
    page.get_by_text("The other 7").click()
    assert sorted(page.locator("#coauthors a:visible").all_inner_texts()) == sorted(CROWD[1:])


def test_only_a_papers_own_file_is_served(served, shelf):
    own = str(shelf.parent / "Doe & co #1 é.pdf")
    for name in (own, "../library.json", ROWS[0]["title"], "p1"):
        assert request(served, "file", id=name).status == 404
    assert request(served, "file", id="p0/a&b", authorization=None).status == 401
    assert "gone" in request(served, "file", id="p2").text
    assert "Open PDF" not in request(served, "papers/p2.html").text


def test_a_saved_web_page_is_kept_apart_from_the_explorer(served, shelf):
    with Library(shelf) as library:
        answer = request(served, "file", id=library.show("owls hunt")["id"])
    assert "Malmö" in answer.text
    assert answer.headers["Content-Security-Policy"].startswith("sandbox; default-src 'none'")


def test_the_page_gives_the_reasons_of_the_command_under_every_model(served, shelf):
    with Library(shelf) as library:  # it has no overview, so its traits come from the graph
        for paper in ("p1", "p2", "p23"):
            page = LexborHTMLParser(request(served, f"papers/{paper}.html").text)
            shown = [[why.text() for why in model.css(".why")] for model in page.css("#similar details")]
            models = ("combined", "tfidf", "lsi", "lda")
            assert shown == [[hit["why"] for hit in library.similar(paper, model=model, k=20)] for model in models]
