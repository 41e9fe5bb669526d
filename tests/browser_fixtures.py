"""Real browsers, each started once: KG_TEST_CHROMIUM and KG_TEST_FIREFOX, else those on PATH."""

import os
import shutil
from functools import cache
from itertools import product, starmap
from typing import NamedTuple

import pytest

PROGRAMS = {
    "chromium": ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable"),
    "firefox": ("firefox-esr", "firefox"),
}


class Screen(NamedTuple):
    browser: str
    width: int
    scheme: str

    def __str__(self):
        return "-".join(map(str, self))


EVERY_SCREEN = list(starmap(Screen, product(PROGRAMS, (1280, 390), ("light", "dark"))))
USUAL_SCREENS = [Screen("chromium", 1280, "light"), Screen("firefox", 390, "dark")]


def pytest_addoption(parser):
    parser.addoption("--every-screen", action="store_true", help="Both browsers at both widths, in light and dark.")


def pytest_generate_tests(metafunc):
    if "screen" in metafunc.fixturenames:
        usual = USUAL_SCREENS if metafunc.definition.get_closest_marker("both_browsers") else USUAL_SCREENS[:1]
        metafunc.parametrize("screen", EVERY_SCREEN if metafunc.config.getoption("every_screen") else usual, ids=str)


def _program(name):
    variable = f"KG_TEST_{name.upper()}"
    if not (program := os.environ.get(variable) or next(filter(None, map(shutil.which, PROGRAMS[name])), None)):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"These tests need {name.title()}. Put it on PATH, or name it in {variable}.")
    return program


@pytest.fixture(scope="session")
def browsers():
    """Gives the Playwright `Browser` for a screen."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:

        @cache
        def chromium():
            return playwright.chromium.launch(executable_path=_program("chromium"))

        @cache
        def firefox(scheme):
            """A stock Firefox takes its colour scheme from its preferences alone."""
            preferences = {"layout.css.prefers-color-scheme.content-override": ("dark", "light").index(scheme)}
            return playwright.firefox.launch(
                channel="moz-firefox", executable_path=_program("firefox"), firefox_user_prefs=preferences
            )

        yield lambda screen: chromium() if screen.browser == "chromium" else firefox(screen.scheme)


@pytest.fixture(scope="session")
def browser(browsers):
    return browsers(USUAL_SCREENS[0])
