"""`load`, and the other ways to change a library. Each leaves the old graph or the new one, whole."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from kg.loader.errors import KgError, UsageError
from kg.loader.graph.engines import check_destination, publish
from kg.loader.library.archive.batches import batches
from kg.loader.library.archive.ingest import STAGE, Ingest, Intake, Reader
from kg.loader.library.archive.seen_files import SeenFile
from kg.loader.library.folder import Build, Folder
from kg.loader.library.updating import Imports, Inputs, build_elsewhere, update
from kg.loader.library.write_lock import naming_disk_faults, save_settings, writing
from kg.loader.models.settings import MAX_TOPICS
from kg.loader.parallel import Spread, over_threads
from kg.loader.progress import Progress
from kg.loader.sources.discovery import enclosing
from kg.loader.sources.reader_pool import Readers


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
    """Add files and folders to a library and bring its graph up to date. With none, read the known ones.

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
        import_module("kg.loader.models.embeddings").model_files(may_download=True)
    choices = {name: value for name, value in (("topics", topics), ("embeddings", embeddings)) if value is not None}
    with writing(folder, progress, may_create=bool(paths)), _workers(scheduler) as (reader, spread):
        check_destination(folder, neo4j)
        with _remembering(folder, paths, options, choices) as sources_known:
            imports = Imports(fitting=refit or not folder.ids.exists())
            ingest = Ingest(folder, reader, progress, imports.start)
            try:
                with progress.stage(STAGE):
                    intake = ingest.run(sources_known, paths)
                if not batches(folder) or (paths and not intake.records_read + intake.records_unchanged):
                    raise NothingToLoadError(intake)
                imports.finish()
            finally:
                imports.cancel()
            build, changed = update(folder, Inputs.now(folder, ingest.seen), progress, spread, refit)
        _forget_empty_sources(folder, ingest.seen)
        return _published(folder, build, changed, intake, neo4j, progress)


def correct(
    folder: Folder, edit: Callable[[Path], None], neo4j: str | None = None, progress: Progress | None = None
) -> Report:
    """Let `edit` change the corrections file, then bring the graph up to date without reading any source."""
    progress = progress or Progress()
    with writing(folder, progress):
        check_destination(folder, neo4j)
        edit(folder.corrections)
        build, changed = update(folder, Inputs.of_last_load(folder), progress)
        return _published(folder, build, changed, Intake(), neo4j, progress)


def repair(folder: Folder, progress: Progress, spare: Callable[[], Path]) -> Build:
    """A whole build in place of a flawed one. It goes to no server, since a question must not write to one.

    If the library is read-only, the build lies in the folder that `spare` makes.
    """
    if os.access(folder.path, os.W_OK):
        with writing(folder, progress):
            return update(folder, Inputs.of_last_load(folder), progress, thorough=True)[0]
    progress.tell(f"Rebuilding the graph in a temporary folder, since {folder.path} is read-only.")
    elsewhere = Folder(spare())
    with naming_disk_faults(elsewhere):
        return build_elsewhere(folder, elsewhere, progress)


def _existing(sources: Iterable[str | Path]) -> list[str]:
    paths = [Path(source).expanduser() for source in sources]
    for path in paths:
        if not os.path.exists(path):  # noqa: PTH110 (never raises)
            raise KgError(f"There is no file or folder {path}.")
    return [str(path.resolve()) for path in paths]


@contextmanager
def _remembering(
    folder: Folder, paths: list[str], options: dict[str, Any], choices: dict[str, Any]
) -> Iterator[dict[str, dict[str, Any]]]:
    """Yields all sources. They are saved first, so that a plain `kg load` finishes an interrupted one."""
    before = folder.settings()
    known = before.get("sources", {})
    sources = known | {path: known.get(path, {}) | options for path in paths}
    save_settings(folder, before | choices | {"sources": sources})
    try:
        yield sources
    except Exception as error:
        # A choice that made this load fail must not fail the next one.
        with suppress(OSError):
            is_void = isinstance(error, NothingToLoadError)
            save_settings(folder, before if is_void else before | {"sources": sources})
        raise


def _forget_empty_sources(folder: Folder, seen: dict[str, SeenFile]) -> None:
    """Those that are gone, once all their files have turned up elsewhere."""
    settings = folder.settings()
    if gone := {source for source in settings["sources"] if not os.path.lexists(source)}:
        gone.difference_update(*(enclosing(path) for path, file in seen.items() if file.origin))
        kept = {source: options for source, options in settings["sources"].items() if source not in gone}
        save_settings(folder, settings | {"sources": kept})


@contextmanager
def _workers(scheduler: str | None) -> Iterator[tuple[Reader, Spread]]:
    with ExitStack() as stack:
        readers = stack.enter_context(closing(Readers()))
        if not scheduler:
            yield readers, over_threads
        else:
            from kg.loader.cluster import Cluster

            cluster = stack.enter_context(closing(Cluster(scheduler, readers)))
            yield cluster, cluster.spread


def _published(
    folder: Folder, build: Build, changed: bool, intake: Intake, neo4j: str | None, progress: Progress
) -> Report:
    address, manifest = publish(folder, build, neo4j, progress.tell), build.manifest()
    refitted, notes = changed and manifest["refitted"], intake.notes + manifest["notes"]
    return Report(folder.path, address, intake, manifest["counts"], changed, refitted, notes)
