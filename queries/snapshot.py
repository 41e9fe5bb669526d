"""One build of a library, open for questions."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from kg.loader.errors import KgError
from kg.loader.graph.engines import Tell, open_graph
from kg.loader.graph.neo4j.address import EMBEDDED
from kg.loader.library.folder import Build, Folder
from kg.queries.catalog import saved_query

if TYPE_CHECKING:
    from kg.queries.ranking.ranker import Ranker
    from kg.queries.ranking.stored_traits import StoredTraits
    from kg.queries.reasons import Traits

Answer = TypeVar("Answer")
ALL = 2**31 - 1  # as `k`, every row


class Snapshot:
    def __init__(self, folder: Folder, build: Build, neo4j: str | None, tell: Tell = lambda _: None) -> None:
        self.folder, self.build, self._neo4j = folder, build, neo4j
        self.models: list[str] = build.manifest()["models"]
        self.tell = tell
        self.graph = open_graph(folder, build, neo4j, tell)
        self.known_traits: dict[str, Traits] = {}
        self.selection: list[str] | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process opens the same build anew."""
        return Snapshot, (self.folder, self.build, self._neo4j)

    def answer(self, question: "Callable[[Snapshot], Answer]") -> Answer:
        return question(self)

    def narrowed(self, selection: list[str] | None) -> "Snapshot":
        """The same build, where the saved queries that take filters see only these papers. None stands for all."""
        narrowed = Snapshot.__new__(Snapshot)
        narrowed.__dict__ = self.__dict__ | {"selection": selection}
        return narrowed

    def ask(self, name: str, /, **arguments: Any) -> list[Any]:
        """The rows of a saved query, whose arguments name things by id."""
        query = saved_query(name)
        if self.selection is None or not query.takes_filters:
            return self.graph.rows(query.text, query.values(arguments))
        return self.graph.rows(query.narrowed, query.values(arguments) | {"selection": self.selection})

    def cypher(self, text: str, parameters: Mapping[str, object] | None) -> list[Any]:
        """The rows of a user's own query."""
        from kg.loader.graph.cypher_tokens import UserCypher
        from kg.loader.graph.read_only import check_read_only

        try:
            check_read_only(text)
        except KgError as error:
            if self.graph.where != EMBEDDED:
                raise
            raise KgError(f"{error} Neo4j Browser takes any Cypher: run `kg neo4j start`.") from None
        return self.graph.rows(UserCypher(text), parameters)

    def grouped(self, column: str, name: str, /, **arguments: Any) -> defaultdict[str, list[Any]]:
        """The rows of a saved query by their value in `column`, which is taken out of them."""
        groups = defaultdict(list)
        for row in self.ask(name, **arguments):
            groups[row.pop(column)].append(row)
        return groups

    def in_order(self, name: str, ids: list[str]) -> list[Any]:
        """The rows of a saved query that gives one for each of `ids`, in their order."""
        (parameter,) = saved_query(name).parameters
        rows = {row["id"]: row for row in self.ask(name, **{parameter: ids})} if ids else {}
        return [rows[each] for each in dict.fromkeys(ids) if each in rows]

    def ranked(self, weights: dict[str, float]) -> list[Any]:
        """The papers with these weights, as the saved query `similar` would give them."""
        cards = self.in_order("cards", list(weights))
        return [{"rank": rank, "weight": weights[card["id"]], **card} for rank, card in enumerate(cards, 1)]

    @cached_property
    def ranker(self) -> "Ranker":
        """The models, for questions that no stored edge answers. Only those pay for importing NumPy."""
        from kg.queries.ranking.ranker import Ranker

        return Ranker(self.build)

    @cached_property
    def stored_traits(self) -> "StoredTraits":
        from kg.queries.ranking.stored_traits import StoredTraits

        return StoredTraits(self)
