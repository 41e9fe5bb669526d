"""Where did I read that? BM25 over the full text, then a closer look at the best papers' sentences."""

from collections.abc import Iterator
from typing import Any

from tantivy import DocAddress, Occur, Query

from kg.queries.answers import Found, Match
from kg.queries.reasons import WEAK
from kg.queries.search.index import index_of, naming_damage
from kg.queries.search.passages import Passage, best_passage
from kg.queries.search.plan import Plan, plan_of
from kg.queries.search.wanted import all_of, unscored
from kg.queries.snapshot import ALL, Snapshot

_USUAL_COUNT = 10
_READ_CLOSELY = 20  # the same for every page, so that pages neither overlap nor leave gaps
_ALL_TERMS = 2  # what holding them all adds to BM25, which gives about 1
_BEST_WEIGHT = 6  # about what the whole query gives in a title
_TEXTS_AT_ONCE = 2_000
_WEAK_SHARE, _NAMED_WORDS = 0.4, 5
_RECORD_FIELDS = {"keyword": "tags", "author": "authors", "editor": "editors", "type": "kind"}


@naming_damage()
def search(
    snapshot: Snapshot, query: str, k: int | None, offset: int, sentences: bool, allowed: list[str] | None
) -> Found:
    index, plan = index_of(snapshot), plan_of(snapshot, query)
    selection = plan.query if allowed is None else all_of([plan.query, index.among(allowed)])
    end = offset + (k or (ALL if plan.is_boolean else _USUAL_COUNT))
    hits, total = index.best(_ranking(plan, selection), max(end, _READ_CLOSELY))
    places = {paper: address for paper, (_, address) in hits.items()}
    weights = {paper: score for paper, (score, _) in hits.items()}
    first = list(hits)[:_READ_CLOSELY]
    passages = dict(_passages(snapshot, plan, first if offset < _READ_CLOSELY else [], places))
    for paper, passage in passages.items():
        weights[paper] += passage.fit + _ALL_TERMS * _share_held(plan, passage)
    best = sorted(first, key=lambda paper: (-round(weights[paper], 4), paper))
    page = [*best, *list(hits)[_READ_CLOSELY:]][offset:end]
    if sentences:
        passages.update(_passages(snapshot, plan, [paper for paper in page if paper not in passages], places))
    rows = snapshot.ranked({paper: round(min(1, weights[paper] / _BEST_WEIGHT), 4) for paper in page})
    matches = [_match(plan, row | {"rank": offset + row["rank"]}, passages.get(row["id"])) for row in rows]
    return {"total": total, "is_boolean": plan.is_boolean, "notes": plan.notes, "matches": matches}


def _ranking(plan: Plan, selection: Query) -> Query:
    found = [wanted for wanted in (*plan.terms, *plan.extras) if wanted.holders]
    worth = sum(wanted.worth for wanted in found)
    scores = [(Occur.Should, Query.boost_query(wanted.score(), wanted.worth / worth)) for wanted in found]
    return Query.boolean_query([(Occur.Must, unscored(selection)), *scores])


def _passages(
    snapshot: Snapshot, plan: Plan, papers: list[str], places: dict[str, DocAddress]
) -> Iterator[tuple[str, Passage]]:
    for start in range(0, len(papers), _TEXTS_AT_ONCE):
        some = papers[start : start + _TEXTS_AT_ONCE]
        bodies = {paper: index_of(snapshot).copy_of_text(places[paper]) for paper in some}
        if missing := [paper for paper, body in bodies.items() if body is None]:
            bodies.update(_archived_texts(snapshot, missing))
        for record in snapshot.in_order("records", some):
            fields = record | {field: record[name] for field, name in _RECORD_FIELDS.items()}
            texts = {name: "; ".join(each) if isinstance(each, list) else each or "" for name, each in fields.items()}
            yield record["id"], best_passage(plan, texts | {"body": bodies[record["id"]] or ""})


def _archived_texts(snapshot: Snapshot, papers: list[str]) -> Iterator[tuple[str, str]]:
    import polars as pl

    from kg.loader.library.archive.entries import Place, read_texts
    from kg.loader.text.redaction import redact

    listed = pl.scan_parquet(snapshot.build.models / "papers.parquet", glob=False)
    rows = listed.filter(pl.col("id").is_in(papers)).select("id", "batch", "row").collect()
    texts = read_texts(snapshot.folder, [Place(*place) for place in rows.drop("id").iter_rows()])
    return zip(rows["id"], map(redact, texts), strict=True)


def _share_held(plan: Plan, passage: Passage) -> float:
    """How much of the query the paper holds, with each term weighed by its rarity."""
    return sum(wanted.worth for wanted in passage.held) / (sum(wanted.worth for wanted in plan.terms) or 1)


def _match(plan: Plan, row: Any, passage: Passage | None) -> Match:
    why = ""
    if passage and not plan.is_boolean and _share_held(plan, passage) < _WEAK_SHARE:
        why = f"{WEAK}only {', '.join(wanted.name for wanted in passage.held[:_NAMED_WORDS])}"
    sentence, words = passage[:2] if passage else ("", [])
    match: Match = row | {"sentence": sentence, "words": words, "weak": bool(why), "why": why}
    return match
