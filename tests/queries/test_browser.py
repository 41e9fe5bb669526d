"""The favourites and the style sheet, on a real Neo4j and in its real Browser."""

import base64
import json
import random
import re
from contextlib import closing
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest

from kg.loader.pipeline import load
from kg.queries import Library, lookup
from kg.queries.catalog import names, saved_queries, saved_query
from kg.queries.exports.neo4j_browser import favourite, literal
from tests.conftest import EXAMPLES
from tests.corpus import write_records
from tests.queries.saved_cases import HOSTILE, awkward_records, seeded_arguments

PAPER_COLOUR = "#2F6DB0"  # as in the style sheet
DROP = """([name, content]) => {
    const transfer = new DataTransfer()
    transfer.items.add(new File([Uint8Array.from(atob(content), each => each.charCodeAt(0))], name))
    return transfer
}"""


def test_the_command_writes_a_flat_zip_and_keeps_an_edited_style(kg, example_library, tmp_path):
    folder = tmp_path / "new" / "folder"
    files = json.loads(kg("browser", folder, "--format", "json", library=example_library).stdout)
    with ZipFile(files["favourites"]) as archive:
        assert sorted(archive.namelist()) == [f"{name}.cypher" for name in names()]
        text = archive.read("draw_paper.cypher").decode()
    with Library(example_library) as library:
        assert f"'{library.run('central')[0]['id']}' AS the_paper" in text
    assert text.startswith("// Draw a paper's neighbours\n")
    style = folder / "kg-style.grass"
    assert "node.Paper" in style.read_text()
    style.write_text("node { color: #000000; }")
    kg("browser", library=example_library, cwd=folder)
    assert style.read_text() == "node { color: #000000; }"
    assert sorted(path.name for path in folder.iterdir()) == ["kg-favourites.zip", "kg-style.grass"]


def test_a_file_in_place_of_the_folder_is_named(kg, example_library, tmp_path):
    (tmp_path / "taken").write_text("mine")
    assert "taken" in kg("browser", tmp_path / "taken", library=example_library, code=1).stderr
    assert (tmp_path / "taken").read_text() == "mine"


def test_a_query_is_printed_as_its_file_with_or_without_a_library(kg, example_library, tmp_path):
    done = kg("queries", "words", library=example_library)
    assert done.stdout == saved_query("words").text
    assert re.search(r"\n:param papers => \['[\w-]+'\];\n:param k => 100;\n", done.stderr)
    assert ":param papers => ['<papers>'];" in kg("queries", "words", library=tmp_path / "none").stderr


def test_neo4j_reads_any_literal_back(neo4j_driver):
    rng, pieces = random.Random(0), [*"\\\\\\'\"`\n\r\t\x00\u2028$;{é😀 ", "u0027", "u005c", "u", "//", "/*"]
    values = [[], 0, 2024, HOSTILE, *("".join(rng.choices(pieces, k=rng.randrange(9))) for _ in range(500))]
    assert neo4j_driver.execute_query(f"RETURN {literal(values)}", database_="neo4j").records[0][0] == values


def test_each_favourite_gives_the_rows_of_its_query(tmp_path, neo4j_uri, subtests):
    path = tmp_path / "library"
    load(write_records(tmp_path / "papers.jsonl", awkward_records()), path, neo4j=neo4j_uri)

    def check(snapshot):
        for query in saved_queries():
            with subtests.test(query.name):
                filled = lookup.resolved(snapshot, query.name, {})
                hostile = {"paper": HOSTILE} if "paper" in filled else seeded_arguments(path, query, 1)[0]
                for arguments in (filled, filled | hostile):
                    rows = snapshot.graph.rows(favourite(query, arguments))
                    assert repr(rows) == repr(snapshot.ask(query.name, **arguments))
        assert snapshot.graph.where == neo4j_uri

    with Library(path) as library:
        library._answer(check)


@pytest.fixture
def page(browser, neo4j_server, neo4j_uri, tmp_path):
    """Browser, connected to the examples. It must call no other host."""
    load(EXAMPLES, tmp_path / "library", neo4j=neo4j_uri)
    hosts = set()

    def pass_only_loopback(route):
        hosts.add(host := urlsplit(route.request.url).hostname)
        route.continue_() if host == "127.0.0.1" else route.abort()

    with closing(browser.new_context(viewport={"width": 1500, "height": 1000})) as context:
        context.set_default_timeout(45_000)
        context.route("**/*", pass_only_loopback)
        page = context.new_page()
        page.on("websocket", lambda socket: hosts.add(urlsplit(socket.url).hostname))
        page.goto(neo4j_server.ports().browser)
        page.get_by_test_id("username").fill("neo4j")
        page.get_by_test_id("password").fill(neo4j_server.password())
        page.get_by_test_id("connect").click()
        page.get_by_text("You are connected").first.wait_for()
        yield page
    assert hosts == {"127.0.0.1"}


def drop(page, file):
    transfer = page.evaluate_handle(DROP, [file.name, base64.b64encode(file.read_bytes()).decode()])
    for event in ("dragover", "drop"):
        page.get_by_test_id("main").dispatch_event(event, {"dataTransfer": transfer})


def newest_frame(page, command):
    return page.get_by_test_id("frame").filter(has_text=command).first


def click_favourite(page, title):
    item = page.get_by_test_id("savedScriptListItem").filter(has=page.get_by_test_id(f"scriptTitle-{title}"))
    item.hover()
    item.get_by_test_id("savedScriptsButton-Run").click()
    return newest_frame(page, title)


def type_in(page, text):
    page.get_by_test_id("activeEditor").locator("textarea").focus()
    page.keyboard.insert_text(text)
    page.get_by_test_id("editor-Run").click()


def test_browser_imports_the_files_and_draws(page, kg, tmp_path):
    from playwright.sync_api import expect

    expect.set_options(timeout=45_000)
    library = tmp_path / "library"
    kg("browser", tmp_path, library=library)
    drop(page, tmp_path / "kg-style.grass")
    page.get_by_test_id("exportGraSSButton").wait_for(state="attached")
    drop(page, tmp_path / "kg-favourites.zip")
    page.get_by_test_id("navigationFavorites").click()
    for query in saved_queries():
        expect(page.get_by_test_id(f"scriptTitle-{query.title}")).to_have_count(1)

    neighbours = click_favourite(page, "Draw a paper's neighbours")
    expect(neighbours.locator(f"g.node circle[fill='{PAPER_COLOUR}']")).to_have_count(9)
    for query in saved_queries():
        if query.name.startswith("draw_") and query.name != "draw_paper":
            frame = click_favourite(page, query.title)
            frame.locator("g.relationship").first.wait_for(state="attached")
            assert 3 <= frame.locator("g.node").count() <= 40, query.name

    by_hand = kg("queries", "words", library=library)
    type_in(page, by_hand.stderr[by_hand.stderr.index(":param") :])
    expect(newest_frame(page, ":param").locator("[data-testid=multi-statement-list-icon]")).to_have_count(2)
    type_in(page, by_hand.stdout)
    best = json.loads(kg("run", "words", "--format", "json", library=library).stdout)[0]["word"]
    expect(newest_frame(page, "top words").get_by_role("cell", name=f'"{best}"').first).to_be_visible()
