import shutil

import pytest

from kg.loader.pipeline import load
from kg.queries import Library
from tests.corpus import records, write_records
from tests.views.work.calls import ODD_ID


@pytest.fixture(scope="session")
def untouched(tmp_path_factory):
    """More than a page of papers. `v100` may be `p100`, and so on, with a pair for each screen."""
    folder, rows = tmp_path_factory.mktemp("working"), records(210, sentences=2)
    rows[5] |= {"id": ODD_ID, "title": "<img src=x onerror=alert(1)> bees"}
    versions = [
        row | {"id": f"v{row['id'][1:]}", "year": row["year"] + 1, "venue": "Annals"} for row in rows[100:140:5]
    ]
    return load(write_records(folder / "papers.jsonl", [*rows, *versions]), folder / "library").library


@pytest.fixture(scope="module")
def held(untouched, tmp_path_factory):
    with Library(shutil.copytree(untouched, tmp_path_factory.mktemp("held") / "library")) as library:
        yield library


@pytest.fixture(scope="module")
def desk(held, serving):
    with serving(held.folder.path) as address:
        yield address
