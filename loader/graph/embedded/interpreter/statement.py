"""A user's statement, from its text to plain rows."""

from collections.abc import Collection, Iterator, Mapping
from itertools import count
from typing import Any

from kg.loader.graph import values
from kg.loader.graph.embedded.interpreter import clauses, grouping
from kg.loader.graph.embedded.interpreter import kinds as k
from kg.loader.graph.embedded.interpreter.budget import Budget
from kg.loader.graph.embedded.interpreter.elements import Node, Path, Relationship
from kg.loader.graph.embedded.interpreter.properties import all_properties
from kg.loader.graph.embedded.interpreter.rows import ONE_ROW, Column, Rows, concatenated, run
from kg.loader.graph.embedded.interpreter.scope import Scope
from kg.loader.graph.embedded.interpreter.store import EDGE_PROPERTIES, Read, Store
from kg.loader.graph.embedded.parser.clauses import parse
from kg.loader.graph.embedded.refusal import refusal
from kg.loader.graph.schema import PAPER
from kg.loader.library.tags import Tags

ALREADY_PLAIN = {str, int, float, bool, type(None)}
COST_OF_NODE, COST_OF_RELATIONSHIP = 60, 10  # in rows


def answer(text: str, parameters: Mapping[str, object], read: Read, tags: Tags) -> list[dict[str, Any]]:
    """The rows that Neo4j would give, or a `NeedsServerError`."""
    store = Store(read, tags)
    scope = Scope(store, parameters, Budget(store.count(PAPER.label)), count(), {})
    try:
        if b"\0" in text.encode():
            raise refusal("it holds a NUL character")
        rows = _rows(text, scope)
        columns = [_plain(column, scope) for column in rows.columns.values()]
    except UnicodeError:
        raise refusal("it holds text that is not Unicode") from None
    except ZeroDivisionError:
        raise refusal("it divides by zero") from None
    except (OverflowError, ValueError):
        raise refusal("a number is out of range") from None
    except (RecursionError, MemoryError):
        raise refusal("it is too large") from None
    return [dict(zip(rows.columns, row, strict=True)) for row in zip(*columns, strict=True)]


def _rows(text: str, scope: Scope) -> Rows:
    query = parse(text)
    parts = [clauses.compile_clauses(part, scope) for part in query.parts]
    names = list(parts[0][1].types)
    for _, result in parts:
        if list(result.types) != names:
            raise refusal("the parts of a UNION must return the same columns, in the same order")
        if any(kind.may_hold(k.RELATIONSHIP | k.PATH) for kind in result.types.values()):
            scope.store.used_edge_properties |= EDGE_PROPERTIES
    batches = (rows for steps, _ in parts for rows in run(steps, [ONE_ROW]))
    return concatenated(grouping.distinct(batches) if query.distinct else batches, names)


def _plain(column: Column, scope: Scope) -> Column:
    if ALREADY_PLAIN.issuperset(map(type, column)):
        return column
    elements = list(set(_elements_in(column, scope.budget)))
    properties = dict(zip(elements, all_properties(scope.store, elements), strict=True))

    def as_map(value: Any) -> Any:
        match value:
            case Node():
                return values.node(value.label, properties[value])
            case Relationship():
                return values.relationship(value.type, properties[value])
            case Path():
                return values.path(value.nodes(), value.relationships)
        return value

    return [values.plain(value, as_map) for value in column]


def _elements_in(found: Collection[Any], budget: Budget) -> Iterator[Node | Relationship]:
    """It pays for the copies that the answer needs, before they are made."""
    budget.spend(len(found))
    for value in found:
        if (kind := type(value)) is Node or kind is Relationship:
            budget.spend(COST_OF_NODE if kind is Node else COST_OF_RELATIONSHIP)
            yield value
        elif kind is Path:
            yield from _elements_in([*value.nodes(), *value.relationships], budget)
        elif kind is list or kind is dict:
            yield from _elements_in(value if kind is list else value.values(), budget)
