"""Which papers pass the filters."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from kg.loader.errors import NotFoundError, UsageError
from kg.queries import lookup
from kg.queries.answers import Row
from kg.queries.catalog import saved_queries, saved_query
from kg.queries.filters import Filters
from kg.queries.snapshot import Snapshot

if TYPE_CHECKING:
    from kg.queries.overview import Overview

_SHOWN = 10
_OVERVIEWS: "WeakKeyDictionary[object, Overview]" = WeakKeyDictionary()


def overview_of(snapshot: Snapshot) -> "Overview":
    """It stays open as long as the snapshot's graph, which its narrowed copies share."""
    from kg.queries.overview import Overview

    if snapshot.graph not in _OVERVIEWS:
        _OVERVIEWS[snapshot.graph] = Overview(snapshot)
    return _OVERVIEWS[snapshot.graph]


def open_overview(snapshot: Snapshot) -> "Overview | None":
    """Its tables answer sooner than the graph, but a single command would not win back the time to open them."""
    return _OVERVIEWS.get(snapshot.graph)


def selected(snapshot: Snapshot, filters: Filters) -> list[str] | None:
    """The ids of the papers that pass, sorted, or None if nothing is filtered."""
    required = list(_required(snapshot, filters))
    barred = [_tagged(snapshot, tag) for tag in _tags(filters.without_tags)]
    if not (required or barred):
        return None
    return sorted(set.intersection(*required or [ids_where(snapshot)]).difference(*barred))


def run_saved(snapshot: Snapshot, name: str, arguments: Mapping[str, Any], filters: Filters) -> list[Row]:
    """The rows of a saved query over the selection, with the arguments as typed."""
    if filters != Filters() and not saved_query(name).takes_filters:
        others = ", ".join(query.name for query in saved_queries() if query.takes_filters)
        raise UsageError(f"The query {name} takes no filters. These do: {others}.")
    values = saved_query(name).values(lookup.resolved(snapshot, name, arguments))
    # The embedded graph's file lacks the user's tags, so they reach a query as a selection.
    tags, without = ([*_tags(getattr(filters, key)), *values.pop(key, ())] for key in ("tags", "without_tags"))
    selection = selected(snapshot, filters._replace(tags=tags, without_tags=without))
    return snapshot.narrowed(selection).ask(name, **values)


def _required(snapshot: Snapshot, filters: Filters) -> Iterator[set[str]]:
    if arguments := filters.arguments():
        yield ids_where(snapshot, **lookup.resolved(snapshot, "paper_ids", arguments))
    for tag in _tags(filters.tags):
        yield _tagged(snapshot, tag)
    if filters.source is not None:
        yield _from_source(snapshot, filters.source)
    for query, needs_all_words in ((filters.match, True), (filters.search, False)):
        if query is not None:
            from kg.queries.search.matching import matching

            yield set(matching(snapshot, query, needs_all_words))
    if filters.exact_venue is not None:
        yield overview_of(snapshot).having(venue=filters.exact_venue)
    if filters.main_topic is not None:
        yield overview_of(snapshot).having(topic=lookup.topic_id(snapshot, filters.main_topic))
    if filters.ids is not None:
        yield set(lookup.paper_ids(snapshot, [lookup.Key(each) for each in filters.ids]))


def _tags(tags: str | Sequence[str]) -> list[str]:
    return [tag.strip() for tag in tags.split(",") if tag.strip()] if isinstance(tags, str) else list(tags)


def ids_where(snapshot: Snapshot, **arguments: object) -> set[str]:
    """The papers that pass the saved query `paper_ids`."""
    if overview := open_overview(snapshot):
        return overview.passing(saved_query("paper_ids").values(arguments))
    return set(snapshot.ask("paper_ids", **arguments)[0]["ids"])


def _tagged(snapshot: Snapshot, tag: str) -> set[str]:
    return snapshot.build.tags().holders(tag, ids_where(snapshot, tags=[tag]))


def _from_source(snapshot: Snapshot, source: str | Path) -> set[str]:
    """The papers with a record from a file, or from any file in a folder. Its name will do if no other has it.

    An `Id` is only compared with the library's own list, and never looked for on the disk.
    """
    from kg.loader.library.builds.model_files import ModelFiles

    if not str(source):
        raise UsageError("The source is empty. Name a file or folder.")
    papers = dict[str, list[str]](ModelFiles(snapshot.build).read_list("sources"))
    whole = str(Path(source)) if isinstance(source, lookup.Id) else os.path.realpath(Path(source).expanduser())
    ending = os.sep + str(Path(source))

    def files_in(place: str) -> list[str]:
        return [file for file in papers if (file + os.sep).startswith(place.rstrip(os.sep) + os.sep)]

    if not (files := files_in(whole)):
        cuts = ((file + os.sep).rpartition(ending + os.sep) for file in papers)
        places = sorted({before + ending for before, found, _ in cuts if found})
        if len(places) != 1:
            problem = "Several sources are called" if places else "No paper of the library came from"
            known = places or list(snapshot.folder.settings().get("sources", {}))
            listing = "".join(f"\n  {place}" for place in known[:_SHOWN])
            raise NotFoundError(f"{problem} {str(source)!r}. Name a file or folder such as:{listing}")
        files = files_in(places[0])
    return {paper for file in files for paper in papers[file]}
