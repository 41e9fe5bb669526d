"""A pytest plugin that keeps the tests of each costly fixture on one xdist worker."""

import pytest

_COSTLY = ("neo4j_server", "browsers", "installed", "cluster")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if group := next((name for name in _COSTLY if name in item.fixturenames), None):
            item.add_marker(pytest.mark.xdist_group(group))
