"""Narrowed lists, search and their API, over HTTP, and each errand in a browser."""

import json
import shutil
from string import ascii_uppercase
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

import pytest
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from kg.loader.pipeline import load
from kg.queries import Filters, Library
from kg.views.web.addresses import address
from kg.views.web.filter_form import Form
from kg.views.web.live import Live
from tests.corpus import records, write_records
from tests.views.client import enter, request

LONG_VENUE = "Proceedings of the Annual Joint Conference on Rather Long Names for Meetings and Their Consequences"
DOI = "10.1234/Bees(2)-x.7"


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    """Two pages of papers from two files, with a gap in the years, a stray year, and many venues."""
    folder, rows = tmp_path_factory.mktemp("shelf"), records(230, themes=3, sentences=2)
    for number, row in enumerate(rows):
        row |= {"year": (2010, 2011, 2013, 2024)[number % 4], "venue": ("Nature", "Nature Methods")[number % 2]}
    initials = [*ascii_uppercase, "Ök", "Ж", "Ω", "東", "3"]
    for row, initial in zip(rows[100:], initials, strict=False):
        row["venue"] = f"{initial}ournal"
    rows[0] |= {"title": "Über <b>honey</b> bees & bumblebees", "abstract": "Honey is sweet.", "doi": DOI}
    rows[1] |= {"year": 1666}
    rows[2] |= {"venue": LONG_VENUE}
    sources = [write_records(folder / "first.jsonl", rows[:200]), write_records(folder / "second.jsonl", rows[200:])]
    return load(sources, folder / "library").library


@pytest.fixture(scope="module")
def held(shelf):
    with Library(shelf) as library:
        yield library


@pytest.fixture(scope="module")
def served(serving, shelf):
    with serving(shelf) as place:
        yield place


@pytest.fixture(scope="module")
def word(held):
    return held.topics()[0]["words"][0].split()[0]


def get(served, link):
    parts = urlsplit(link)
    answer = request(served, parts.path.lstrip("/"), **dict(parse_qsl(parts.query)))
    assert answer.status == 200, answer.text
    return answer


def listed(served, link):
    """The ids on a page and on all that follow it."""
    page = LexborHTMLParser(get(served, link).text)
    ids = [row.attributes["data-paper"] for row in page.css("#list [data-paper]")]
    onward = page.css_first("#list [rel=next]")
    return ids + (listed(served, urljoin(link, onward.attributes["href"])) if onward else [])


def test_every_list_takes_the_filters_and_leads_to_the_same_selection(served, held, word):
    topic = held.topics()[0]["id"]
    narrowed = {"year": "2011..", "not_tag": "theme2", "source": "first.jsonl"}
    passing = set(held.ids(Filters(year="2011..", without_tags=["theme2"], source="first.jsonl")))
    papers = held.cypher("MATCH (p:Paper) RETURN p.id AS id, p.venue AS venue, p.year AS year, p.topic AS topic")
    lists = {
        "all/papers.html?": {row["id"] for row in papers},
        f"{address('venues', 'Nature')}?": {row["id"] for row in papers if row["venue"] == "Nature"},
        "years/2013.html?": {row["id"] for row in papers if row["year"] == 2013},
        f"topics/{topic}.html?": {row["id"] for row in papers if row["topic"] == topic},
        f"search.html?q={word}+honey&": {row["id"] for row in held.search(f"{word} honey", k=999)},
    }
    for page, whole in lists.items():
        for link, wanted in ((page, whole), (page + urlencode(narrowed), whole & passing)):
            assert wanted and sorted(listed(served, link)) == sorted(wanted), link
            section = LexborHTMLParser(get(served, link).text).css_first("#list")
            assert f"{len(wanted)} paper" in section.css_first(".count").text()
            on_map = urlsplit(section.css_first(".count a").attributes["href"]).query
            assert json.loads(get(served, section.attributes.get("data-all-ids", f"api/ids?{on_map}")).text) == sorted(
                wanted
            )


