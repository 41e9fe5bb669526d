"""What has been decided. The tags are the decisions, and a log keeps the order in which they were made."""

import os
from datetime import UTC, datetime
from typing import NamedTuple
from weakref import WeakKeyDictionary

import msgspec

from kg.loader.graph.neo4j.address import EMBEDDED
from kg.loader.library.folder import Folder
from kg.loader.library.write_lock import naming_disk_faults
from kg.loader.records import EXCLUDE, INCLUDE
from kg.queries.snapshot import Snapshot

_in_graph: WeakKeyDictionary[Snapshot, tuple[str, list[list[str]]]] = WeakKeyDictionary()


def labels(tags: list[str]) -> set[str]:
    """The decisions among some tags."""
    return {INCLUDE, EXCLUDE}.intersection(map(str.casefold, tags))


class Decisions(NamedTuple):
    """Each paper is in at most one of the sets."""

    included: set[str]
    excluded: set[str]
    conflicting: set[str]  # with both tags, as after a merge; they count as undecided

    @classmethod
    def read(cls, snapshot: Snapshot) -> "Decisions":
        tags = snapshot.build.tags()
        # A server's graph has the user's tags too, while the embedded one has only keywords, and never changes.
        version = "" if snapshot.graph.where == EMBEDDED else tags.version
        if snapshot not in _in_graph or _in_graph[snapshot][0] != version:
            _in_graph[snapshot] = (
                version,
                [snapshot.ask("paper_ids", tags=[tag])[0]["ids"] for tag in (INCLUDE, EXCLUDE)],
            )
        included, excluded = map(tags.holders, (INCLUDE, EXCLUDE), _in_graph[snapshot][1])
        return cls(included - excluded, excluded - included, included & excluded)

    def among(self, papers: set[str]) -> "Decisions":
        return Decisions(*(each & papers for each in self))

    def of(self, paper: str) -> str | None:
        return INCLUDE if paper in self.included else EXCLUDE if paper in self.excluded else None


class _Line(msgspec.Struct):
    time: str
    paper: str
    decision: str | None


def log_decision(folder: Folder, paper: str, decision: str | None) -> None:
    """None takes the paper's last decision back."""
    line = _Line(datetime.now(UTC).isoformat(timespec="seconds"), paper, decision)
    with naming_disk_faults(folder), folder.screening_log.open("ab") as log:
        log.write(b"\n" + msgspec.json.encode(line))  # the break first, so that a line cut short spoils no other
        log.flush()
        os.fsync(log.fileno())


def in_order(snapshot: Snapshot, decisions: Decisions) -> list[bool]:
    """For each decision of the log that still holds, the earliest first, whether it is an inclusion."""
    log, present, decode = snapshot.folder.screening_log, snapshot.build.aliases(), msgspec.json.Decoder(_Line).decode
    last: dict[str, str | None] = {}
    for text in log.read_bytes().splitlines() if log.exists() else ():
        try:
            line = decode(text)
        except ValueError:
            continue
        last.pop(paper := present.get(line.paper, ""), None)
        last[paper] = line.decision
    return [decision == INCLUDE for paper, decision in last.items() if decision and decision == decisions.of(paper)]
