"""A site's folder. Its marker lists the files that kg wrote, and kg touches no other."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kg.loader.atomic_files import replacing
from kg.loader.errors import KgError

MARKER = ".kg-site"
_HEADER = "# kg site wrote these files, and replaces or deletes them when it writes here again."
_OURS = re.compile(r"(?:[a-z]+/)?[a-z0-9][a-z0-9_.-]*\.(?:html|css|js)")


def _earlier_files(folder: Path) -> set[str]:
    if (folder / MARKER).is_file():
        lines = (folder / MARKER).read_text(encoding="utf-8", errors="replace").splitlines()
        return set(filter(_OURS.fullmatch, lines))
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise KgError(f"{folder} exists and was not written by `kg site`. Name a new or empty folder.")
    return set()


def _mark(folder: Path, files: set[str]) -> None:
    with replacing(folder / MARKER) as scratch:
        scratch.write_text("\n".join([_HEADER, *sorted(files), ""]), encoding="utf-8")


@contextmanager
def claimed(folder: Path, files: set[str]) -> Iterator[None]:
    """Make room for `files`, and after the block delete what an earlier site had besides."""
    earlier = _earlier_files(folder)
    for name in sorted(files - earlier):
        if (folder / name).exists():
            raise KgError(f"{folder / name} was not written by `kg site`, which needs that name. Move it away.")
    folder.mkdir(parents=True, exist_ok=True)
    _mark(folder, earlier | files)  # first, so that an interrupted run can be repeated
    for parent in {Path(name).parent for name in files}:
        (folder / parent).mkdir(exist_ok=True)
    yield
    for name in earlier - files:
        (folder / name).unlink(missing_ok=True)
    for parent in {Path(name).parent for name in earlier - files}:
        with suppress(OSError):
            (folder / parent).rmdir()
    _mark(folder, files)
