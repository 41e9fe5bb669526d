"""Answers that gather several saved queries: a paper, a topic, an author, the trends, the status."""

import json
from collections import defaultdict
from typing import Any, cast

from kg.queries.answers import AuthorPage, Brief, Doubtful, PaperPage, Status, TopicPage, Trend, YearShare
from kg.queries.snapshot import ALL, Snapshot


def papers(snapshot: Snapshot, ids: list[str]) -> list[PaperPage]:
    pages, words = snapshot.in_order("show", ids), snapshot.grouped("paper", "words", papers=ids, k=ALL)
    topics, neighbours, citations = (
        snapshot.grouped("paper", query, papers=ids) for query in ("paper_topics", "neighbours", "citations")
    )
    for page in pages:
        sentences = zip(page.pop("sentences"), page.pop("positions"), page.pop("scores"), strict=True)
        page |= {
            "key_sentences": [
                {"rank": rank, "position": position, "score": score, "text": text}
                for rank, (text, position, score) in enumerate(sentences, 1)
            ],
            "words": words[page["id"]],
            "topics": topics[page["id"]],
            "similar": {model: [] for model in snapshot.models},
            "cites": [],
            "cited_by": [],
        }
        for row in neighbours[page["id"]]:
            page["similar"].setdefault(row.pop("model"), []).append(row)
        for row in citations[page["id"]]:
            page[row.pop("direction")].append(row)
    return pages


def _by_year(snapshot: Snapshot, topic: str, first: int = 0, last: int = 9999) -> defaultdict[str, list[YearShare]]:
    """Per topic, a share for every year in which the library has papers."""
    years = sorted({row["year"] for row in snapshot.ask("years") if row["year"] and first <= row["year"] <= last})
    shares = {(row["topic"], row["year"]): row["share"] for row in snapshot.ask("topic_years", topic=topic)}
    topics = {topic for topic, _ in shares}
    return defaultdict(
        list, {t: [YearShare(year=year, share=shares.get((t, year), 0.0)) for year in years] for t in topics}
    )


def topic(snapshot: Snapshot, topic: str, k: int) -> TopicPage:
    (page,) = snapshot.ask("topic", topic=topic)
    page |= {
        "top_papers": snapshot.ask("topic_papers", topic=topic, k=k),
        "top_authors": snapshot.ask("topic_authors", topic=topic, k=k),
        "by_year": _by_year(snapshot, topic)[topic],
    }
    return cast(TopicPage, page)


def trends(snapshot: Snapshot, first_year: int, last_year: int) -> list[Trend]:
    by_year = _by_year(snapshot, "", first_year, last_year)
    rows = snapshot.ask("trends", first_year=first_year, last_year=last_year)
    return [row | {"by_year": by_year[row["id"]]} for row in rows]


def authors(snapshot: Snapshot, ids: list[str], k: int) -> list[AuthorPage]:
    pages, written = snapshot.in_order("author", ids), snapshot.grouped("author", "author_papers", authors=ids)
    for page in pages:
        page["papers"] = written[page["id"]]
    for field, query in (("topics", "author_topics"), ("coauthors", "coauthors"), ("kindred", "kindred")):
        # A query's `k` limits the rows of all authors together.
        rows = snapshot.grouped("author", query, authors=ids, k=k if len(ids) == 1 else ALL)
        for page in pages:
            page[field] = rows[page["id"]][:k]
    return pages


def _findings(snapshot: Snapshot) -> dict[str, Any]:
    return dict(json.loads(snapshot.build.findings.read_bytes()))


def doubtful(snapshot: Snapshot, k: int) -> list[Doubtful]:
    pairs = _findings(snapshot)["doubtful"][:k]
    cards = {
        card["id"]: card for card in snapshot.in_order("cards", [p[id] for p in pairs for id in ("id", "other_id")])
    }
    fields = Brief.__annotations__
    return [
        cast(
            Doubtful,
            {"likelihood": pair["likelihood"], "reason": pair["reason"]}
            | {side + name: cards[pair[f"{side}id"]][name] for side in ("", "other_") for name in fields},
        )
        for pair in pairs
    ]


def status(snapshot: Snapshot) -> Status:
    from kg.loader.library.archive.seen_files import read_skipped
    from kg.queries.screening.decisions import Decisions
    from kg.queries.screening.flow import flow

    findings, sources = _findings(snapshot), list(snapshot.folder.settings().get("sources", {}))
    counts = flow(findings.pop("tally"), set(sources), Decisions.read(snapshot))
    page = {
        "library": str(snapshot.folder.path),
        "graph": snapshot.graph.where,
        **snapshot.ask("status")[0],
        "models": snapshot.models,
        "sources": sources,
        "merged": snapshot.ask("merges"),
        **findings | {"doubtful": len(findings["doubtful"])},
        "skipped": [problem._asdict() for problem in read_skipped(snapshot.folder)],
        "notes": snapshot.build.manifest()["notes"],
        **counts,
    }
    return cast(Status, page)
