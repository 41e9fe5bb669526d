"""Writes a file so that a crash leaves the old one or the new one, whole."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

UNFINISHED = ".unfinished"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path`, whole, once the block ends without an error."""
    scratch = path.with_name(path.name + UNFINISHED)
    try:
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def write_json(path: Path, value: object) -> None:
    with replacing(path) as scratch:
        scratch.write_text(json.dumps(value), encoding="utf-8")
