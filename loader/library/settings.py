"""The sources and options that `library.json` remembers from load to load."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from kg.loader.atomic_files import write_json
from kg.loader.library.archive.ingest import NothingToLoadError
from kg.loader.library.archive.seen_files import SeenFile
from kg.loader.library.folder import Folder
from kg.loader.sources.discovery import enclosing


@contextmanager
def remembered_sources(
    folder: Folder, paths: list[str], options: dict[str, Any], choices: dict[str, Any]
) -> Iterator[dict[str, dict[str, Any]]]:
    """Yields all sources with their options, saved first so that a plain `kg load` can finish an interrupted one."""
    before = folder.settings()
    known = before.get("sources", {})
    for file in sorted(folder.given.glob("*.jsonl")):  # these have new paths if the library has moved
        known = known | {str(file): known.get(str(file), {})}
    sources = known | {path: known.get(path, {}) | options for path in paths}
    _save(folder, before | choices | {"sources": sources})
    try:
        yield sources
    except Exception as error:
        # A choice that made this load fail must not fail the next one.
        with suppress(OSError):
            is_void = isinstance(error, NothingToLoadError)
            _save(folder, before if is_void else before | {"sources": sources})
        raise


def forget_moved_sources(folder: Folder, seen: dict[str, SeenFile]) -> None:
    """Forget a source that no longer exists, once all its files have been found in other places."""
    settings = folder.settings()
    if gone := {source for source in settings["sources"] if not os.path.lexists(source)}:
        gone.difference_update(*(enclosing(path) for path, file in seen.items() if file.origin))
        kept = {source: options for source, options in settings["sources"].items() if source not in gone}
        _save(folder, settings | {"sources": kept})


def _save(folder: Folder, settings: dict[str, Any]) -> None:
    if settings != folder.settings():
        write_json(folder.settings_file, settings)
