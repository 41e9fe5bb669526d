import pytest

from kg.queries import Library


@pytest.fixture(scope="module")
def examples(example_library):
    with Library(example_library) as library:
        yield library
