"""One thing that a query looks for, as tantivy finds and scores it."""

import re
from collections.abc import Iterable
from functools import cached_property

from tantivy import Occur, Query

from kg.loader.library.builds.search_files import WHOLE_FIELDS
from kg.queries.search.index import SearchIndex
from kg.queries.search.readings import Reading

_FIELD_WEIGHTS = {"title": 1.6, "abstract": 1.25, "body": 0.7}
_OTHER_FIELD, _FURTHER_USES = 1.0, 0.2  # the weight of any other field, and of all but the best field or reading
_SATURATED = 2.2  # what BM25 gives for endless uses of a word, in IDFs
_ANY_ENDING, _SCORED_ENDINGS = 0.3, 10


def any_of(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def all_of(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Must, query) for query in queries])


def unscored(query: Query) -> Query:
    return Query.const_score_query(query, 0)


class Wanted:
    """A word, phrase or identifier in any of its readings, in any of some fields."""

    def __init__(
        self, index: SearchIndex, name: str, fields: tuple[str, ...], readings: list[Reading], weight: float = 1
    ) -> None:
        self._index, self.name, self.fields, self.readings, self._weight = index, name, fields, readings, weight

    @cached_property
    def query(self) -> Query:
        return any_of(self._in_field(field, reading) for field, reading in self._places)

    @cached_property
    def holders(self) -> int:
        return self._index.count(self.query) if self._places else 0

    @property
    def worth(self) -> float:
        return self._weight * self._index.idf(self.holders)

    def score(self) -> Query:
        """BM25 without its IDF, so that a rare spelling counts for no more than a common one."""
        scores = []
        for field, reading in self._places:
            weight = _FIELD_WEIGHTS.get(field, _OTHER_FIELD) * reading.closeness
            if len(reading.words) > 1 or not reading.words[0].endswith("*"):
                scores.append(self._scored(field, reading, weight))
                continue
            scores.append(Query.const_score_query(self._in_field(field, reading), _ANY_ENDING * weight))
            commonest = self._index.starting_with(field, reading.words[0][:-1], most=_SCORED_ENDINGS)
            scores += (self._scored(field, Reading((word,)), weight) for word in commonest)
        return Query.disjunction_max_query(scores, _FURTHER_USES)

    @cached_property
    def _places(self) -> list[tuple[str, Reading]]:
        """The readings that a field may hold."""
        return [
            (field, reading)
            for field in self.fields
            for reading in self.readings
            if all(word.endswith("*") or self._index.holders(field, word) for word in reading.words)
        ]

    def _scored(self, field: str, reading: Reading, weight: float) -> Query:
        idf = sum(self._index.idf(self._index.holders(field, word)) for word in reading.words)
        return Query.boost_query(self._in_field(field, reading), weight / idf / _SATURATED)

    def _in_field(self, field: str, reading: Reading) -> Query:
        schema, words = self._index.schema, reading.words
        if any(word.endswith("*") for word in words):
            first, *others = map(_pattern, words)
            query = (
                Query.regex_phrase_query(schema, field, [first, *others])
                if others
                else Query.regex_query(schema, field, first)
            )
        elif len(words) > 1:
            query = Query.phrase_query(schema, field, list(words))
        else:
            query = Query.term_query(schema, field, words[0], "basic" if field in WHOLE_FIELDS else "freq")
        return (
            all_of([query, *(unscored(self._index.marked(mark)) for mark in reading.marks)]) if reading.marks else query
        )


def _pattern(word: str) -> str:
    escaped = re.sub(r"[!-/:-@\[-`{-~]", lambda sign: rf"\x{ord(sign[0]):02x}", word.removesuffix("*"))
    return escaped + (".*" if word.endswith("*") else "")
