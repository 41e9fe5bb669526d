"""One headless Chromium for the whole test session: KG_TEST_CHROMIUM, else the one on PATH."""

import os
import shutil

import pytest

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


@pytest.fixture(scope="session")
def browser():
    """A Playwright `Browser`."""
    program = os.environ.get("KG_TEST_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if not program:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("These tests need Chromium. Put it on PATH, or name it in KG_TEST_CHROMIUM.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program)
        yield chromium
        chromium.close()
