"""Seeded tables of any size that follow the schema, and a plain view of a graph to compare with them."""

import random
from collections import Counter

import polars as pl

from kg.loader.graph import schema
from kg.loader.graph.frames import frame_schema, write_table
from kg.loader.graph.schema import EDGES, NODES, table_path

AWKWARD = [
    "",
    " ",
    "it's",
    'a "b", c',
    "back\\slash",
    "two\nlines\r\n",
    "$x {y}",
    "a;b|c",
    "İß漢😀",
    "=1",
    "NULL",
]


def value(rng, kind):
    if kind.endswith("s"):
        return [item for _ in range(rng.choice([0, 1, 3])) if (item := value(rng, kind[:-1])) is not None]
    if kind == "string":
        return rng.choice([None, rng.choice(AWKWARD), f"text {rng.random()}"])
    return rng.choice([None, rng.randrange(-5, 2030) if kind == "integer" else rng.random()])


def node_row(rng, table, key):
    row = {name: value(rng, kind) for name, kind in table.columns.items()} | {table.key: key}
    return row | ({"folded_tags": [tag.casefold() for tag in row["tags"]]} if table == schema.PAPER else {})


def edge_row(rng, table, graph):
    ends = {
        end: rng.choice(graph[nodes.name])[nodes.key]
        for end, nodes in (("source", table.source), ("target", table.target))
    }
    row = ends | {name: value(rng, kind) for name, kind in table.properties.items()}
    return row | {name: rng.choice(["lsi", "lda"]) for name in table.identity}


def distinct(table, rows):
    return list({tuple(row[name] for name in ("source", "target", *table.identity)): row for row in rows}.values())


def sample(seed=0, size=12):
    """Rows by table name."""
    rng = random.Random(seed)
    keys = [f"{number}{rng.choice(AWKWARD)}" for number in range(size)]
    graph = {table.name: [node_row(rng, table, key) for key in keys] for table in NODES}
    for table in EDGES:
        graph[table.name] = distinct(table, [edge_row(rng, table, graph) for _ in range(size * 4)])
    return graph


def changed(graph, seed):
    """`graph` with rows of some of its tables added, altered and removed."""
    rng = random.Random(seed)
    graph = {name: list(rows) for name, rows in graph.items()}
    for table in rng.sample(NODES, 3):
        rows = graph[table.name]
        rows.append(node_row(rng, table, f"new {seed}"))
        if rng.random() < 0.6:
            at = rng.randrange(len(rows))
            rows[at] = node_row(rng, table, rows[at][table.key])
        if rng.random() < 0.3:
            del rows[rng.randrange(len(rows))]
    for table in EDGES:
        sources, targets = ({row[nodes.key] for row in graph[nodes.name]} for nodes in (table.source, table.target))
        rows = [row for row in graph[table.name] if row["source"] in sources and row["target"] in targets]
        if rng.random() < 0.6:
            rows = [row for row in rows if rng.random() < 0.9]
        graph[table.name] = distinct(table, rows + [edge_row(rng, table, graph) for _ in range(rng.choice([0, 9]))])
    return graph


def write_build(folder, graph):
    folder.create()
    build = folder.new_build()
    for table in (*NODES, *EDGES):
        write_table(build.tables, table, pl.DataFrame(graph.get(table.name, []), schema=frame_schema(table)))
    return build


def bag(rows):
    return Counter(repr(sorted(row.items())) for row in rows)


def tables_of(build):
    return {
        table.name: bag(pl.read_parquet(table_path(build.tables, table), glob=False).to_dicts())
        for table in (*NODES, *EDGES)
    }


def content_of(graph):
    """What an engine holds, in the form of `tables_of`."""
    content = {}
    for table in (*NODES, *EDGES):
        if isinstance(table, schema.Nodes):
            text = f"MATCH (n:{table.label}) RETURN " + ", ".join(f"n.{name} AS {name}" for name in table.columns)
        else:
            columns = [f"a.{table.source.key} AS source", f"b.{table.target.key} AS target"]
            columns += [f"r.{name} AS {name}" for name in table.properties]
            text = f"MATCH (a:{table.source.label})-[r:{table.type}]->(b:{table.target.label}) RETURN "
            text += ", ".join(columns)
        content[table.name] = bag(graph.rows(text))
    return content


def current_build(folder, graph, sweep=True):
    build = write_build(folder, graph)
    folder.switch(build, {})
    if sweep:
        folder.sweep()
    return build
