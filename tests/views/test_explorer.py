import json
from urllib.parse import urlencode, urlsplit

import psutil
import pytest
from selectolax.lexbor import LexborHTMLParser

from kg.loader.pipeline import load
from kg.queries import Library
from tests.conftest import EXAMPLES
from tests.corpus import records, write_records
from tests.views.client import request

PAPER = "reef-heat-stress"


def api(address, path, **query):
    answer = request(address, f"api/{path}", **query)
    assert answer.status == 200, answer.text
    return json.loads(answer.text)


def test_the_api_answers_as_the_library_does(explorer, example_library):
    with Library(example_library) as library:
        author = library.run("authors", k=1)[0]["id"]
        assert api(explorer, "paper", id=PAPER) == library.show(PAPER)
        assert api(explorer, "similar", id=PAPER, model="lsi", k=3) == library.similar(PAPER, model="lsi", k=3)
        assert api(explorer, "why", id=PAPER, other="reef-grazers") == library.why(PAPER, "reef-grazers")
        assert api(explorer, "search", q="coral") == library.search("coral")
        assert api(explorer, "topics") == library.topics()
        assert api(explorer, "topic", id="lda-1") == library.topic("lda-1")
        assert api(explorer, "trends") == library.trends()
        assert api(explorer, "author", id=author) == library.author(author)
        assert api(explorer, "papers", k=4) == library.papers(k=4)
        sent = {"body": json.dumps({"text": "coral"}), "headers": {"Content-Type": "application/json"}}
        assert api(explorer, "draft", method="POST", **sent) == library.similar(text="coral")


def test_openapi_describes_every_answer(explorer):
    document = json.loads(request(explorer, "openapi.json").text)
    listed = request(explorer, "api.html").text
    assert len(document["paths"]) >= 10
    for path, methods in document["paths"].items():
        assert path in listed
        for operation in methods.values():
            assert operation["responses"]["200"]["content"]["application/json"]["schema"]
    described = document["components"]["schemas"]["PaperPage"]["properties"]
    assert described.keys() == api(explorer, "paper", id=PAPER).keys()


def test_a_paper_page_holds_all_that_show_has(explorer, example_library):
    with Library(example_library) as library:
        paper = library.show(PAPER)
    page = LexborHTMLParser(request(explorer, f"papers/{PAPER}.html").text)
    page.strip_tags(["script"])
    related = [
        *paper["cites"],
        *paper["cited_by"],
        *(row for rows in paper["similar"].values() for row in rows),
    ]
    wanted = [paper["title"], paper["abstract"], paper["venue"], *paper["authors"], *paper["references"]]
    wanted += [row["title"] for row in related] + [row["text"] for row in paper["key_sentences"]]
    wanted += [row["word"] for row in paper["words"]] + [row["name"] for row in paper["topics"]]
    text = page.text()
    assert [each for each in [*wanted, *map(str, paper["lsi"])] if each not in text] == []


def test_a_path_in_a_request_is_never_read(explorer, tmp_path):
    (tmp_path / "notes.txt").write_text("Coral reefs bleach under heat stress.")
    for path, more in (("api/similar", {}), ("api/paper", {}), ("api/why", {"other": PAPER})):
        assert request(explorer, path, id=tmp_path / "notes.txt", **more).status == 404
    pasted = request(explorer, "draft.html", "POST", urlencode({"text": tmp_path / "notes.txt"}))
    assert pasted.status == 200 and "bleach" not in pasted.text


def test_weak_matches_are_said_once_if_all_are_weak_and_else_each(explorer):
    def page(text):
        return request(explorer, "draft.html", "POST", urlencode({"text": text})).text

    weak, mixed = page("Tariffs on Flemish wool, and stress among weavers"), page("Heat stress bleaches coral reefs")
    assert weak.count("Only weak matches") == 1 and '"why">weak match' not in weak
    assert "Only weak matches" not in mixed and '"why">weak match' in mixed
    assert "Only weak matches" in request(explorer, "search.html", q="Flemish wool stress").text


@pytest.mark.parametrize(
    ("path", "options", "status"),
    [
        ("", {"headers": {"Host": "example.org"}}, 400),
        ("", {"headers": {"Host": "localhost:8000"}}, 200),
        ("papers/nothing.html", {}, 404),
        ("all/papers.2.html", {}, 404),
        ("static/../views.py", {}, 404),
        ("api/cypher", {"q": "MATCH (n) RETURN n"}, 404),
        ("api/similar", {"id": PAPER, "k": 0}, 422),
        ("api/trends", {"year": "soon"}, 400),
        ("api/paper", {"method": "DELETE", "id": PAPER}, 405),
        ("draft.html", {"method": "POST", "headers": {"Content-Length": "99000000"}}, 413),
        ("draft.html", {"method": "POST", "body": "text=the"}, 200),
        ("search.html", {"q": "the \x00 ("}, 200),
    ],
)
def test_requests_get_the_right_status(explorer, path, options, status):
    assert request(explorer, path, **options).status == status


def test_it_listens_on_loopback_under_a_strict_policy(explorer):
    sockets = [each for child in psutil.Process().children() for each in child.net_connections()]
    port = urlsplit(explorer).port
    assert {each.laddr.ip for each in sockets if each.laddr.port == port} == {"127.0.0.1"}
    policy = request(explorer, "").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy


def test_a_taken_port_is_explained(kg, explorer, example_library):
    port = urlsplit(explorer).port
    assert f"Port {port} is in use" in kg("serve", "--port", port, library=example_library, code=1).stderr


def test_a_new_load_shows_without_a_restart(serving, library, tmp_path):
    (new,) = records(1)
    with serving(library) as address:
        assert new["title"] not in request(address, "").text
        load(write_records(tmp_path / "new.jsonl", [new]), library)
        assert new["title"] in request(address, "").text
        assert new["title"] in request(address, "papers/p0.html").text
        assert api(address, "suggest", q=new["title"][:14])[0]["page"] == "papers/p0.html"


def test_neo4j_gives_the_same_pages(serving, neo4j_uri, tmp_path):
    library = load(EXAMPLES, tmp_path / "library", neo4j=neo4j_uri).library
    with serving(library) as server, serving(library, "--neo4j", "embedded") as embedded:
        author = api(server, "suggest", q=api(server, "paper", id=PAPER)["authors"][0])[0]["page"]
        for path in ("", f"papers/{PAPER}.html", "topics/lda-1.html", "all/topics.html", author):
            first, second = request(server, path), request(embedded, path)
            assert (first.status, first.text) == (200, second.text)