@pytest.mark.parametrize("page", ["all/papers.html", "topics/lda-1.html", "index.html", "search.html?q=honey"])
def test_a_bad_filter_is_explained_beside_the_form(served, page):
    for name, typed, message in (("year", 'so"on', "Cannot read"), ("match", "a AND", "AND"), ("yeer", "1", "yeer")):
        shown = LexborHTMLParser(get(served, f"{page}{'&' if '?' in page else '?'}{urlencode({name: typed})}").text)
        assert message in shown.css_first(".narrow .problem").text() and not shown.css("#list [data-paper]")
        assert typed in shown.css_first(".narrow .chip").text()


def test_a_source_is_never_looked_for_on_the_disk(served, shelf, tmp_path):
    (tmp_path / "link").symlink_to(shelf.parent)
    for source in (tmp_path / "link", tmp_path / "absent", "~nobody-here/a", "a\0b"):
        answer = request(served, "api/ids", source=source)
        assert answer.status == 404 and "No paper of the library came from" in answer.text
    assert len(json.loads(request(served, "api/ids", source=shelf.parent).text)) == 230


def test_the_api_filters_pages_and_counts(served, held):
    filters, sent = Filters(year="2013", tags=["theme0", "THEME0"]), json.dumps({"text": held.show("p3")["abstract"]})
    post = {"method": "POST", "body": sent, "headers": {"Content-Type": "application/json"}}
    calls = {
        "papers": ({}, held.papers(filters)),
        "search": ({"q": "year:1000.."}, held.search("year:1000..", k=999, filters=filters)),
        "similar": ({"id": "p3"}, held.similar("p3", k=999, filters=filters)),
        "draft": (post, held.similar(text=json.loads(sent)["text"], k=999, filters=filters)),
    }
    for call, (options, wanted) in calls.items():
        answer = request(served, f"api/{call}", year=2013, tag="theme0", k=4, offset=3, **options)
        assert len(wanted) > 7 and int(answer.headers["X-Total-Count"]) == len(wanted), call
        assert json.loads(answer.text) == wanted[3:7], call
    assert json.loads(get(served, "api/topics?year=2013&tag=theme0").text) == held.topics(filters=filters)
    trends = held.trends("2011..", filters=Filters(venue="methods"))
    assert trends and json.loads(get(served, "api/trends?year=2011..&venue=methods").text) == trends


@pytest.mark.parametrize("call", ["search?q=honey&yeer=2013", "paper?id=p0&year=2013", "papers?year=2013&year=2024"])
def test_the_api_ignores_no_parameter(served, call):
    answer = request(served, f"api/{call}&")
    assert answer.status == 400 and "'ye" in json.loads(answer.text)["detail"]


def test_a_tag_shows_at_once_and_keeps_the_caches(shelf, tmp_path):
    with Library(shutil.copytree(shelf, tmp_path / "library")) as library:
        live, form = Live(library, "Tags"), Form.read([("tag", "mine")])
        before = live.answer(lambda pages: pages)
        for change, count in (({"add": "mine"}, 1), ({"remove": "mine"}, 0)):
            library.tag("p5", **change)
            assert live.answer(lambda pages: pages.page("all/papers.2.html", form)).count('data-paper="p5"') == count
        assert live.answer(lambda pages: pages) is before
        live.close()


def test_back_never_shows_a_stale_list_of_tagged_papers(served):
    assert get(served, "all/papers.html?not_tag=mine").headers["Cache-Control"] == "no-store"


def test_charts_have_an_even_axis_and_cut_lists_say_so(served):
    page = LexborHTMLParser(get(served, "all/papers.html").text)
    lefts = [float(bar.attributes["x"].rstrip("%")) for bar in page.css(".columns .reach")]
    assert [round(left * 15 / 100) for left in lefts] == [0, 1, 3, 14]
    assert [tick.text() for tick in page.css(".columns .tick")] == ["0", "20", "40", "60"]
    assert listed(served, page.css_first(".strays a").attributes["href"].removeprefix("..")) == ["p1"]
    assert page.css_first("#venues h2").text() == "Venues: 12 of 34" and len(page.css("#venues li")) == 34
    line = LexborHTMLParser(get(served, "all/topics.html").text).css_first(".spark")
    assert len(line.css_first("polyline").attributes["points"].split()) == 15 and "2010" in line.text()


