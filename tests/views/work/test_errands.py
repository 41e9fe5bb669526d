"""The errands that act on papers. All share one library, so each changes papers and tags of its own."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from kg.loader.library.corrections.edit import set_fields
from kg.queries import Filters
from kg.queries.exports.writers import to_text
from kg.views.web.addresses import address
from tests.views.client import enter
from tests.views.work.calls import ODD_ID, post

BUILD = 120_000


@pytest.fixture
def tab(browsers, screen):
    """Unlike `page`, it lets the browser log a refusal."""
    size = {"width": screen.width, "height": 900}
    with browsers(screen).new_context(viewport=size, color_scheme=screen.scheme) as context:
        yield context.new_page()


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def actions(page):
    bar = page.get_by_role("region", name="Chosen papers")
    expect(bar).to_be_visible()
    if not bar.locator("fieldset").is_visible():
        button(bar, "Actions").click()
    return bar


def listed(page):
    return page.locator("[data-paper]").evaluate_all("rows => rows.map(row => row.dataset.paper)")


@pytest.mark.both_browsers
def test_choose_tag_ask_for_more_and_download(page, desk, held, screen):
    tag, rows, count = f"<b>{screen}", page.locator("[data-paper]"), page.locator(".chosen b")
    page.goto(enter(page, desk) + "all/papers.html")
    rows.nth(0).get_by_role("checkbox").check()
    rows.nth(2).get_by_role("checkbox").click(modifiers=["Shift"])
    ids = listed(page)[:3]
    page.reload()
    expect(page.locator("[data-paper] :checked")).to_have_count(3)
    actions(page).get_by_label("Tag for the chosen").fill(tag)
    page.keyboard.press("Enter")
    expect(rows.locator(".tag", has_text=tag)).to_have_count(3)
    assert held.ids(Filters(tags=[tag])) == sorted(ids)
    button(page, "Untag").click()
    expect(rows.locator(".tag", has_text=tag)).to_have_count(0)

    button(page, "More like these").click()
    expect(page.locator("h1")).to_have_text("More like these 3 papers")
    expect(rows.first).to_contain_text(held.similar(ids)[0]["why"])
    page.get_by_label("Year", exact=True).fill("2010..")
    button(page, "Narrow").click()
    page.wait_for_url("**year=2010**")
    page.reload()
    assert listed(page) == [hit["id"] for hit in held.similar(ids, k=20, filters=Filters(year="2010.."))]
    ids.append(listed(page)[0])
    rows.first.get_by_role("checkbox").check()
    page.evaluate("addEventListener('unload', () => {})")  # keeps it out of the browser's page cache
    button(page, "Review").click()
    expect(page.locator("h1")).to_have_text("Chosen papers")
    assert listed(page) == ids
    page.go_back()
    expect(page.locator("h1")).to_have_text("More like these 3 papers")
    actions(page).get_by_label("Format").select_option("ris")
    if screen.browser == "chromium":
        with page.expect_download() as download:
            button(page, "Download").click()
        assert download.value.path().read_bytes().decode() == to_text("ris", held.records(ids))
    else:  # Playwright is not told of a stock Firefox's downloads
        button(page, "Download").click()
    expect(page.locator(".message")).to_contain_text("papers.ris has 4 papers")

    button(page, "Clear").click()
    expect(count).to_be_hidden()
    button(page, "Undo").click()
    expect(count).to_have_text("4 chosen")
    page.goto(desk + "all/papers.html")
    page.get_by_role("button", name="Choose all").click()
    expect(count).to_have_text(f"{len(held.ids())} chosen")
    page.get_by_label("Choose these 200").uncheck()
    expect(count).to_have_text(f"{len(held.ids()) - 200} chosen")


def test_a_choice_stays_with_its_library(page, desk):
    page.goto(enter(page, desk) + "papers/p7.html")
    page.get_by_label("Choose", exact=True).check()
    page.evaluate("ids => document.dispatchEvent(new CustomEvent('choose-papers', {detail: ids}))", ["p8", ODD_ID])
    expect(page.locator(".chosen b")).to_have_text("3 chosen")
    page.evaluate("localStorage.chosen = JSON.stringify({...JSON.parse(localStorage.chosen), library: 'another'})")
    page.reload()
    expect(page.locator(".keywords")).to_be_visible()
    expect(page.locator(".chosen")).to_be_hidden()


def test_a_tag_on_a_papers_page_shows_in_another_tab(page, desk, held):
    page.goto(enter(page, desk) + "papers/p9.html")
    neighbour = held.similar("p9")[0]["id"]
    other = page.context.new_page()
    other.goto(f"{desk}papers/{neighbour}.html")
    other.get_by_label("Add a tag").fill("to read")
    other.keyboard.press("Enter")
    expect(other.locator(".tools > .tags a")).to_have_text(["to read"])
    expect(other.locator(".keywords .tag")).to_have_count(1)
    expect(page.locator("#similar [data-paper]").first.locator(".tag")).to_have_text(["to read"])
    other.get_by_label("Take off to read").click()
    expect(other.locator(".tools > .tags a")).to_have_count(0)
    assert held.ids(Filters(tags=["to read"])) == []


def test_screen_by_key_and_button(page, desk, held):
    def decided(tag):
        return [paper["title"] for paper in held.papers(Filters(tags=[tag]))]

    def shown(tab):
        expect(button(tab, "Include")).to_be_enabled()
        return tab.locator(".candidate h2").inner_text()

    start = held.show("p13")["title"]
    page.goto(enter(page, desk) + "screen.html?tag=theme3")
    page.get_by_label("Words to start from").fill(start)
    button(page, "Start").click()
    page.wait_for_url("**words=**")
    assert shown(page) == start
    other = page.context.new_page()
    other.goto(page.url)
    assert shown(other) == start
    page.bring_to_front()
    # The second press comes in the instant when the next paper appears.
    page.evaluate("""() => new MutationObserver((_, observer) => {
        observer.disconnect();
        document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "i", bubbles: true}));
    }).observe(document.querySelector("article"), {childList: true})""")
    page.keyboard.press("i")
    expect(page.locator("#progress")).to_contain_text(
        f"Screened 1 of {len(held.ids(Filters(tags=['theme3'])))}: 1 included"
    )
    second = shown(page)
    page.locator("body").dispatch_event("keydown", {"key": "e", "repeat": True})
    expect(page.locator(".candidate .why")).to_contain_text(start)
    button(other, "Exclude").click()
    expect(other.locator(".outcome")).to_contain_text("Already included")
    assert (decided("include"), decided("exclude")) == ([start], [])

    page.bring_to_front()
    button(page, "Exclude").click()
    expect(page.locator("#progress")).to_contain_text("1 excluded in a row")
    assert decided("exclude") == [second] != [shown(page)]
    button(page, "Skip").click()
    expect(page.locator("#progress")).to_contain_text("1 skipped")
    other.goto(desk + "prisma.html")
    expect(other.locator(".flow")).to_contain_text("2 screened")
    page.bring_to_front()
    page.reload()
    for counts in ("1 included, 1 excluded.", "1 included, 0 excluded.", "0 included"):
        shown(page)
        page.keyboard.press("u")
        expect(page.locator("#progress")).to_contain_text(counts)
    assert shown(page) == start and decided("include") == decided("exclude") == []


def test_decide_a_pair_while_reading_on(page, desk, held, screen):
    """A build takes seconds, so a wide screen confirms and a narrow one rejects."""
    first, is_same = held.duplicates()[0], screen.width > 800
    pair, survivor = page.locator(".pair").first, f"{desk}papers/{first['id']}.html"
    page.goto(enter(page, desk) + "duplicates.html")
    page.evaluate("id => document.dispatchEvent(new CustomEvent('choose-papers', {detail: [id]}))", first["other_id"])
    expect(pair.locator("mark", has_text="Annals")).to_be_visible()
    with held.folder.lock():
        button(pair, "Same paper" if is_same else "Different papers").click()
        expect(pair.get_by_role("status")).to_contain_text("…")
        other = page.context.new_page()
        other.goto(desk + "prisma.html")
        expect(other.locator(".rebuilding")).to_be_visible()
    other.get_by_role("link", name="Open the paper").click(timeout=BUILD)
    expect(other).to_have_url(survivor)
    expect(other.get_by_label("Choose", exact=True)).to_be_checked(checked=is_same)
    expect(pair.get_by_role("status")).to_contain_text("Merged" if is_same else "Kept apart")
    assert first not in held.duplicates() and (first["other_id"] in held.ids()) != is_same


def test_correct_a_paper(tab, desk, held, screen):
    set_fields(held.folder.corrections, ODD_ID, [], {"year": 1990})
    tab.goto(enter(tab, desk) + address("papers", ODD_ID))
    tab.get_by_role("link", name="Correct its fields").click()
    tab.get_by_label("Title", exact=True).fill(f'<i>"Bees" on {screen}')
    tab.get_by_label("DOI").fill("none")
    tab.get_by_label("Go back to the source's year").check()
    button(tab, "Save").click()
    expect(tab.get_by_role("alert")).to_contain_text("must be a DOI")
    tab.get_by_label("DOI").fill("")
    button(tab, "Save").click()
    expect(tab.locator("h1")).to_have_text(f'<i>"Bees" on {screen}', timeout=BUILD)
    assert held.corrections(ODD_ID) == {"title": f'<i>"Bees" on {screen}'}


def test_a_refused_write_is_told_and_not_shown(tab, desk, held):
    tab.goto(enter(tab, desk) + "papers/p11.html")
    blocker = held.folder.corrections.with_name("corrections.toml.unfinished")
    blocker.mkdir()  # unlike permissions, this stops root too
    try:
        tab.get_by_label("Add a tag").fill("lost")
        tab.keyboard.press("Enter")
        expect(tab.locator(".dock").get_by_role("alert")).to_contain_text("Cannot write the library")
    finally:
        blocker.rmdir()
    expect(tab.get_by_label("Add a tag")).to_have_value("lost")
    expect(tab.locator(".tools .tag", has_text="lost")).to_have_count(0)


def test_a_page_on_another_port_cannot_write(tab, desk, held):
    cookies, body = [], {"ids": ["p12"], "add": ["forged"]}

    class Neighbour(BaseHTTPRequestHandler):
        def do_GET(self):
            cookies.append(self.headers["Cookie"])
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(
                f"""<meta name="referrer" content="no-referrer">
                <form method="post" enctype="text/plain" action="{desk}api/tag"><button>Send</button>
                <input name='{{"ids": ["p12"], "add": ["forged"], "x": "' value='"}}'></form>""".encode()
            )

    enter(tab, desk)
    with ThreadingHTTPServer(("127.0.0.1", 0), Neighbour) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        tab.goto(f"http://127.0.0.1:{server.server_port}/")
        server.shutdown()
    send = """([url, body]) => Promise.allSettled(["cors", "no-cors"].map((mode) => fetch(url, {
        method: "POST", mode, credentials: "include", body: JSON.stringify(body),
        headers: {"Content-Type": "application/json"}})))"""
    tab.evaluate(send, [desk + "api/tag", body])
    with tab.expect_response("**/api/tag") as sent:
        button(tab, "Send").click()
    assert sent.value.status == 403
    # The other server has been given the cookie, and that is not enough either.
    assert "kg-key" not in cookies[0]
    assert post(desk, "tag", body, {"Cookie": cookies[0], "Origin": desk[:-1]}, authorization=None).status == 403
    assert held.ids(Filters(tags=["forged"])) == []
