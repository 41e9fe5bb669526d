"""The few kinds of read that Kuzu is trusted with. Nodes are named by their offset in their table."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import repeat
from typing import Any, NamedTuple

from kg.loader.graph.embedded.interpreter.elements import Node, Relationship
from kg.loader.graph.embedded.interpreter.rows import Column
from kg.loader.graph.embedded.refusal import refusal
from kg.loader.graph.schema import DETAILS, EDGES, NODES, PAPER, Edges
from kg.loader.graph.values import LIBRARY
from kg.loader.library.tags import Tags

Read = Callable[[str, dict[str, object]], list[list[Any]]]
TABLES = {nodes.label: nodes for nodes in NODES}
# A server has one more node, which stands for the library. It is here too, or `count(n)` would differ.
LABELS = (*TABLES, LIBRARY)
NODE_PROPERTIES = {name for nodes in NODES for name in nodes.columns}
EDGE_PROPERTIES = {name for edges in EDGES for name in edges.properties}
NODES_PER_READ = 4096
# Beyond this many nodes, or reads of one column, it is quicker to read the whole column.
FEW_NODES = 1000
FEW_READS = 20
_TAGS = {"tags", "folded_tags"}


class Route(NamedTuple):
    """A table of relationships, followed with its arrows or against them."""

    edges: Edges
    forward: bool

    @property
    def near(self) -> str:
        return (self.edges.source if self.forward else self.edges.target).label

    @property
    def far(self) -> str:
        return (self.edges.target if self.forward else self.edges.source).label

    def reversed(self) -> "Route":
        return Route(self.edges, not self.forward)


class Neighbours(NamedTuple):
    nodes: list[Node]
    relationships: list[Relationship]


class _Table(dict[int, Node]):
    def __init__(self, label: str) -> None:
        self._label = label

    def __missing__(self, offset: int) -> Node:
        node = self[offset] = Node(self._label, offset)
        return node


class Store:
    """Serves one query, and remembers the properties that it has read."""

    def __init__(self, read: Read, tags: Tags) -> None:
        self._read, self._tags = read, tags
        self._nodes = {label: _Table(label) for label in LABELS}
        self._properties: defaultdict[str, dict[Node | None, Any]] = defaultdict(lambda: {None: None})
        self._reads: Counter[tuple[str, str]] = Counter()
        self.used_edge_properties: set[str] = set()  # the compiler adds to these, and no others are read

    def edge_columns(self) -> dict[str, list[str]]:
        """The properties that are read, by type of relationship."""
        used = self.used_edge_properties
        return {
            each.type: [name for name in each.properties if name in used or name in each.identity] for each in EDGES
        }

    def count(self, label: str) -> int:
        return 1 if label == LIBRARY else int(self._read(f"MATCH (n:{label}) RETURN count(*)", {})[0][0])

    def scan(self, labels: Iterable[str]) -> Iterator[list[Node]]:
        """All nodes of these labels. The first batches are small, since a LIMIT may need no more."""
        for label in labels:
            start, size, total = 0, 16, self.count(label)
            while start < total:
                yield list(map(self._nodes[label].__getitem__, range(start, min(start + size, total))))
                start, size = start + size, min(8 * size, NODES_PER_READ)

    def with_keys(self, label: str, keys: list[str]) -> list[Node]:
        key = f"n.`{TABLES[label].key}`"
        test, value = ("=", keys[0]) if len(keys) == 1 else ("IN", keys)
        found = self._read(f"MATCH (n:{label}) WHERE {key} {test} $keys RETURN offset(id(n))", {"keys": value})
        return [self._nodes[label][offset] for (offset,) in sorted(found)]

    def values(self, nodes: Sequence[Node | None], name: str) -> Column:
        known = self._properties[name]
        with suppress(KeyError):
            return list(map(known.__getitem__, nodes))
        # The lists of a large library's details would not fit in memory together.
        if name in DETAILS.columns and name != DETAILS.key and len(known) > NODES_PER_READ:
            known = self._properties[name] = {None: None}
        for label, missing in _by_label(set(nodes).difference(known)).items():
            if label == LIBRARY and name not in NODE_PROPERTIES:
                raise _unknown_marker()
            if label != LIBRARY and name in TABLES[label].columns:
                self._load(label, missing, [name])
            else:
                known.update(dict.fromkeys(missing, "kg" if (label, name) == (LIBRARY, "name") else None))
        return list(map(known.__getitem__, nodes))

    def properties(self, nodes: Iterable[Node]) -> dict[Node, dict[str, Any]]:
        found = {}
        for label, group in _by_label(set(nodes)).items():
            if label == LIBRARY:
                raise _unknown_marker()
            columns = {name: self._properties[name] for name in TABLES[label].columns}
            if missing := [node for node in group if not all(node in known for known in columns.values())]:
                self._load(label, missing, list(columns))
            for node in group:
                found[node] = {name: known[node] for name, known in columns.items() if known[node] is not None}
        return found

    def neighbours(
        self, nodes: Iterable[Node | None], routes: Sequence[Route], with_relationships: bool = True
    ) -> dict[Node, Neighbours]:
        found: dict[Node, Neighbours] = {}
        groups = _by_label(set(nodes))
        for route in routes:
            # A loop is one relationship, though both directions lead over it.
            skips_loops = not route.forward and route.near == route.far and route.reversed() in routes
            for node, more in self._follow(route, groups[route.near], with_relationships, skips_loops):
                known = found.setdefault(node, more)
                if known is not more:
                    known.nodes.extend(more.nodes)
                    known.relationships.extend(more.relationships)
        return found

    def _load(self, label: str, nodes: list[Node], names: list[str]) -> None:
        has_user_tags = label == PAPER.label and bool(self._tags.edits) and not _TAGS.isdisjoint(names)
        if has_user_tags:
            names = list(dict.fromkeys([*names, "id", *_TAGS]))
        self._reads[label, names[0]] += 1
        is_few = len(nodes) <= FEW_NODES and self._reads[label, names[0]] <= FEW_READS
        condition, parameters = _among(nodes) if is_few or label == DETAILS.label else ("", {})
        start = f"MATCH (n:{label}) {condition} RETURN"
        if len(names) == 1 and TABLES[label].columns[names[0]] in ("string", "integer", "float"):
            [(offsets, *lists)] = self._read(f"{start} collect(offset(id(n))){_collected('n', names)}", parameters)
            values: Sequence[Sequence[Any]] = [_with_nulls(*lists)]
        else:
            columns = ", ".join(f"n.`{name}`" for name in names)
            offsets, *values = zip(*self._read(f"{start} offset(id(n)), {columns}", parameters), strict=True)
        read = list(map(self._nodes[label].__getitem__, offsets))
        for name, column in zip(names, values, strict=True):
            self._properties[name].update(zip(read, column, strict=True))
        if has_user_tags:
            ids, tags, folded = (self._properties[name] for name in ("id", "tags", "folded_tags"))
            for node in read:
                tags[node] = self._tags.of(ids[node], tags[node])
                folded[node] = [tag.casefold() for tag in tags[node]]

    def _follow(
        self, route: Route, nodes: list[Node], with_relationships: bool, skips_loops: bool
    ) -> Iterator[tuple[Node, Neighbours]]:
        if not nodes:
            return
        kind, (condition, parameters) = route.edges.type, _among(nodes)
        arrow = f"-[r:{kind}]->" if route.forward else f"<-[r:{kind}]-"
        names = self.edge_columns()[kind] if with_relationships else []
        text = (
            f"MATCH (n:{route.near}){arrow}(m:{route.far}) {condition} HINT (n JOIN r) JOIN m "
            f"RETURN offset(id(n)), collect(offset(id(m))){_collected('r', names)}"
        )
        for offset, far_offsets, *columns in self._read(text, parameters):
            near, far = self._nodes[route.near][offset], list(map(self._nodes[route.far].__getitem__, far_offsets))
            relationships = []
            if with_relationships:
                values = zip(*map(_with_nulls, columns[::2], columns[1::2]), strict=True) if names else repeat(())
                ends = (repeat(near), far) if route.forward else (far, repeat(near))
                relationships = list(map(Relationship, repeat(kind), *ends, values))
            if skips_loops and offset in far_offsets:
                far = [node for node in far if node is not near]
                relationships = [each for each in relationships if each.start is not each.end]
            yield near, Neighbours(far, relationships)


def _by_label(nodes: Iterable[Node | None]) -> defaultdict[str, list[Node]]:
    groups = defaultdict(list)
    for node in filter(None, nodes):
        groups[node.label].append(node)
    return groups


def _among(nodes: Collection[Node]) -> tuple[str, dict[str, object]]:
    """A WHERE that keeps `n` to these nodes. Kuzu searches a list item by item, so a range goes first."""
    offsets = sorted(node.offset for node in nodes)
    condition = f"WHERE offset(id(n)) >= {offsets[0]} AND offset(id(n)) <= {offsets[-1]}"
    if offsets[-1] - offsets[0] < len(offsets):
        return condition, {}
    return f"{condition} AND offset(id(n)) IN CAST($offsets AS INT64[])", {"offsets": offsets}


def _collected(variable: str, names: list[str]) -> str:
    """Lists reach Python ten times faster than rows. `collect` drops nulls, so their places come apart."""
    return "".join(f", collect({variable}.`{name}`), collect({variable}.`{name}` IS NULL)" for name in names)


def _with_nulls(values: Column | None, are_null: list[bool]) -> Column:
    if values and len(values) == len(are_null):
        return values
    rest = iter(values or ())
    return [None if is_null else next(rest) for is_null in are_null]


def _unknown_marker() -> Exception:
    return refusal(f"it reads the {LIBRARY} node, whose properties only a server has; give each node a label")