@pytest.mark.both_browsers
def test_narrow_a_list_and_come_back(page, served, held):
    page.goto(enter(page, served) + "all/papers.html")
    page.get_by_role("link", name="Next").click()
    expect(page.get_by_role("status")).to_have_text("201–230 of 230 papers")
    page.get_by_label("Tag", exact=True).fill("theme1")
    page.get_by_label("Year", exact=True).fill("soon")
    page.keyboard.press("Enter")
    expect(page.locator(".narrow .problem")).to_contain_text("Cannot read 'soon'")
    expect(page.get_by_label("Year", exact=True)).to_have_value("soon")
    page.wait_for_load_state()  # a script leaves the empty fields out of the address
    page.get_by_label("Year", exact=True).fill("2013..")
    page.get_by_role("button", name="Narrow").click()
    both = f"{len(held.ids(Filters(year='2013..', tags=['theme1'])))} papers"
    expect(page.get_by_role("status")).to_have_text(both)
    assert page.url.endswith("all/papers.html?year=2013..&tag=theme1")
    page.get_by_role("link", name="Remove the filter Year").click()
    expect(page.get_by_role("status")).to_have_text("77 papers")
    page.go_back()
    page.reload()
    expect(page.get_by_role("status")).to_have_text(both)
    page.goto(served + "papers/p2.html")
    venue, year = (link.bounding_box() for link in page.locator(".kicker a").all()[:2])
    assert year["width"] > year["height"] and venue["width"] <= page.viewport_size["width"]


def test_search_marks_words_and_narrows_a_draft(page, served, held):
    page.goto(enter(page, served) + "draft.html")
    box = page.get_by_role("combobox", name="Search")
    box.fill("honey AND")
    box.press("Enter")
    expect(page.locator(".notice")).to_contain_text("`AND` at character 7")
    box.fill("honey NOT wasp")
    box.press("Enter")
    expect(page.locator("#list a[href^=papers]")).to_contain_text("bees & bumblebees")
    expect(page.locator("#list mark")).to_have_text(["honey", "honey"], ignore_case=True)
    text = held.show("p3")["abstract"]
    page.goto(served + "draft.html")
    page.locator("textarea").fill(text)
    page.get_by_role("button", name="Find similar papers").click()
    page.get_by_label("Year", exact=True).fill("2011..")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Remove the filter Year")).to_be_visible()
    page.get_by_role("link", name="Next").click()
    expect(page.get_by_role("status")).to_contain_text("29–56 of")
    page.reload()
    wanted = held.similar(text=text, k=29, filters=Filters(year="2011.."))[-1]["id"]
    expect(page.locator("#list [data-paper]").first).to_have_attribute("data-paper", wanted)
    expect(page.locator("textarea")).to_have_value(text)
    assert text.split()[4] not in page.url


@pytest.mark.parametrize("edition", ["explorer", "site"])
def test_bars_letters_and_dois_lead_to_their_papers(page, edition, served, shelf, site_of, held):
    root = enter(page, served) if edition == "explorer" else f"{site_of(shelf).as_uri()}/"
    topic = max(held.topics(), key=lambda each: each["papers"])["id"]
    for path, filters in (
        (f"topics/{topic}.html", {"main_topic": topic}),
        (address("venues", "Nature"), {"exact_venue": "Nature"}),
    ):
        page.goto(root + path)
        page.locator(".columns a").filter(has_text="2013").click()
        expect(page.locator("#y2013")).to_be_in_viewport()
        expect(page.locator("#y2013 + ol li")).to_have_count(len(held.ids(Filters(year=2013, **filters))))
    page.goto(root + "all/venues.html")
    page.get_by_role("link", name="Ж", exact=True).click()
    expect(page.get_by_role("link", name="Жournal")).to_be_in_viewport()
    expect(page.locator("#initial-O + ol a")).to_have_text(["Ökournal", "Oournal"], ignore_case=True)
    box = page.get_by_role("combobox", name="Search")
    box.fill("uber bumb")
    expect(page.locator("#suggestions mark")).to_have_text(["Über", "bumb"])
    for typed in ("doi:10.1234/BEE", f"https://publisher.example/doi/{DOI}/full"):
        box.fill("")
        expect(page.locator("#suggestions")).to_be_hidden()
        box.fill(typed)
        expect(page.locator("#suggestions a")).to_contain_text(["bumblebees"])
