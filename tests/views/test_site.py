import re
import shutil
from urllib.parse import urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from kg.queries import Library
from kg.views.web import site as writing
from kg.views.web.addresses import PAGE, address
from kg.views.web.pages import Edition
from tests.corpus import records
from tests.views.client import request
from tests.views.oddities import IDS, MARKUP


def parsed(path):
    return LexborHTMLParser(path.read_text(encoding="utf-8"))


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def check_links(site):
    """Every link is relative and leads to a file, and every page can be reached."""
    reached, waiting = {site / "index.html", site / "search.html"}, [site / "index.html"]
    while waiting:
        source = waiting.pop()
        for node in parsed(source).css("[href]:not([rel=icon]), [src], [action]"):
            link = urlsplit(next(filter(None, map(node.attributes.get, ("href", "src", "action")))))
            if link.scheme in ("http", "https") and node.tag == "a":
                continue
            assert not link.scheme and not link.path.startswith("/"), (source, link)
            target = (source.parent / link.path).resolve() if link.path else source
            assert target.is_file() and site in target.parents, (source, link)
            if target.suffix == ".html" and target not in reached:
                reached.add(target)
                waiting.append(target)
    assert reached == set(site.rglob("*.html"))


@pytest.mark.parametrize("name", ["example_library", "odd_library", "themed_library"])
def test_no_link_is_broken(site_of, request, name):
    check_links(site_of(request.getfixturevalue(name)))


@pytest.mark.parametrize("rows", [records(1), [{"title": "The"}, {"title": "Bees and flowers"}], [{"title": "1984"}]])
def test_the_smallest_libraries_make_a_site(library_of, tmp_path, rows):
    with Library(library_of(rows)) as library:
        library.pinned(lambda pinned: writing.write_site(pinned, tmp_path / "site", Edition("Few", True)))
    check_links(tmp_path / "site")
    assert len(list((tmp_path / "site/papers").iterdir())) == len(rows)


def test_the_site_and_the_explorer_show_the_same(site_of, example_library, explorer):
    def shown(page):
        for private in page.css("#record, .live"):  # `live` marks what needs a server
            private.decompose()
        for listed in page.css("[data-paper]"):
            del listed.attrs["data-paper"]
        for narrowing in page.css(".columns a, #topics a, #venues a"):
            del narrowing.attrs["href"]
        for all_sentences in page.css("#sentences details"):
            all_sentences.decompose()
        main = "".join(page.css_first("main").html.split())
        return re.sub(r'"similar","(?:[^"\\]|\\.)*"', "", main)  # the explorer asks later for a link's reasons

    site = site_of(example_library)
    for path in site.glob("*/*.html"):
        answer = request(explorer, path.relative_to(site).as_posix())
        assert shown(parsed(path)) == shown(LexborHTMLParser(answer.text)), path


def test_workers_write_what_one_process_writes(site_of, odd_library, tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "_PAGES_PER_WORKER", 10)
    with Library(odd_library) as library:
        library.pinned(lambda pinned: writing.write_site(pinned, tmp_path, Edition("Paper library", True, 10)))
    assert contents(tmp_path) == contents(site_of(odd_library))


def test_nothing_private_is_published(site_of, odd_library):
    everything = b"".join(contents(site_of(odd_library)).values())
    for private in ("private-folder", "papers.jsonl", "/home/someone", "javascript:", "reject-this"):
        assert private.encode() not in everything
    assert b'href="https://example.org/a?b=1&amp;c=2"' in everything


def test_any_id_has_its_own_page(site_of, odd_library):
    site = site_of(odd_library)
    assert len({path.name.lower() for path in (site / "papers").iterdir()}) == 14
    for name in IDS:
        assert parsed(site / address("papers", name)).css_first("#record dd").text() == name
    assert parsed(site / address("papers", "Smith")).css_first("h1").text() == MARKUP


@settings(derandomize=True, deadline=None)
@given(st.sets(st.text(min_size=1) | st.text("aA-._", min_size=1) | st.sampled_from(["nul", "COM1"])))
def test_addresses_are_safe_and_distinct(names):
    addresses = {address("papers", name).lower() for name in names}
    assert len(addresses) == len(names)
    assert all(PAGE.fullmatch(each) and len(each) < 100 and "/nul." not in each for each in addresses)


def test_ten_sentences_are_quoted_unless_more_are_asked_for(kg, site_of, library_of, tmp_path):
    library = library_of(records(6, sentences=30))
    with Library(library) as held:
        paper = held.show("p0")
    sentences = [each["text"] for each in paper["key_sentences"]]
    kg("site", tmp_path / "more", "--sentences", 15, library=library)
    for site, count in ((site_of(library), 10), (tmp_path / "more", 15)):
        everything = b"".join(contents(site).values()).decode()
        assert all(each in everything for each in sentences[:count])
        unquoted = [each for each in sentences[count:] if each not in paper["abstract"]]
        assert unquoted and not any(each in everything for each in unquoted)


@pytest.mark.parametrize("name", ["index.html", ".git/config"])
def test_someone_elses_folder_is_refused(kg, example_library, tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    assert "not written by `kg site`" in kg("site", tmp_path, library=example_library, code=1).stderr
    assert contents(tmp_path) == {name: b"mine"}


def test_writing_again_drops_old_pages_and_keeps_the_users_files(kg, site_of, example_library, odd_library, tmp_path):
    site = shutil.copytree(site_of(example_library), tmp_path / "site")
    own = {"CNAME": b"a", ".git/config": b"b", "papers/notes.html": b"c", "about.html": b"d"}
    (site / ".git").mkdir()
    for name, content in own.items():
        (site / name).write_bytes(content)
    kg("site", site, library=odd_library)
    assert contents(site) == contents(site_of(odd_library)) | own


def test_a_users_file_in_the_way_stops_the_writing(kg, site_of, example_library, odd_library, tmp_path):
    site = shutil.copytree(site_of(example_library), tmp_path / "site")
    (site / "papers/smith.html").write_text("mine")
    before = contents(site)
    assert "smith.html" in kg("site", site, library=odd_library, code=1).stderr
    assert contents(site) == before
