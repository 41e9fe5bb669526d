"""Answers that gather several saved queries: a paper, a topic, an author, the trends, the status."""

from collections import defaultdict
from typing import cast

from kg.queries.answers import AuthorPage, PaperPage, Status, TopicPage, Trend, YearShare
from kg.queries.snapshot import Snapshot


def paper(snapshot: Snapshot, paper: str) -> PaperPage:
    (page,) = snapshot.ask("show", paper=paper)
    sentences = zip(page.pop("sentences"), page.pop("positions"), page.pop("scores"), strict=True)
    page |= {
        "key_sentences": [
            {"rank": rank, "position": position, "score": score, "text": text}
            for rank, (text, position, score) in enumerate(sentences, 1)
        ],
        "words": snapshot.ask("words", paper=paper),
        "topics": snapshot.ask("paper_topics", paper=paper),
        "similar": {model: [] for model in snapshot.models},
        "cites": [],
        "cited_by": [],
    }
    for row in snapshot.ask("neighbours", paper=paper):
        page["similar"].setdefault(row.pop("model"), []).append(row)
    for row in snapshot.ask("citations", paper=paper):
        page[row.pop("direction")].append(row)
    return cast(PaperPage, page)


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


def author(snapshot: Snapshot, author: str, k: int) -> AuthorPage:
    (page,) = snapshot.ask("author", author=author)
    page |= {
        "papers": snapshot.ask("author_papers", author=author),
        "topics": snapshot.ask("author_topics", author=author, k=k),
        "coauthors": snapshot.ask("coauthors", author=author, k=k),
        "kindred": snapshot.ask("kindred", author=author, k=k),
    }
    return cast(AuthorPage, page)


def status(snapshot: Snapshot) -> Status:
    from kg.loader.library.archive.seen_files import read_skipped

    page = {
        "library": str(snapshot.folder.path),
        "graph": snapshot.graph.where,
        **snapshot.ask("status")[0],
        "models": snapshot.models,
        "sources": list(snapshot.folder.settings().get("sources", {})),
        "merged": snapshot.ask("merges"),
        "skipped": [problem._asdict() for problem in read_skipped(snapshot.folder)],
        "notes": snapshot.build.manifest()["notes"],
    }
    return cast(Status, page)
