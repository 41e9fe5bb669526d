"""Being a library's only writer, and leaving nothing behind when that fails."""

import errno
import gc
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from kg.loader.errors import KgError
from kg.loader.library.archive.batches import batches
from kg.loader.library.corrections import read_corrections, write_template
from kg.loader.library.folder import Folder, write_json
from kg.loader.progress import Progress

_NEXT_TO_NOTHING = 1 << 20


@contextmanager
def writing(folder: Folder, progress: Progress, may_create: bool = False) -> Iterator[None]:
    """Hold the lock. A new library is taken away again if the block fails before it holds a paper."""
    had_folder = folder.path.exists()
    with naming_disk_faults(folder):
        folder.make_room() if may_create else folder.settings()
        with folder.lock(progress.tell):
            had = {child.name for child in folder.path.iterdir()}
            try:
                if may_create:
                    folder.create()
                with _tidily(folder):
                    yield
            except Exception:
                if may_create and folder.settings_file.name not in had and not batches(folder):
                    _discard(folder, had, had_folder)
                raise


@contextmanager
def _tidily(folder: Folder) -> Iterator[None]:
    folder.settings()  # a newer kg may have had the lock before
    folder.sweep()
    folder.hide_from_git()
    read_corrections(folder.corrections)  # a mistake there should not wait for the reading to end
    write_template(folder.corrections)
    was_collecting = gc.isenabled()
    gc.disable()  # a load makes millions of small objects and next to no cycles
    try:
        with naming_disk_faults(folder):  # before the sweep frees the disk
            yield
    finally:
        if was_collecting:
            gc.enable()
        folder.sweep()


def _discard(folder: Folder, had: set[str], had_folder: bool) -> None:
    with suppress(OSError):
        for child in folder.path.iterdir():
            if child.name not in had or not had_folder:
                shutil.rmtree(child) if child.is_dir() else child.unlink()
        if not had_folder:
            folder.path.rmdir()


class _DiskError(KgError):
    """The library's disk is full, or refuses a write."""


@contextmanager
def naming_disk_faults(folder: Folder) -> Iterator[None]:
    """Polars, NumPy and Kuzu each report a full disk in a way of their own, so the disk is asked too."""
    try:
        yield
    except _DiskError:
        raise
    except Exception as error:
        if _is_full(folder, error):
            raise _DiskError(f"The disk that holds {folder.path} is full. Free some space and load again.") from error
        if isinstance(error, OSError):
            raise _DiskError(f"Cannot write the library at {folder.path}: {error}") from error
        raise


def _is_full(folder: Folder, error: Exception) -> bool:
    code = getattr(error, "errno", None)
    if code in (errno.ENOSPC, errno.EDQUOT) or "No space left" in str(error):
        return True
    with suppress(OSError):
        is_write = not isinstance(error, KgError) or error.__cause__ is not None
        return code is None and is_write and shutil.disk_usage(folder.path).free < _NEXT_TO_NOTHING
    return False


def save_settings(folder: Folder, settings: dict[str, Any]) -> None:
    if settings != folder.settings():
        write_json(folder.settings_file, settings)
