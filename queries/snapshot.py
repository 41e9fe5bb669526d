"""One build of a library, open for questions."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from kg.loader.graph.engines import Graph
from kg.loader.library.folder import Build, Folder
from kg.queries.answers import Row
from kg.queries.catalog import saved_query

if TYPE_CHECKING:
    from kg.queries.ranking.ranker import Ranker

_FEW, _LARGE_BYTES = 50, 1 << 29


class Snapshot:
    def __init__(self, folder: Folder, build: Build, graph: Graph) -> None:
        self.folder, self.build, self.graph = folder, build, graph
        self.models: list[str] = build.manifest()["models"]

    def ask(self, name: str, /, returning: str | None = None, **arguments: Any) -> list[Any]:
        """The rows of a saved query, whose arguments name things by id. `returning` replaces its last clause."""
        query = saved_query(name)
        text = f"{query.text.rpartition('RETURN')[0]}RETURN {returning}" if returning else query.text
        return self.graph.rows(text, query.values(arguments))

    def in_order(self, name: str, papers: list[str]) -> list[Any]:
        """The rows of a saved query that gives one per paper, in the order of `papers`."""
        if len(papers) <= _FEW and self.build.embedded.stat().st_size > _LARGE_BYTES and self.graph.where == "embedded":
            # For `IN`, Kuzu reads whole columns; only `=` goes by the key.
            text = saved_query(name).text.replace(".id IN $papers", ".id = $paper")
            found = [row for paper in papers for row in self.graph.rows(text, {"paper": paper})]
        else:
            found = self.ask(name, papers=papers) if papers else []
        rows: dict[str, Row] = {row["id"]: row for row in found}
        return [rows[paper] for paper in papers if paper in rows]

    def ranked(self, weights: dict[str, float]) -> list[Any]:
        """Rows as the saved query `similar` gives them."""
        cards = self.in_order("cards", list(weights))
        return [{"rank": rank, "weight": weights[card["id"]], **card} for rank, card in enumerate(cards, 1)]

    @cached_property
    def ranker(self) -> "Ranker":
        """The models, for questions that no stored edge answers. Only those pay for importing NumPy."""
        from kg.queries.ranking.ranker import Ranker

        return Ranker(self.build)
