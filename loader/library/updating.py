"""Making the current build match the archive and the corrections."""

import gc
import threading
import time
from contextlib import suppress
from importlib import import_module

import msgspec

from kg.loader.errors import DamagedError
from kg.loader.library.archive.batches import Holdings
from kg.loader.library.archive.seen_files import SeenFile, holdings, read_seen
from kg.loader.library.builds.recipe import Recipe
from kg.loader.library.corrections import read_corrections
from kg.loader.library.folder import Build, Folder
from kg.loader.parallel import Spread, over_threads
from kg.loader.progress import Progress


class Inputs(msgspec.Struct):
    """What a load gave to its build."""

    holdings: Holdings
    topics: int | None
    embeddings: bool

    @classmethod
    def now(cls, folder: Folder, seen: dict[str, SeenFile]) -> "Inputs":
        settings = folder.settings()
        return cls(holdings(folder, seen), settings.get("topics") or None, settings.get("embeddings", False))

    @classmethod
    def of_last_load(cls, folder: Folder) -> "Inputs":
        """Without what an interrupted load has read since, which would make a graph of half its papers."""
        with suppress(DamagedError, OSError, ValueError):
            return msgspec.json.decode(folder.current().inputs.read_bytes(), type=cls)
        return cls.now(folder, read_seen(folder))


class Imports:
    """The numeric libraries take over a second to import, which can pass while files are read."""

    def __init__(self, fitting: bool) -> None:
        self._modules = ["kg.loader.library.builds.compute", "kg.loader.graph.embedded.writer"]
        self._modules += ["sklearn.decomposition", "gensim.models"] if fitting else []
        self._thread, self._once = threading.Thread(target=self._import), threading.Lock()

    def _import(self) -> None:
        with suppress(Exception):  # the import that needs the module will report it
            for name in self._modules:
                import_module(name)

    def start(self) -> None:
        if self._once.acquire(blocking=False):
            self._thread.start()

    def finish(self) -> None:
        if self._thread.is_alive():
            self._thread.join()

    def cancel(self) -> None:
        self._modules.clear()


def update(
    folder: Folder,
    inputs: Inputs,
    progress: Progress,
    spread: Spread = over_threads,
    refit: bool = False,
    thorough: bool = False,
) -> tuple[Build, bool]:
    """The build that is current afterwards, and whether it is a new one. Hold the lock."""
    recipe, previous = _recipe(folder, inputs), _usable(folder, progress, thorough)
    if previous and not refit:
        if previous.manifest().get("recipe") == recipe.digest:
            return previous, False
        # A power cut can leave a file with its size and without its content, which must not be carried over.
        if previous.path.stat().st_mtime < time.time() - time.monotonic():
            previous = _usable(folder, progress, thorough=True)
    return _build(folder, folder, inputs, None if refit else previous, spread, progress), True


def build_elsewhere(folder: Folder, elsewhere: Folder, progress: Progress) -> Build:
    """A build of a library that cannot be written to."""
    return _build(folder, elsewhere, Inputs.of_last_load(folder), None, over_threads, progress)


def _recipe(folder: Folder, inputs: Inputs) -> Recipe:
    corrections = read_corrections(folder.corrections)
    return Recipe(inputs.holdings, corrections, inputs.topics, inputs.embeddings)


def _usable(folder: Folder, progress: Progress, thorough: bool) -> Build | None:
    try:
        build = folder.current()
    except DamagedError:
        return None
    if flaw := build.flaw(thorough):
        progress.tell(f"Rebuilding the library, since {flaw}.")
    return None if flaw else build


def _build(
    folder: Folder, home: Folder, inputs: Inputs, previous: Build | None, spread: Spread, progress: Progress
) -> Build:
    from kg.loader.graph.embedded.writer import write_embedded
    from kg.loader.library.builds.compute import write_build

    recipe, build = _recipe(folder, inputs), home.new_build()
    manifest = write_build(folder, build, previous, recipe, spread, progress)
    with progress.stage("graph"):
        gc.collect(0)
        write_embedded(build, None if manifest["refitted"] else previous)
    build.inputs.write_bytes(msgspec.json.encode(inputs))
    home.switch(build, manifest | {"recipe": recipe.digest, "seconds": progress.seconds})
    return build
