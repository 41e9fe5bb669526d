"""The library folder: where it is, what lies where, and how a new build replaces the old."""

import json
import os
import shutil
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from kg.loader.atomic_files import UNFINISHED, replacing, write_json
from kg.loader.errors import DamagedError, KgError
from kg.loader.library.tags import Tags

FORMAT_VERSION = 2  # of the library's own data
# Raise this when a change to the code changes what a build holds; older builds are then made again.
BUILD_VERSION = 4
# Raise this too if the fitted models of an older build no longer serve. Topics then change for its user.
MODELS_VERSION = 1
OUTDATED = "another version of kg made its graph"


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb", buffering=0) as file:
        while block := file.read(1 << 18):
            checksum = zlib.crc32(block, checksum)
    return checksum


class _JsonFile:
    def __init__(self, path: Path) -> None:
        self.content = dict(json.loads(path.read_bytes()))

    @cached_property
    def tags(self) -> Tags:
        return Tags(**self.content.get("tags", {}))


@lru_cache(4)
def _read_once(path: Path, *_stamp: int) -> _JsonFile:
    return _JsonFile(path)


class Build(NamedTuple):
    """Everything that one load derived. Once it is current, only the tags in its manifest change."""

    path: Path

    @property
    def id(self) -> str:
        return self.path.name

    @property
    def tables(self) -> Path:
        return self.path / "tables"

    @property
    def models(self) -> Path:
        return self.path / "models"

    @property
    def search(self) -> Path:
        return self.path / "search"

    @property
    def embedded(self) -> Path:
        return self.path / "graph.kuzu"

    @property
    def inputs(self) -> Path:
        return self.path / "inputs.json"

    @property
    def findings(self) -> Path:
        return self.path / "findings.json"

    @property
    def aliases_file(self) -> Path:
        return self.path / "aliases.json"

    @property
    def manifest_file(self) -> Path:
        return self.path / "manifest.json"

    @contextmanager
    def _reading(self, path: Path) -> Iterator[_JsonFile]:
        try:
            status = path.stat()
            yield _read_once(path, status.st_ino, status.st_ctime_ns, status.st_size)
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise DamagedError(f"The build in {self.path} is damaged. Run `kg load` to rebuild it.") from error

    def manifest(self) -> dict[str, Any]:
        with self._reading(self.manifest_file) as file:
            return file.content | {"files": dict(file.content["files"])}

    def tags(self) -> Tags:
        with self._reading(self.manifest_file) as file:
            return file.tags

    def aliases(self) -> Mapping[str, str]:
        """The present id of the paper behind every id that was ever given, or "" if it was removed."""
        with self._reading(self.aliases_file) as file:
            return file.content

    def seal(self) -> dict[str, tuple[int, int, int]]:
        """Each file's size, time of change and checksum."""
        seals = {}
        for path in (path for path in self.path.rglob("*") if path.is_file()):
            status = path.stat()
            seals[path.relative_to(self.path).as_posix()] = (status.st_size, status.st_mtime_ns, _checksum(path))
        return seals

    def is_outdated(self) -> bool:
        return self.manifest().get("version") != BUILD_VERSION

    def flaw(self, thorough: bool = False) -> str | None:
        """Why this build cannot be used, if it cannot."""
        try:
            outdated = OUTDATED if self.is_outdated() else None
            damaged = self._damaged_files(thorough or bool(outdated))  # the next build will take over its models
            return f"its file {damaged[0]} is damaged" if damaged else outdated
        except (DamagedError, TypeError):
            return "its graph is missing or damaged"

    def _damaged_files(self, thorough: bool) -> list[str]:
        """The files that differ from the manifest. Unless `thorough`, only those with a new time are checksummed."""

        def is_whole(path: Path, size: int, changed: int, checksum: int) -> bool:
            with suppress(OSError):
                status = path.stat()
                return status.st_size == size and (
                    (status.st_mtime_ns == changed and not thorough) or _checksum(path) == checksum
                )
            return False

        return [name for name, seal in self.manifest()["files"].items() if not is_whole(self.path / name, *seal)]


