"""A build's search index, open for questions. It needs neither NumPy nor Polars, which are slow to import."""

import json
import math
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from weakref import WeakKeyDictionary

import tantivy
from tantivy import Query

from kg.loader.errors import DamagedError, UsageError
from kg.loader.library.builds import search_files
from kg.loader.library.folder import Build
from kg.queries.snapshot import Snapshot


def _opened(folder: Path) -> tuple[tantivy.Schema, tantivy.Searcher]:
    """tantivy locks a file in the folder, so a read-only one is opened through links, which open files outlive."""
    if not os.access(folder, os.W_OK):
        from tempfile import TemporaryDirectory

        with TemporaryDirectory(prefix="kg-") as links:
            for file in folder.glob("[!.]*"):
                Path(links, file.name).symlink_to(file)
            return _searcher_in(links)
    return _searcher_in(str(folder))


def _searcher_in(folder: str) -> tuple[tantivy.Schema, tantivy.Searcher]:
    index = tantivy.Index.open(folder)
    index.config_reader("manual")
    return index.schema, index.searcher()


@contextmanager
def naming_damage() -> Iterator[None]:
    """A damaged file can make tantivy panic, which is no `Exception` and would not lead to a rebuild."""
    try:
        yield
    except BaseException as error:
        if type(error).__name__ == "PanicException":
            raise DamagedError("The search index is damaged. Run `kg load --refit` to rebuild it.") from error
        raise


class SearchIndex:
    def __init__(self, build: Build) -> None:
        self.schema, self._searcher = _opened(build.search)
        segments = json.loads((build.search / "meta.json").read_bytes())["segments"]
        self._documents = sum(segment["max_doc"] for segment in segments)  # with those that were replaced
        self.size = self._searcher.num_docs
        self._ids: list[str] = json.loads((build.models / "papers.json").read_bytes())
        self._keys = search_files.read_keys(build)

    @cached_property
    def _id_of(self) -> dict[int, str]:
        return dict(zip(self._keys, self._ids, strict=True))

    def holders(self, field: str, term: str) -> int:
        return self._searcher.doc_freq(field, term)

    def foreign_holders(self, field: str, term: str) -> int:
        return self.count(Query.term_query(self.schema, field, term).and_must_match(self.marked(search_files.FOREIGN)))

    def starting_with(self, field: str, start: str, among: Query | None = None, most: int | None = None) -> list[str]:
        """The terms of a field, commonest first."""
        return [term for term, _ in self._searcher.terms_with_prefix(field, start, among, most)]

    def idf(self, holders: int) -> float:
        """As tantivy computes it."""
        return math.log(1 + (self._documents - holders + 0.5) / (holders + 0.5))

    def marked(self, mark: str) -> Query:
        return Query.term_query(self.schema, "marks", mark)

    def among(self, papers: list[str]) -> Query:
        """tantivy looks up each key, so it is given those of the smaller side."""
        chosen, are_few = set(papers), 2 * len(papers) < len(self._ids)
        keys = [key for paper, key in zip(self._ids, self._keys, strict=True) if (paper in chosen) == are_few]
        listed = Query.term_set_query(self.schema, "key", keys)
        return listed if are_few else Query.all_query().and_must_not_match(listed)

    def count(self, query: Query) -> int:
        return int(self._search(Query.const_score_query(query, 0), 1).count)  # type: ignore[attr-defined]

    def all(self, query: Query) -> list[str]:
        return list(self.best(Query.const_score_query(query, 0), self.size)[0])

    def best(self, query: Query, k: int) -> tuple[dict[str, tuple[float, tantivy.DocAddress]], int]:
        """By id, each paper's score and its place in the index. Also the number of all that match."""
        found = self._search(query, max(1, min(k, self.size)))
        hits, total = found.hits, found.count  # type: ignore[attr-defined]
        keys = self._searcher.fast_field_values("key", [address for _, address in hits])
        return {self._id_of[int(key or 0)]: hit for key, hit in zip(keys, hits, strict=True)}, total

    def copy_of_text(self, address: tantivy.DocAddress) -> str | None:
        """A paper's body, if the index has a copy."""
        copy = self._searcher.doc(address).get_first("copy")
        return None if copy is None else bytes(copy).decode()

    def _search(self, query: Query, k: int) -> tantivy.SearchResult:
        try:
            return self._searcher.search(query, k, count=True)
        except ValueError as error:
            if "max expansions" in str(error):
                raise UsageError("A * in a phrase stands for too many words. Give more letters before it.") from error
            raise


_OPEN: WeakKeyDictionary[object, SearchIndex] = WeakKeyDictionary()


def index_of(snapshot: Snapshot) -> SearchIndex:
    """It stays open as long as the snapshot's graph, which its narrowed copies share."""
    if snapshot.graph not in _OPEN:
        _OPEN[snapshot.graph] = SearchIndex(snapshot.build)
    return _OPEN[snapshot.graph]
