"""Moves a user's notes from former nodes and relationships to those that have taken their place.

Each move is one transaction, and comes after the graph is written. So an interrupted load leaves a note either
where it waited or where it belongs.
"""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any, NamedTuple

from neo4j import Transaction

from kg.loader.graph.neo4j.connection import Connection
from kg.loader.graph.neo4j.former import FORMER, OTHERS, PAPERS, WEIGHTS, Noted, former_name, own_properties
from kg.loader.graph.neo4j.successors import Successor, Successors
from kg.loader.graph.schema import EDGES, NODES, Edges, Nodes
from kg.loader.graph.values import MARK

_NODES_AT_ONCE = 500
_NAMED = 5
_TRAITS = ", ".join(
    f".{name}" for name in ("id", "kg_id", "name", "model", "words", "weights", "folded", PAPERS, WEIGHTS, OTHERS)
)
_FORMER_NODES = " UNION ALL ".join(
    f"MATCH (n:{former_name(nodes)}) WHERE n.{MARK} = $library "
    f"RETURN {number} AS kind, elementId(n) AS element, n {{{_TRAITS}}} AS traits"
    for number, nodes in enumerate(NODES)
)
_EACH_PAIR = "UNWIND $rows AS row MATCH (old), (new) WHERE elementId(old) = row.old AND elementId(new) = row.new"


class _Move(NamedTuple):
    noted: Noted
    successor: Successor


def former_nodes(connection: Connection, library: str) -> list[Noted]:
    return [
        Noted(NODES[kind], element, {name: value for name, value in traits.items() if value is not None})
        for kind, element, traits in connection.read(_FORMER_NODES, {"library": library})
    ]


def move_notes(
    connection: Connection, library: str, successors: Successors, known: list[Noted], tell: Callable[[str], None]
) -> None:
    """Move all notes that have a place. The user has heard of the former nodes that are `known`."""
    found = [(noted, successors.of(noted)) for noted in former_nodes(connection, library)]
    # Where several become one, the likest keeps the names of its properties.
    moves = sorted((_Move(noted, to) for noted, to in found if to), key=lambda move: -move.successor.fit)
    renamed: list[str] = []
    for nodes in NODES:
        own = [move for move in moves if move.noted.nodes == nodes]
        for start in range(0, len(own), _NODES_AT_ONCE):
            renamed += connection.transact(partial(_move_nodes, nodes, own[start : start + _NODES_AT_ONCE]))
    if connection.read(f"{_RETURNED_EDGES} LIMIT 1"):
        renamed += connection.transact(_move_edges)
    if steps := [f"{noted.key} to {to.key}" for noted, to in moves if noted.key != to.key]:
        tell(f"Moved your notes in Neo4j from {_some(steps)}.")
    if renamed:
        tell(f"Where two of your values met in one property, both are kept. See {_some(renamed)}.")
    earlier = {(noted.element, noted.key) for noted in known}
    if kept := [noted for noted, to in found if not to and (noted.element, noted.key) not in earlier]:
        names = _some([f"{former_name(noted.nodes)} {noted.key}" for noted in kept])
        tell(f"Kept {len(kept):,} of the removed nodes for your notes, under labels that start with {FORMER}: {names}.")


def _some(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    return ", ".join(names[:_NAMED]) + (f" and {len(names) - _NAMED:,} more" if len(names) > _NAMED else "")


def _move_nodes(nodes: Nodes, moves: list[_Move], transaction: Transaction) -> list[str]:
    """Returns the new names of the properties that clashed."""
    pairs = transaction.run(
        f"UNWIND $rows AS row MATCH (old:{former_name(nodes)}) WHERE elementId(old) = row.element "
        f"AND old.`{nodes.key}` = row.was MATCH (new:{nodes.any_label} {{`{nodes.key}`: row.key}}) "
        "RETURN old, new ORDER BY row.place",
        rows=[
            {"element": noted.element, "was": noted.key, "key": successor.key, "place": place}
            for place, (noted, successor) in enumerate(moves)
        ],
    ).values()
    rows, renamed = _merged([(old, new, own_properties(nodes)) for old, new in pairs])
    for row, (old, _) in zip(rows, pairs, strict=True):
        row["labels"] = sorted(old.labels - {former_name(nodes)})
    # Everything is deleted before its copy is made, since the user may have constraints on it.
    for before, after in (("(old)-[r]->(other)", "(new)-{}->(other)"), ("(other)-[r]->(old)", "(other)-{}->(new)")):
        transaction.run(
            f"{_EACH_PAIR} MATCH {before} WITH new, other, r, type(r) AS kind, properties(r) AS notes DELETE r "
            f"CREATE {after.format('[copy:$(kind)]')} SET copy = notes",
            rows=rows,
        ).consume()
    transaction.run(f"{_EACH_PAIR} DELETE old SET new += row.notes, new:$(row.labels)", rows=rows).consume()
    return renamed


def _returned(number: int, edges: Edges) -> str:
    same = "".join(f" AND new.`{name}` = old.`{name}`" for name in edges.identity)
    return (
        f"MATCH (a:{edges.source.label})-[old:{former_name(edges)}]->(b:{edges.target.any_label}) "
        f"WHERE old.{MARK} = true "
        f"CALL (a, old, b) {{ MATCH (a)-[new:{edges.type}]->(b) WHERE new.{MARK} = true{same} RETURN new LIMIT 1 }} "
        f"RETURN old, new, {number} AS kind"
    )


_RETURNED_EDGES = " UNION ALL ".join(_returned(number, edges) for number, edges in enumerate(EDGES))


def _move_edges(transaction: Transaction) -> list[str]:
    pairs = transaction.run(_RETURNED_EDGES).values()
    rows, renamed = _merged([(old, new, own_properties(EDGES[kind])) for old, new, kind in pairs])
    transaction.run(
        "UNWIND $rows AS row MATCH ()-[old]->() WHERE elementId(old) = row.old "
        "MATCH ()-[new]->() WHERE elementId(new) = row.new DELETE old SET new += row.notes",
        rows=rows,
    ).consume()
    return renamed


def _merged(pairs: list[tuple[Any, Any, Collection[str]]]) -> tuple[list[dict[str, Any]], list[str]]:
    """What each new element gains from its old one, but for kg's own properties. A second `note` becomes `note_2`."""
    rows, renamed = [], []
    held: dict[str, dict[str, Any]] = {}
    for old, new, own in pairs:
        values, gained = held.setdefault(new.element_id, dict(new)), {}
        for name in sorted(set(old.keys()).difference(own)):
            place = _place(name, old[name], values, old)
            values[place] = gained[place] = old[name]
            if place != name:
                renamed.append(place)
        rows.append({"old": old.element_id, "new": new.element_id, "notes": gained})
    return rows, renamed


def _place(name: str, value: object, values: Mapping[str, object], arriving: Mapping[str, object]) -> str:
    """The first of `name`, `name_2` and so on that is free or has this very value."""
    place, number = name, 1
    # Compared as written, since to Python 1 equals True.
    while repr(values.get(place, value)) != repr(value) or (place != name and place in arriving):
        number += 1
        place = f"{name}_{number}"
    return place
