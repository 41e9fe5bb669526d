"""Finds the PDFs that an export's file field names."""

import os.path
import re
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

_SEPARATOR = re.compile(r"(?<!\\);|\n")
# Zotero, JabRef and Mendeley write `description:path:type`, and newer JabRef adds `:address`.
_DESCRIBED = re.compile(r"(?:\\.|[^:\\])*:(.+?\.pdf):.*", re.IGNORECASE)
_ESCAPE = re.compile(r"\{\\([_&%#$])\}|\\([\\:;_&%#${}])")
_ENDNOTE = "internal-pdf://"
_DRIVE = re.compile(r"/?([A-Za-z]:[/\\].*)")


def pdf_paths(field: str, folder: Path) -> list[str]:
    """Absolute paths, which may not exist. Relative ones start from `folder`, where the export is."""
    items = [item.strip() for item in _SEPARATOR.split(field.replace("\0", ""))]
    paths = (
        _in_endnote_library(path, folder) if item.startswith(_ENDNOTE) else _locate(path, folder)
        for item, path in zip(items, map(_written_path, items), strict=True)
        if path.lower().endswith(".pdf") and "://" not in path
    )
    return list(dict.fromkeys(paths))


def file_item(path: str) -> str:
    """A path as a file field holds it."""
    return re.sub(r"[\\;]", r"\\\g<0>", path)


def _written_path(item: str) -> str:
    if address := re.match(r"file:(?://(?:localhost)?|(?=/))|internal-pdf://", item):
        return unquote(item[address.end() :]).replace("\0", "")
    item = item.replace("$\\backslash$", "\\")
    if described := _DESCRIBED.fullmatch(item):
        item = described[1]
    return _ESCAPE.sub(lambda match: match[1] or match[2], item)


def _in_endnote_library(written: str, folder: Path) -> str:
    """EndNote keeps the PDFs of `Name.enl` in `Name.Data/PDF`, and its export does not say where that is."""
    candidates = (place / written for place in _endnote_folders(folder))
    return next(map(os.path.normpath, filter(os.path.isfile, candidates)), "") or _locate(written, folder)


@lru_cache(maxsize=1)
def _endnote_folders(folder: Path) -> list[Path]:
    beside_or_above = (data for place in (folder, folder.parent) for data in sorted(place.glob("*.[Dd]ata")))
    return [place / "PDF" for place in (folder, *beside_or_above)]


def _locate(written: str, folder: Path) -> str:
    drive = _DRIVE.fullmatch(written)
    path = (drive[1] if drive else written).replace("\\", "/")
    # Mendeley drops the leading slash, and an export from another computer may have its PDFs beside it.
    candidates = [folder / os.path.expanduser(path), Path("/", path)]  # noqa: PTH111 (never raises)
    if drive or path.startswith("/"):
        candidates.append(folder.joinpath(*PureWindowsPath(path).parts[-2:]))
        candidates.append(folder / PureWindowsPath(path).name)
    return os.path.normpath(next(filter(os.path.isfile, candidates), candidates[0]))
