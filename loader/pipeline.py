"""`load`, and the other ways to change a library. Each leaves the old graph or the new one, whole."""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from kg.loader.atomic_files import write_json
from kg.loader.errors import DamagedError, KgError, UsageError
from kg.loader.graph.engines import check_destination, publish
from kg.loader.library.archive import given
from kg.loader.library.archive.batches import batches
from kg.loader.library.archive.ingest import STAGE, Ingest, Intake, Reader
from kg.loader.library.archive.ingest import NothingToLoadError as NothingToLoadError
from kg.loader.library.builds.recipe import Recipe
from kg.loader.library.builds.retag import with_tags, write_aliases
from kg.loader.library.folder import OUTDATED, Build, Folder
from kg.loader.library.settings import forget_moved_sources, remembered_sources
from kg.loader.library.tags import Tags, version_of
from kg.loader.library.write_lock import naming_disk_faults, write_lock
from kg.loader.models.settings import MAX_TOPICS
from kg.loader.parallel import ParallelMap, over_threads
from kg.loader.progress import Progress
from kg.loader.sources.reader_pool import ReaderPool

Source = str | Path | Mapping[str, Any]


@dataclass(frozen=True)
class Report:
    """What a load did."""

    library: Path
    neo4j: str | None  # the server written to
    intake: Intake
    counts: dict[str, int]  # papers, merged, authors, citations, topics, held_back, gone, doubtful
    changed: bool
    refitted: bool
    notes: list[str]