class Folder(NamedTuple):
    """A library's folder, which need not exist yet."""

    path: Path

    @classmethod
    def find(cls, path: str | Path | None = None) -> "Folder":
        """`path`, else `KG_LIBRARY`, else `.kg` here or in the nearest parent, else a new `.kg` here."""
        if named := path or os.environ.get("KG_LIBRARY"):
            return cls(Path(named).expanduser().resolve())
        here = Path.cwd()
        nearest = (folder / ".kg" for folder in (here, *here.parents) if (folder / ".kg").is_dir())
        return cls(next(nearest, here / ".kg"))

    @property
    def settings_file(self) -> Path:
        return self.path / "library.json"

    @property
    def corrections(self) -> Path:
        return self.path / "corrections.toml"

    @property
    def screening_log(self) -> Path:
        return self.path / "screening.log"

    @property
    def records(self) -> Path:
        return self.path / "records"

    @property
    def given(self) -> Path:
        return self.path / "given"

    @property
    def ids(self) -> Path:
        return self.path / "ids.json"

    @property
    def builds(self) -> Path:
        return self.path / "builds"

    @property
    def neo4j(self) -> Path:
        return self.path / "neo4j"

    def settings(self) -> dict[str, Any]:
        """`library.json`: the format version, the library's `id`, and what earlier loads were told."""
        try:
            settings = dict(json.loads(self.settings_file.read_bytes()))
            is_newer = settings["format"] > FORMAT_VERSION
        except (FileNotFoundError, NotADirectoryError):
            if self.ids.exists():
                raise KgError(f"{self.settings_file} is missing. Restore it from a backup.") from None
            raise KgError(f"There is no library at {self.path}. Make one with `kg load FOLDER`.") from None
        except OSError as error:
            raise KgError(f"Cannot read {self.settings_file}: {error.strerror}.") from error
        except (ValueError, KeyError, TypeError) as error:
            raise KgError(f"{self.settings_file} is damaged ({error}). Restore it from a backup.") from error
        if is_newer:
            raise KgError(
                f"The library at {self.path} has format {settings['format']}, and this kg reads format "
                f"{FORMAT_VERSION}. Upgrade kg to open it."
            )
        return settings

    def make_room(self) -> None:
        """Make the folder, unless it is there. It must hold a library or nothing."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)  # other accounts must not read it
        names = [child.name for child in self.path.iterdir() if not child.name.startswith(".")]
        if self.ids.name in names or self.settings_file.name in names:
            self.settings()
        elif any(not name.endswith(UNFINISHED) for name in names):
            raise KgError(f"{self.path} holds other files and is not a library. Name a new or empty folder.")

    def create(self) -> None:
        """Make an empty library here, unless there is one. Hold the lock if others may try too."""
        self.make_room()
        if not self.settings_file.exists():
            write_json(self.settings_file, {"format": FORMAT_VERSION, "id": os.urandom(8).hex()})

    def hide_from_git(self) -> None:
        """Write a `.gitignore`, since a library holds whole papers and the local Neo4j's password."""
        if not (ignore := self.path / ".gitignore").exists():
            with replacing(ignore) as scratch:
                scratch.write_text("*\n")

    def current(self) -> Build:
        """The build that answers questions."""
        self.settings()
        try:
            return Build(self.builds / json.loads((self.path / "current.json").read_bytes())["build"])
        except (OSError, ValueError, KeyError, TypeError):
            raise DamagedError(f"The library at {self.path} has no graph yet. Run `kg load`.") from None

    def new_build(self) -> Build:
        build = Build(self.builds / os.urandom(6).hex())
        build.tables.mkdir(parents=True)
        build.models.mkdir()
        return build

    def switch(self, build: Build, manifest: dict[str, Any]) -> None:
        """Make `build` current with one rename. It is not flushed: `flaw` finds what a power cut lost."""
        write_json(build.manifest_file, manifest | {"version": BUILD_VERSION, "files": build.seal()})
        write_json(self.path / "current.json", {"build": build.id})

    def sweep(self) -> None:
        """Delete all builds but the current one, and what an interrupted load left. Hold the lock."""
        current = None
        with suppress(DamagedError):
            current = self.current().path
        for build in self.builds.glob("*"):
            if build != current:
                shutil.rmtree(build, ignore_errors=True)
        for folder in (self.path, self.records, self.given, self.neo4j):
            for leftover in folder.glob(f"*{UNFINISHED}"):
                leftover.unlink()

    @contextmanager
    def lock(self, tell: Callable[[str], None] | None = None) -> Iterator[None]:
        """Be the library's only writer. Questions take no lock."""
        from filelock import FileLock, Timeout

        lock, holder = FileLock(self.path / ".lock"), self.path / ".holder"
        try:
            lock.acquire(timeout=0)
        except Timeout:
            who = "another process"
            with suppress(OSError, ValueError):
                who = f"process {int(holder.read_text())}"
            if tell:
                tell(f"Waiting for {who}, which is writing to {self.path}.")
            lock.acquire()
        try:
            with suppress(OSError):  # a full disk must not keep out the load that would free it
                holder.write_text(str(os.getpid()))
            yield
        finally:
            holder.unlink(missing_ok=True)
            lock.release()
