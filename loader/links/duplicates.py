"""Find the entries that describe one paper."""

from collections.abc import Sequence

from kg.loader.records import Entry
from kg.loader.text.folding import fold


def find_duplicates(
    entries: Sequence[Entry], same: Sequence[Sequence[int]], different: Sequence[Sequence[int]]
) -> tuple[list[list[int]], dict[int, str]]:
    groups: dict[object, list[int]] = {}
    for at, entry in enumerate(entries):
        groups.setdefault((fold(entry.record.title) or at, entry.record.year), []).append(at)
    return list(groups.values()), dict.fromkeys(range(len(entries)), "same title and year")