def load(
    sources: Iterable[Source] | Source = (),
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
    """Add files, folders and records to a library and bring its graph up to date. With none, read the known ones.

    The library remembers `topics` (0 goes back to a number that suits its size), `embeddings` and `neo4j`,
    and `venue` and `year` for these sources. `scheduler` is the address of a Dask cluster.
    """
    folder, progress = Folder.find(library), progress or Progress()
    named = [sources] if isinstance(sources, str | os.PathLike | Mapping) else list(sources)
    paths = _existing(each for each in named if isinstance(each, str | os.PathLike))
    lines = given.as_lines(each for each in named if not isinstance(each, str | os.PathLike))
    options = {name: value for name, value in (("venue", venue), ("year", year)) if value}
    if options and not named:
        raise UsageError("--venue and --year apply to the sources named with them. Name a file or folder.")
    if topics is not None and not 0 <= topics <= MAX_TOPICS:
        raise UsageError(f"--topics is {topics}. Give a number up to {MAX_TOPICS}.")
    if embeddings:
        import_module("kg.loader.models.embeddings").model_files(may_download=True)
    choices = {name: value for name, value in (("topics", topics), ("embeddings", embeddings)) if value is not None}
    with write_lock(folder, progress, may_create=bool(named)), _workers(scheduler) as (reader, parallel_map):
        check_destination(folder, neo4j)
        paths += given.store(folder, lines)
        with remembered_sources(folder, paths, options, choices) as known_sources:
            ingest = Ingest(folder, reader, progress)
            with progress.stage(STAGE):
                intake = ingest.run(known_sources, paths)
            if not batches(folder) or (paths and not intake.records_read + intake.records_unchanged):
                raise NothingToLoadError(intake)
            build, changed = _update(folder, Recipe.now(folder, ingest.seen), progress, parallel_map, refit)
        forget_moved_sources(folder, ingest.seen)
        return _published(folder, build, changed, intake, neo4j, progress)


def correct(
    folder: Folder, edit: Callable[[Path], None], neo4j: str | None = None, progress: Progress | None = None
) -> Report:
    """Let `edit` change the corrections file, then bring the graph up to date without reading any source."""
    progress = progress or Progress()
    with write_lock(folder, progress):
        check_destination(folder, neo4j)
        edit(folder.corrections)
        build, changed = _update(folder, Recipe.of_last_load(folder), progress)
        return _published(folder, build, changed, Intake(), neo4j, progress)


def repair(folder: Folder, progress: Progress, spare: Callable[[], Path]) -> Build:
    """Replace a damaged or outdated build. It goes to no server, since a question must not write to one.

    If the library is read-only, the build lies in the folder that `spare` makes.
    """
    if os.access(folder.path, os.W_OK):
        with write_lock(folder, progress):
            return _update(folder, Recipe.of_last_load(folder), progress, thorough=True)[0]
    progress.tell(f"Rebuilding the graph in a temporary folder, since {folder.path} is read-only.")
    elsewhere = Folder(spare())
    with naming_disk_faults(elsewhere):
        previous = _usable_build(folder, progress, thorough=True)
        return _build(folder, elsewhere, Recipe.of_last_load(folder), previous, over_threads, progress)


def build_part(folder: Folder, whole: Build, papers: list[str], home: Folder, refit: bool) -> Build:
    """A build in `home` of some papers of `whole`: on its models, unless `refit`."""
    recipe = Recipe.of_last_load(folder)
    recipe.holdings.only, recipe.topics = papers, None if refit else recipe.topics
    with naming_disk_faults(home):
        return _build(folder, home, recipe, None if refit else whole, over_threads, Progress())


def _update(
    folder: Folder,
    recipe: Recipe,
    progress: Progress,
    parallel_map: ParallelMap = over_threads,
    refit: bool = False,
    thorough: bool = False,
) -> tuple[Build, bool]:
    """Build unless the current build has this recipe. Returns the current build, and whether it has changed."""
    previous = _usable_build(folder, progress, thorough)
    if previous and not refit and not previous.is_outdated():
        if previous.manifest().get("recipe") == recipe.digest:
            return previous, _retag(previous, recipe)
        # A power cut can leave a file with its size and without its content, which must not be reused.
        if previous.path.stat().st_mtime < time.time() - time.monotonic():
            previous = _usable_build(folder, progress, thorough=True)
    return _build(folder, folder, recipe, None if refit else previous, parallel_map, progress), True


def _retag(build: Build, recipe: Recipe) -> bool:
    if (tags := build.tags()).version == version_of(recipe.corrections):
        return False
    write_json(build.manifest_file, with_tags(build.manifest(), build, tags, recipe.corrections) | {"refitted": False})
    return True


def _usable_build(folder: Folder, progress: Progress, thorough: bool) -> Build | None:
    """The current build, if the next one can reuse its models."""
    try:
        build = folder.current()
    except DamagedError:
        return None
    if flaw := build.flaw(thorough):
        progress.tell(f"Rebuilding the library, since {flaw}.")
    return build if flaw in (None, OUTDATED) else None


def _build(
    folder: Folder, home: Folder, recipe: Recipe, previous: Build | None, parallel_map: ParallelMap, progress: Progress
) -> Build:
    """Derive links, models, tables and the embedded graph from `folder`, and make them current in `home`."""
    from kg.loader.graph.embedded.writer import write_embedded
    from kg.loader.graph.tables import read_summaries, write_tables
    from kg.loader.library.archive.entries import keep_identities
    from kg.loader.library.builds.compute import compute
    from kg.loader.library.builds.previous import Previous

    build, reusable = home.new_build(), previous and Previous(previous, read_summaries(previous.tables))
    with TemporaryDirectory(prefix="scratch", dir=build.path) as scratch:
        untagged = recipe.without_tags()
        computed, manifest = compute(folder, build, reusable, untagged, Path(scratch), parallel_map, progress)
        with progress.stage("tables"):
            write_tables(build.tables, computed)
    identities = computed.links.identities
    write_aliases(build, computed.links.papers, identities)
    del computed  # Kuzu needs the memory
    with progress.stage("graph"):
        write_embedded(build)
    recipe.save(build)
    if home == folder:  # this late, since it says which papers the user has been shown
        keep_identities(folder, identities)
    manifest = with_tags(manifest, build, Tags(), recipe.corrections)
    home.switch(build, manifest | {"recipe": recipe.digest, "seconds": progress.seconds})
    return build


def _existing(sources: Iterable[str | Path]) -> list[str]:
    paths = [Path(source).expanduser() for source in sources]
    for path in paths:
        if not os.path.exists(path):  # noqa: PTH110 (never raises)
            raise KgError(f"There is no file or folder {path}.")
    return [str(path.resolve()) for path in paths]


@contextmanager
def _workers(scheduler: str | None) -> Iterator[tuple[Reader, ParallelMap]]:
    with ExitStack() as stack:
        readers = stack.enter_context(closing(ReaderPool()))
        if not scheduler:
            yield readers, over_threads
        else:
            from kg.loader.cluster import Cluster

            cluster = stack.enter_context(closing(Cluster(scheduler, readers)))
            yield cluster, cluster.parallel_map


def _published(
    folder: Folder, build: Build, changed: bool, intake: Intake, neo4j: str | None, progress: Progress
) -> Report:
    address, manifest = publish(folder, build, neo4j, progress.tell), build.manifest()
    refitted, notes = changed and manifest["refitted"], intake.notes + manifest["notes"]
    return Report(folder.path, address, intake, manifest["counts"], changed, refitted, notes)
