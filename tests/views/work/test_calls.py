"""The calls that act on papers, and who may make them."""

import io
import json
import re
import shutil
import zipfile
from urllib.request import Request, urlopen

import pytest

from kg.queries import Filters
from kg.queries.exports.obsidian import notes_text
from kg.queries.exports.writers import to_text
from kg.views.web.work import choices
from tests.views.client import TOKEN, request
from tests.views.work.calls import ODD_ID, answer, finished, post

WRITES = {
    "tag": {"ids": ["p2"], "add": ["forged"]},
    "choice": {"ids": ["p2"]},
    "screen": {"session": "s", "action": "include", "id": "p2"},
    "merge": {"id": "p2", "other": "p3"},
    "keep-apart": {"id": "p2", "other": "p3"},
    "correct": {"id": "p2", "fields": {"year": 1999}},
}


@pytest.mark.parametrize("call", WRITES)
def test_a_write_needs_the_token_and_no_other_origin(desk, held, call):
    before, body = held.version(), WRITES[call]
    cookie = request(desk, "api/topics", token=TOKEN).headers["Set-Cookie"].split(";")[0]
    assert post(desk, call, body, authorization=None).status == 401
    assert post(desk, call, body, {"Cookie": cookie, "KG-Key": ""}, authorization=None).status == 403
    for foreign in ({"Origin": "null"}, {"Origin": "http://127.0.0.1"}, {"Sec-Fetch-Site": "same-site"}):
        assert post(desk, call, body, foreign).status == 403
    assert request(desk, f"api/{call}", **body).status == 404
    assert held.version() == before and f"POST /api/{call}" in request(desk, "api.html").text


@pytest.mark.parametrize(
    ("call", "body", "status", "words"),
    [
        ("tag", {"ids": ["p2", "bees"], "add": ["x"]}, 404, "No paper has the id 'bees'"),
        ("tag", {"ids": ["p2"], "add": [" \u200b"]}, 400, "empty"),
        ("tag", {"ids": ["p2"], "add": ["x" * 201]}, 400, "too long"),
        ("tag", {"ids": ["p2"]}, 400, "Name a tag"),
        ("tag", {"ids": ["p2"], "add": ["include", "Exclude"]}, 400, "both"),
        ("merge", {"id": "p2", "other": "p2"}, 400, "two different"),
        ("merge", {"id": "p2", "other": __file__}, 404, "No paper has the id"),
        ("correct", {"id": "p2", "fields": {"year": "soon"}}, 400, "a year such as"),
        ("correct", {"id": "p2", "fields": {"paper": "p3"}}, 400, "no field 'paper'"),
        ("correct", {"id": "p2", "fields": {}}, 400, "No field"),
        ("screen", {"session": "s", "action": "include", "id": "bees"}, 404, "No paper has the id"),
    ],
)
def test_a_wrong_write_is_explained_and_changes_nothing(desk, held, call, body, status, words):
    before, refusal = held.version(), post(desk, call, body)
    assert refusal.status == status and words in json.loads(refusal.text)["detail"]
    assert held.version() == before


def test_a_program_tags_and_the_users_tags_are_told_from_keywords(desk):
    assert answer(desk, "tag", {"ids": [ODD_ID, "p6"], "add": [" my  own "], "remove": ["theme1"]}) == {"papers": 2}
    assert answer(desk, "own-tags", {"ids": [ODD_ID, "p7", "none"]})[2:] == [{"tag": "my own", "ids": [ODD_ID]}]
    assert json.loads(request(desk, "api/tags", id=ODD_ID).text) == ["theme0", "my own"]
    assert json.loads(request(desk, "api/tags", id="p6").text) == ["my own"]


def test_every_format_downloads_what_the_command_writes(desk, held):
    choice = answer(desk, "choice", {"ids": ["p9", ODD_ID, "none", "p9"]})
    records = held.records(choice["ids"])
    assert choice["ids"] == ["p9", ODD_ID]
    for format in ("bibtex", "ris", "csl", "csv", "ids"):
        assert request(desk, f"chosen/{choice['name']}/{format}").text == to_text(format, records)
    with urlopen(
        Request(f"{desk}chosen/{choice['name']}/markdown", headers={"Authorization": f"token {TOKEN}"})
    ) as got:
        notes = zipfile.ZipFile(io.BytesIO(got.read()))
    assert {notes.read(name).decode() for name in notes.namelist()} == set(notes_text(held, records))
    assert "earlier run" in request(desk, "chosen/0123.html").text


def test_a_wrong_filter_is_told_beside_its_form(desk):
    name = answer(desk, "choice", {"ids": ["p9"]})["name"]
    page = request(desk, f"like/{name}.html", year="soon").text
    assert 'value="soon"' in page and "Write it like" in page


def test_a_sample_stands_for_many_papers_and_none_of_them_is_a_hit(held):
    ids = (
        held.ids(Filters(tags=["theme2"]))[:-2]
        + held.ids(Filters(tags=["theme3"]))
        + held.ids(Filters(tags=["theme4"]))
    )
    sample = choices._sample(ids, papers=100_000)
    hits = choices._nearest(held, ids, sample, Filters(), 0)["hits"]
    assert len(set(sample)) == 100 < len(ids) and hits and not {hit["id"] for hit in hits} & set(ids)


def test_a_session_outlasts_a_merge_and_a_failed_rebuild_says_why(desk, held):
    shown = answer(desk, "screen", {"session": "long"}, venue="Annals")["paper"]["id"]
    twin = shown.replace("v", "p")
    merged = finished(desk, answer(desk, "merge", {"id": shown, "other": twin}))
    assert (merged["state"], merged["page"]) == ("done", f"papers/{twin}.html")
    assert request(desk, f"papers/{shown}.html").headers["Location"] == f"/papers/{twin}.html"
    answer(desk, "screen", {"session": "long", "action": "include", "id": shown}, venue="Annals")
    assert held.ids(Filters(tags=["include"])) == [twin]
    held.folder.corrections.write_text((before := held.folder.corrections.read_text()) + "[oops")
    failed = finished(desk, answer(desk, "correct", {"id": shown, "fields": {"year": 1999}}))
    held.folder.corrections.write_text(before)
    assert failed["state"] == "failed" and "not valid TOML" in failed["problem"]


def test_a_copy_of_a_library_does_not_share_its_choice(desk, held, serving, tmp_path):
    def identity(address):
        return re.search(r'"id": "(\w+)"', request(address, "library.js").text)[1]

    with serving(shutil.copytree(held.folder.path, tmp_path / "copy")) as other:
        assert identity(other) != identity(desk)


def test_a_site_has_none_of_it(site_of, example_library):
    files = [path for path in site_of(example_library).rglob("*") if path.is_file()]
    marks = re.compile(r"work/|data-tools|id=\"dock\"|KG-Key|(?:screen|duplicates|correct)\.html")
    assert files and [path for path in files if marks.search(path.read_text("utf-8"))] == []
