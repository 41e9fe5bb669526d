"""Which files a source stands for."""

import os
from collections.abc import Iterable
from pathlib import Path

from kg.loader.records import Problem
from kg.loader.sources.formats import SUFFIXES

# A folder that holds one of these is kg's own output.
_OWN_MARKERS = frozenset({".kg-site", "corrections.toml"})
_NOT_PAPERS = frozenset({"thumbs.db", "desktop.ini", "notice", "license"})


def discover(sources: Iterable[str], library: Path) -> tuple[list[str], list[Problem]]:
    """The files to read, in a fixed order, and the ones passed over. Hidden files and folders are neither."""
    files: dict[str, None] = {}
    passed_over: list[Problem] = []
    visited = {str(library)}

    def unlistable(error: OSError) -> None:
        passed_over.append(Problem((error.strerror or "cannot be listed").lower(), file=error.filename))

    for source in sources:
        if not Path(source).is_dir():
            files[source] = None
            continue
        for folder, subfolders, names in os.walk(source, onerror=unlistable, followlinks=True):
            real = os.path.realpath(folder)
            if real in visited or (folder != source and not _OWN_MARKERS.isdisjoint(names)):
                subfolders.clear()
                continue
            visited.add(real)
            subfolders[:] = sorted(name for name in subfolders if not name.startswith((".", "__MACOSX")))
            for name in sorted(names):
                if name.startswith((".", "~$")) or name.lower() in _NOT_PAPERS:
                    continue
                path = f"{real.rstrip(os.sep)}{os.sep}{name}"
                if name[name.rfind(".") :].lower() in SUFFIXES:
                    files[path] = None
                else:
                    passed_over.append(Problem("not a kind of file that kg reads", file=path))
    return list(files), passed_over
