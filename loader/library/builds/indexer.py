"""Writes a build's search index: a copy of the one before it, with the new and changed papers."""

import hashlib
import shutil
from array import array
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, suppress
from functools import lru_cache

import msgspec
import tantivy

from kg.loader.library.builds import search_files
from kg.loader.library.folder import Build
from kg.loader.links.authors.spellings import family_spellings
from kg.loader.links.link import Links
from kg.loader.records import Entry, Name
from kg.loader.text.inflection import is_foreign
from kg.loader.text.searchable import searchable, searchable_with_marks, title_mark

_MEMORY = 128_000_000
_MOST_DELETED = 0.1  # a deleted paper still takes room, and counts when words are weighed
# The archive's texts take Polars to read, whose import would double a search's time in a small library.
_MOST_COPIED = 25_000_000  # characters


class Indexer(AbstractContextManager["Indexer"]):
    def __init__(
        self, build: Build, previous: Build | None, links: Links, text_digests: list[int], entries: list[Entry]
    ) -> None:
        self._links = links
        self._copies_texts = sum(entry.text_size for entry in entries) <= _MOST_COPIED
        self._keys = array("q", map(self._key, range(len(links.papers)), text_digests))
        old_keys = set(search_files.read_keys(previous) if previous else ())
        build.search.mkdir()
        if previous and len(old_keys.difference(self._keys)) <= _MOST_DELETED * len(old_keys):
            for file in previous.search.iterdir():
                shutil.copyfile(file, build.search / file.name)
        else:
            old_keys.clear()
        self._missing = {row for row, key in enumerate(self._keys) if key not in old_keys}
        search_files.keys_file(build).write_bytes(self._keys)
        self._schema = search_files.schema()
        self._writer = tantivy.Index(self._schema, str(build.search)).writer(_MEMORY, num_threads=1)
        for key in old_keys.difference(self._keys):
            self._writer.delete_documents_by_term("key", key)
        self._beside, self._is_over = ThreadPoolExecutor(1), False
        self._adding = self._beside.submit(self._add, [])

    @property
    def missing(self) -> list[int]:
        """The rows of the papers that are yet to be added."""
        return sorted(self._missing)

    def add(self, rows: Sequence[int], texts: Sequence[str]) -> None:
        """Returns once the papers before these are in, so that the load goes on meanwhile."""
        new = [(row, text) for row, text in zip(rows, texts, strict=True) if row in self._missing]
        self._missing.difference_update(rows)
        self._adding.result()
        self._adding = self._beside.submit(self._add, new[::-1])

    def _add(self, papers: list[tuple[int, str]]) -> None:
        while papers and not self._is_over:
            self._writer.add_document(self._document(*papers.pop()))

    def finish(self) -> None:
        self._adding.result()
        self._writer.commit()
        self._writer.wait_merging_threads()

    def __exit__(self, *_: object) -> None:
        """Stop the writer's threads, also after a failure."""
        self._is_over = True
        self._beside.shutdown()
        with suppress(RuntimeError, ValueError):
            self._writer.wait_merging_threads()

    def _authors(self, row: int) -> list[Name]:
        """As the paper names them, and as the library knows them, which may be more fully."""
        known = (self._links.people[person].name for person in self._links.authorship[row])
        return list(dict.fromkeys([*self._links.papers[row].authors, *known]))

    def _key(self, row: int, text_digest: int) -> int:
        paper = self._links.papers[row]
        content = (
            *(text_digest, self._authors(row), paper.editors, paper.tags, paper.year, paper.kind, paper.publisher),
            *(paper.venue, paper.edition, paper.id, paper.aliases, paper.doi, paper.arxiv, paper.pmid, paper.issn),
        )
        return int.from_bytes(hashlib.blake2b(msgspec.json.encode(content), digest_size=8).digest(), signed=True)

    def _document(self, row: int, text: str) -> tantivy.Document:
        paper, document = self._links.papers[row], tantivy.Document()
        marks = {title_mark(paper.title)}
        if is_foreign(f"{paper.title} {paper.abstract}"):
            marks.add(search_files.FOREIGN)
        texts = {"title": [paper.title], "abstract": [paper.abstract], "body": [text], "keyword": paper.tags}
        for field, values in (texts | {"venue": [paper.venue, paper.edition], "publisher": [paper.publisher]}).items():
            for words, own_marks in map(searchable_with_marks, filter(None, values)):
                document.add_text(field, words)
                marks.update(own_marks)
        as_they_are: dict[str, Iterable[str]] = {
            "author": (form for name in self._authors(row) for form in _name_forms(name)),
            "editor": (form for name in paper.editors for form in _name_forms(name)),
            "doi": [paper.doi],
            "arxiv": [paper.arxiv],
            "pmid": [paper.pmid],
            "issn": paper.issn.lower().replace("-", "").split(", "),
            "type": [paper.kind],
            "id": map(str.lower, {paper.id, *paper.aliases}),
            "marks": [" ".join(marks)],
        }
        for field, terms in as_they_are.items():
            for term in filter(None, terms):
                document.add_text(field, term)
        document.add_integer("key", self._keys[row])
        if paper.year:
            document.add_integer("year", paper.year)
        if self._copies_texts or not text:
            document.add_bytes("copy", text.encode())
        return document


@lru_cache(50_000)
def _name_forms(name: Name) -> set[str]:
    """The ways to write a name. A phrase may be any part of one, as `Doe J` is of `doe j k`."""
    words = searchable(name.given).split()
    initials = [word[0] for word in words]
    givens = {" ".join(each) for each in (words, words[:1], initials, initials[:1], words[:1] + initials[1:])}
    givens |= {"".join(initials), "".join(words)}
    family = " ".join(searchable(name.family).split())
    families = {family, *(each for each in family_spellings(name.family) if each.isascii())}
    return {f"{given} {family} {given}" for given in givens for family in families}
