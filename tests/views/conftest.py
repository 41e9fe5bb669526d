import os
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from kg.loader.pipeline import load
from tests.conftest import KG
from tests.corpus import records, write_records
from tests.views.client import TOKEN
from tests.views.oddities import odd_records


@contextmanager
def _serving(library, *options, token=TOKEN, program=(KG,)):
    command = [*program, "serve", "--port", "0", "--library", library, *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | {"KG_TOKEN": token}) as server:
        try:
            yield server.stdout.readline().split()[1]
        finally:
            server.terminate()


@pytest.fixture(scope="session")
def serving():
    """`with serving(library) as address` runs the real command. With `token=""` the address holds a random one."""
    return _serving


@pytest.fixture(scope="session")
def explorer(example_library):
    with _serving(example_library) as address:
        yield address


def _loaded(folder, rows):
    return load(write_records(folder / "papers.jsonl", rows), folder / "library").library


@pytest.fixture
def library_of(tmp_path):
    return lambda rows: _loaded(tmp_path, rows)


@pytest.fixture(scope="session")
def odd_library(tmp_path_factory):
    return _loaded(tmp_path_factory.mktemp("private-folder"), odd_records())


@pytest.fixture(scope="session")
def themed_library(tmp_path_factory):
    """Enough papers for a dense map, and for lists of two pages."""
    return _loaded(tmp_path_factory.mktemp("themed"), records(260, themes=6, sentences=14))


@pytest.fixture(scope="session")
def site_of(kg, tmp_path_factory):
    sites = {}

    def site(library):
        if library not in sites:
            sites[library] = tmp_path_factory.mktemp("site")
            kg("site", sites[library], library=library)
        return sites[library]

    return site


@pytest.fixture
def page(browsers, screen):
    """A tab that fails its test on any console message, dialog, or request off this machine."""
    size, faults = {"width": screen.width, "height": 900}, []
    context = browsers(screen).new_context(viewport=size, color_scheme=screen.scheme)
    tab = context.new_page()

    def check(route):
        address = urlsplit(route.request.url)
        if address.scheme == "file" or address.hostname == "127.0.0.1":
            route.continue_()
        else:
            faults.append(route.request.url)
            route.abort()

    context.route("**", check)
    tab.on("console", lambda message: message.type in ("error", "warning") and faults.append(message.text))
    tab.on("pageerror", lambda error: faults.append(error))
    tab.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    yield tab
    context.close()
    assert faults == []
