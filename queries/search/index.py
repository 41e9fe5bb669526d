"""A build's search index, open for questions. It needs neither NumPy nor Polars, which are slow to import."""

import json
import math
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from weakref import WeakKeyDictionary

import tantivy
from tantivy import Query

from kg.loader.errors import UsageError
from kg.loader.library.builds import search_files
from kg.loader.library.folder import Build
from kg.queries.snapshot import Snapshot


class SearchIndex:
    def __init__(self, build: Build) -> None:
        # tantivy locks a file in the folder that it opens, and a build may be read-only. Open files outlive the links.
        with TemporaryDirectory(prefix="kg-") as links:
            for file in build.search.glob("[!.]*"):
                Path(links, file.name).symlink_to(file)
            index = tantivy.Index.open(links)
            index.config_reader("manual")
            self.schema, self._searcher = index.schema, index.searcher()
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
        key_of = dict(zip(self._ids, self._keys, strict=True))
        return Query.term_set_query(self.schema, "key", [key_of[paper] for paper in papers if paper in key_of])

    def count(self, query: Query) -> int:
        return int(self._search(Query.const_score_query(query, 0), 1, count=True).count)  # type: ignore[attr-defined]

    def all(self, query: Query) -> list[str]:
        return list(self.best(Query.const_score_query(query, 0), self.size))

    def best(self, query: Query, k: int) -> dict[str, tuple[float, tantivy.DocAddress]]:
        """By id, each paper's score and its place in the index."""
        hits = self._search(query, max(1, min(k, self.size)), count=False).hits
        keys = self._searcher.fast_field_values("key", [address for _, address in hits])
        return {self._id_of[int(key or 0)]: hit for key, hit in zip(keys, hits, strict=True)}

    def copy_of_text(self, address: tantivy.DocAddress) -> str | None:
        """A paper's body, if the index has a copy."""
        copy = self._searcher.doc(address).get_first("copy")
        return None if copy is None else bytes(copy).decode()

    def _search(self, query: Query, k: int, count: bool) -> tantivy.SearchResult:
        try:
            return self._searcher.search(query, k, count)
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
