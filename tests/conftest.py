import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from kg.loader.pipeline import load

pytest_plugins = ["tests.browser_fixtures", "tests.neo4j_fixtures"]

EXAMPLES = Path(__file__).parent.parent / "examples"
KG = Path(sys.executable).with_name("kg")


def pytest_configure():
    # The developer's own library and server must never be what a test writes to.
    for name in ("KG_LIBRARY", "KG_NEO4J"):
        os.environ.pop(name, None)


@pytest.fixture(scope="session")
def example_library(tmp_path_factory):
    """Shared, so only for reading."""
    return load(EXAMPLES, tmp_path_factory.mktemp("examples") / "library").library


@pytest.fixture
def library(example_library, tmp_path):
    return shutil.copytree(example_library, tmp_path / "library")


@pytest.fixture(scope="session")
def kg():
    """Run the real command, and require its exit code."""

    def run(*arguments, library, code=0, env=None, **options):
        done = subprocess.run(
            [KG, *map(str, arguments)],
            env=os.environ | {"KG_LIBRARY": str(library)} | (env or {}),
            capture_output=True,
            encoding="utf-8",
            **{"timeout": 300} | options,
        )
        assert done.returncode == code, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run
