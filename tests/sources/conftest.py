import pytest

from kg.loader.sources.formats import read


@pytest.fixture
def load(tmp_path):
    """Saves text or bytes under a file name, and gives all that is read from it."""

    def load(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return list(read(path))

    return load
