"""`load`, and the other ways to change a library. Each leaves the old graph or the new one, whole."""

import errno
import gc
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from kg.loader.building.recipe import Recipe
from kg.loader.corrections import read_corrections, write_template
from kg.loader.errors import DamagedError, KgError, UsageError
from kg.loader.models.settings import MAX_TOPICS
from kg.loader.parallel import Spread, over_threads
from kg.loader.progress import Progress
from kg.loader.reading.ingest import STAGE, Ingest, Intake, Reader
from kg.loader.reading.readers import Readers
from kg.loader.store.archive_files import batches
from kg.loader.store.engines import check_destination, publish
from kg.loader.store.folder import Build, Folder, write_json
from kg.loader.store.seen_files import SeenFile, read_seen


@dataclass(frozen=True)
class Report:
    """What a load did."""

    library: Path
    neo4j: str | None  # the server written to
    intake: Intake
    counts: dict[str, int]  # papers, merged, authors, citations, topics
    changed: bool
    refitted: bool
    notes: list[str]


class NothingToLoadError(KgError):
    """No source held a paper. `intake.skipped` says why."""

    def __init__(self, intake: Intake) -> None:
        super().__init__("No papers were found, so nothing was loaded.")
        self.intake = intake


def load(
    sources: Iterable[str | Path] | str | Path = (),
    library: str | Path | None = None,
    *,
    neo4j: str | None = None,
    topics: int | None = None,
    venue: str | None = None,
    year: int | None = None,
    embeddings: bool | None = None,
    refit: bool = False,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Report:
    """Add files and folders to a library and bring its graph up to date. Without sources, read the known ones.

    The library remembers `topics` (0 goes back to a number that suits its size), `embeddings` and `neo4j`,
    and `venue` and `year` for these sources. `scheduler` is the address of a Dask cluster.
    """
    folder, progress = Folder.find(library), progress or Progress()
    paths = _existing([sources] if isinstance(sources, str | Path) else sources)
    options = {name: value for name, value in (("venue", venue), ("year", year)) if value}
    if options and not paths:
        raise UsageError("--venue and --year apply to the sources named with them. Name a file or folder.")
    if topics is not None and not 0 <= topics <= MAX_TOPICS:
        raise UsageError(f"--topics is {topics}. Give a number up to {MAX_TOPICS}.")
    if embeddings:
        import_module("kg.loader.embeddings").model_files(may_download=True)
    with _writing(folder, neo4j, progress, may_create=bool(paths)), _workers(scheduler) as (reader, spread):
        settings = folder.settings()
        known = settings.get("sources", {})
        settings["sources"] = known | {path: known.get(path, {}) | options for path in paths}
        settings |= {
            name: value
            for name, value in (("topics", topics), ("embeddings", embeddings))
            if value is not None
        }
        # Saved first, so that a plain `kg load` finishes an interrupted one.
        before = folder.settings()
        if settings != before:
            write_json(folder.settings_file, settings)
        with progress.stage(STAGE):
            ingest = Ingest(folder, reader, progress, lambda: _import_meanwhile(fitting=refit or not known))
            intake = ingest.run(paths or list(known))
        if not batches(folder) or (paths and not intake.records_read + intake.records_unchanged):
            write_json(folder.settings_file, before)
            raise NothingToLoadError(intake)
        return _bring_up_to_date(folder, ingest.seen, intake, neo4j, progress, spread, refit)


def correct(
    folder: Folder, edit: Callable[[Path], None], neo4j: str | None = None, progress: Progress | None = None
) -> Report:
    """Let `edit` change the corrections file, then bring the graph up to date without reading any source."""
    progress = progress or Progress()
    with _writing(folder, neo4j, progress):
        edit(folder.corrections)
        return _bring_up_to_date(folder, read_seen(folder), Intake(), neo4j, progress)


def _existing(sources: Iterable[str | Path]) -> list[str]:
    paths = [Path(source).expanduser() for source in sources]
    for path in paths:
        if not path.exists():
            raise KgError(f"There is no file or folder {path}.")
    return [str(path.resolve()) for path in paths]


@contextmanager
def _writing(
    folder: Folder, neo4j: str | None, progress: Progress, may_create: bool = False
) -> Iterator[None]:
    try:
        if may_create:
            folder.create()
        folder.settings()
        with folder.lock(progress.tell):
            read_corrections(folder.corrections)  # a mistake there should not wait for the reading to end
            check_destination(folder, neo4j)
            write_template(folder.corrections)
            folder.sweep()
            gc.disable()  # a load makes millions of small objects and next to no cycles
            try:
                yield
            finally:
                gc.enable()
                folder.sweep()
    except Exception as error:
        if getattr(error, "errno", None) == errno.ENOSPC or "No space left" in str(error):
            raise KgError(
                f"The disk that holds {folder.path} is full. Free some space and load again."
            ) from error
        if isinstance(error, OSError):
            raise KgError(f"Cannot write the library at {folder.path}: {error}") from error
        raise


@contextmanager
def _workers(scheduler: str | None) -> Iterator[tuple[Reader, Spread]]:
    with ExitStack() as stack:
        readers = stack.enter_context(closing(Readers()))
        if scheduler is None:
            yield readers, over_threads
        else:
            from kg.loader.cluster import Cluster

            cluster = stack.enter_context(closing(Cluster(scheduler, readers)))
            yield cluster, cluster.spread


def _import_meanwhile(fitting: bool) -> None:
    """The numeric libraries take over a second to import, which can pass while files are read."""
    modules = ["kg.loader.building.build", "kg.loader.store.embedded"]
    modules += ["sklearn.decomposition", "gensim.models"] if fitting else []
    threading.Thread(target=lambda: [import_module(name) for name in modules], name="imports").start()


def _intact_build(folder: Folder) -> tuple[Build | None, dict[str, Any], list[str]]:
    """The current build unless its models or tables are damaged, its manifest, and all its damaged files."""
    with suppress(DamagedError):
        build = folder.current()
        damaged = build.damaged_files()
        return (build if damaged in ([], [build.embedded.name]) else None), build.manifest(), damaged
    return None, {}, []


def _bring_up_to_date(
    folder: Folder,
    seen: dict[str, SeenFile],
    intake: Intake,
    neo4j: str | None,
    progress: Progress,
    spread: Spread = over_threads,
    refit: bool = False,
) -> Report:
    settings = folder.settings()
    recipe = Recipe(
        [path.name for path in batches(folder)],
        {file.origin: path for path, file in seen.items() if file.records},
        {source: options for source, options in settings.get("sources", {}).items() if options},
        read_corrections(folder.corrections),
        settings.get("topics") or None,
        settings.get("embeddings", False),
    )
    build, manifest, damaged = _intact_build(folder)
    if damaged:
        progress.tell(f"Rebuilding, since {damaged[0]} in the library is damaged.")
    changed = refit or bool(damaged) or manifest.get("recipe") != recipe.digest
    if build is None or changed:
        for importing in threading.enumerate():
            if importing.name == "imports":
                importing.join()
        from kg.loader.building.build import write_build
        from kg.loader.store.embedded import write_embedded

        previous, build = None if refit else build, folder.new_build()
        manifest = write_build(folder, build, previous, recipe, spread, progress)
        with progress.stage("graph"):
            gc.collect(0)
            write_embedded(build, None if damaged or manifest["refitted"] else previous)
        folder.switch(build, manifest | {"recipe": recipe.digest, "seconds": progress.seconds})
    address = publish(folder, build, neo4j, progress.tell)
    return Report(
        folder.path,
        address,
        intake,
        manifest["counts"],
        changed,
        changed and manifest["refitted"],
        manifest["notes"],
    )
