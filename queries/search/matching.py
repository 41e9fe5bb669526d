"""A query as a filter."""

from kg.queries.search.index import index_of, naming_damage
from kg.queries.search.plan import plan_of
from kg.queries.snapshot import Snapshot


@naming_damage()
def matching(snapshot: Snapshot, query: str, needs_all_words: bool) -> list[str]:
    """The ids of all papers that satisfy the query, in alphabetical order."""
    return sorted(index_of(snapshot).all(plan_of(snapshot, query, needs_all_words).query))
