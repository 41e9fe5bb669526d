import polars as pl
import pytest

from kg.loader.graph.neo4j.changes import TABLES, compare, identity
from kg.loader.graph.schema import WRITTEN_BY, table_path
from kg.loader.library.folder import Folder
from tests.graph.sample_graph import bag, changed, sample, write_build


def applied(table, rows, change):
    def name(row):
        return tuple(row[column] for column in identity(table))

    removed = {name(row) for row in change.removed.to_dicts()}
    altered = {}
    for row in (row for frame in change.altered for row in frame.to_dicts()):
        altered[name(row)] = altered.get(name(row), {}) | row
    kept = [row | altered.get(name(row), {}) for row in rows if name(row) not in removed]
    return kept + change.added.collect().to_dicts()


def change_between(folder, table, old, new):
    return compare(table, *(table_path(write_build(folder, graph).tables, table) for graph in (old, new)))


@pytest.mark.parametrize("seed", range(4))
def test_a_change_turns_the_old_rows_into_the_new(tmp_path, seed):
    old = sample(seed)
    new = changed(changed(old, seed), seed + 10)
    before, after = (write_build(Folder(tmp_path), graph) for graph in (old, new))
    for table in TABLES:
        change = compare(table, table_path(before.tables, table), table_path(after.tables, table))
        assert bag(applied(table, old[table.name], change)) == bag(new[table.name])
        touched = {row for frame in change.altered for row in frame.select(identity(table)).rows()}
        assert change.additions + len(touched) == (bag(new[table.name]) - bag(old[table.name])).total()


def test_the_order_of_rows_is_no_change(tmp_path):
    old = sample()
    new = {name: rows[::-1] for name, rows in old.items()}
    assert change_between(Folder(tmp_path), WRITTEN_BY, old, new).size == 0


def test_edges_of_one_identity_are_replaced_together(tmp_path):
    twice = [{"source": "p", "target": "a", "position": position} for position in (1, 2)]
    change = change_between(Folder(tmp_path), WRITTEN_BY, {WRITTEN_BY.name: twice}, {WRITTEN_BY.name: twice[:1]})
    assert applied(WRITTEN_BY, twice, change) == twice[:1]


@pytest.mark.parametrize(("old", "new"), [([], None), ([""], []), (["a", "b"], ["b", "a"]), (["ab"], ["a", "b"])])
def test_lists_that_look_alike_differ(tmp_path, old, new):
    paper = TABLES[0]
    graphs = ({paper.name: [{"id": "p", "tags": tags}]} for tags in (old, new))
    (altered,) = change_between(Folder(tmp_path), paper, *graphs).altered
    assert altered.equals(pl.DataFrame({"id": ["p"], "tags": [new]}, schema=altered.schema))
