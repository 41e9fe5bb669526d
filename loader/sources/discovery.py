"""Which files a source stands for."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from kg.loader.records import Problem
from kg.loader.sources.formats import SUFFIXES, why_not_loaded

# What a folder is, by the files that it holds.
_MARKED = {
    "a site that kg wrote": {".kg-site"},
    "a kg library": {"library.json", "corrections.toml"},
    "a Python environment": {"pyvenv.cfg"},
}
_NOT_PAPERS = frozenset({"thumbs.db", "desktop.ini", "notice", "license"})


def discover(sources: Iterable[str], library: Path) -> tuple[list[str], list[Problem]]:
    """The files to read, in a fixed order, and the ones passed over. Hidden files and folders are neither."""
    files: dict[str, None] = {}
    passed_over: list[Problem] = []
    visited = {str(library)}

    def unlistable(error: OSError) -> None:
        passed_over.append(Problem((error.strerror or "cannot be listed").lower(), file=error.filename))

    for source in sources:
        if not os.path.isdir(source):  # noqa: PTH112 (never raises)
            files[source] = None
            continue
        for folder, subfolders, names in os.walk(source, onerror=unlistable, followlinks=True):
            real = os.path.realpath(folder)
            kind = next((kind for kind, markers in _MARKED.items() if markers.issubset(names)), None)
            if real in visited or kind:
                passed_over += [Problem(f"this folder is {kind}", file=real)] * (real not in visited)
                subfolders.clear()
                visited.add(real)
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
                    passed_over.append(Problem(why_not_loaded(name), file=path))
    return list(files), passed_over


def enclosing(path: str) -> Iterator[str]:
    """The path, and then each folder around it: all the sources that could stand for it."""
    while path:
        yield path
        path = path.rpartition(os.sep)[0]
