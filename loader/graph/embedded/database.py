"""Opens the embedded engine's file within the process's means. Left alone, Kuzu would map 8 TB."""

import sys
from pathlib import Path

import kuzu

from kg.loader.graph.embedded.folder_alias import safely_named

BUFFER_POOL = 2 << 30
ROOM_TO_GROW = 1 << 38
SMALLEST = 1 << 26


def open_to_read(path: Path) -> kuzu.Database:
    pool, most = _affordable(BUFFER_POOL), _power_of_two(path.stat().st_size)
    with safely_named(path.parent) as folder:
        return kuzu.Database(folder / path.name, read_only=True, buffer_pool_size=pool, max_db_size=most)


def open_to_write(path: Path, table_bytes: int) -> kuzu.Database:
    # COPY holds up to 131,072 nodes in the pool, at about three times their size in Parquet, and fails without room.
    pool = _affordable(max(BUFFER_POOL, 6 * table_bytes))
    most = _power_of_two(max(4 * table_bytes, _affordable(ROOM_TO_GROW)))
    return kuzu.Database(path, buffer_pool_size=pool, max_db_size=most)


def _power_of_two(size: int) -> int:
    return 1 << (max(size, SMALLEST) - 1).bit_length()


def _affordable(wanted: int) -> int:
    """The bytes `wanted`, or under `ulimit -v` a share that leaves room for the rest of the process."""
    if sys.platform == "win32":
        return wanted
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_AS)
    return wanted if limit == resource.RLIM_INFINITY else min(wanted, limit // 8)
