import os

import pytest

from kg.loader.errors import KgError
from kg.loader.models.embeddings import model_files
from kg.loader.pipeline import load
from kg.queries import Library
from tests.conftest import EXAMPLES
from tests.corpus import write_records

ROWS = [
    {"id": "cars", "title": "Automobile crashes on highways", "authors": ["Ada Driver"]},
    {"id": "roads", "title": "Traffic accidents involving motor vehicles", "authors": ["Ben Rider"]},
    {"id": "bread", "title": "Sourdough fermentation and yeast", "authors": ["Cy Baker"]},
]


@pytest.fixture(scope="module")
def model():
    try:
        model_files(may_download=True)
    except KgError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))


def test_embeddings_find_meaning_without_shared_words(model, tmp_path):
    library = Library(load(write_records(tmp_path / "in.jsonl", ROWS), tmp_path / "lib").library)
    assert library.similar("cars") == []
    load(library=tmp_path / "lib", embeddings=True)
    assert library.similar("cars")[0]["id"] == library.similar("cars", model="embedding")[0]["id"] == "roads"
    assert library.experts(text="baking a loaf")[0]["author"] == "Cy Baker"
    library.remove(["cars", "roads", "bread"])
    assert library.similar(text="baking a loaf") == []


def test_nothing_is_downloaded_without_the_flag(kg, tmp_path):
    kg("load", EXAMPLES, library=tmp_path / "lib", env={"HF_HOME": str(tmp_path / "hub")})
    assert not (tmp_path / "hub").exists()
