"""The files that a draft may draw on. It may come from someone else, so those are only the ones in its folder."""

import os
from pathlib import Path

from kg.loader.errors import UnreadableError
from kg.loader.sources.decoding import read_text
from kg.loader.sources.file_checks import DOCUMENT_BYTES, check_size


class Project:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.omissions: list[str] = []
        self.embedded: dict[str, str] = {}  # by name: the files that LaTeX's `filecontents` would write
        self._room = DOCUMENT_BYTES

    def find(self, name: str, *folders: Path) -> Path | None:
        """The file of this name, from the project's folder or else from one of `folders`."""
        paths = [Path(os.path.realpath(folder / name)) for folder in (self.folder, *folders)]
        inside = [path for path in paths if path.is_relative_to(self.folder) and not name.startswith("~")]
        found = next(filter(os.path.isfile, inside), None)
        if found is None:
            self.omit(name, "there is no such file" if inside else "it lies outside the draft's folder")
        return found

    def omit(self, name: object, cause: object) -> None:
        self.omissions.append(f"{name!s:.200} was left out: {cause}")

    def part(self, path: Path) -> str:
        """The text of a file that the draft includes. All of these together have the limit of one document."""
        self._room -= path.stat().st_size
        if self._room < 0:
            raise UnreadableError(f"with the files that it includes, it passes the limit of {DOCUMENT_BYTES >> 20} MB")
        return self.text(path)

    def text(self, path: Path) -> str:
        try:
            check_size(path, path.stat().st_size, is_document=False)
            return read_text(path)
        except (OSError, UnreadableError) as error:
            self.omit(path.name, getattr(error, "strerror", error))
            return ""
