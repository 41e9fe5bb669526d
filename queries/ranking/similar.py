"""What is like this, and why?"""

from typing import Any

from kg.loader.errors import KgError, UsageError
from kg.loader.models.settings import NEIGHBOURS
from kg.queries.answers import Hit
from kg.queries.ranking.subjects import Subjects
from kg.queries.reasons import Traits, reasons, traits_of
from kg.queries.snapshot import Snapshot


def similar(snapshot: Snapshot, asked: Subjects, model: str, k: int, allowed: list[str] | None) -> list[Hit]:
    if model == "embedding" and model not in snapshot.models:
        raise KgError("This library has no embeddings. Add them with `kg load --embeddings`.")
    if model not in snapshot.models:
        raise UsageError(f"There is no model {model!r}. Choose one of {', '.join(snapshot.models)}.")
    own = Traits()
    if len(asked.papers) == 1 and not asked.drafts and allowed is None and k <= NEIGHBOURS:
        hits = snapshot.ask("similar", paper=asked.papers[0], model=model, k=k)
    else:
        hits = _ranked_now(snapshot, asked, model, k, allowed, own)
    traits = traits_of(snapshot, [*asked.papers, *(hit["id"] for hit in hits)])
    for paper in asked.papers:
        own.add(traits[paper])
    if references := [reference for draft in asked.drafts for reference in draft.references]:
        own.links |= {("paper", paper): "" for paper in _cited_among(snapshot, references, traits)}
    return [hit | reasons(own, traits[hit["id"]]) for hit in hits]


def _ranked_now(
    snapshot: Snapshot, asked: Subjects, model: str, k: int, allowed: list[str] | None, own: Traits
) -> list[Any]:
    """Rank the whole library by the mean score, and add the drafts' traits to `own`."""
    ranker = snapshot.ranker
    evidence = [ranker.evidence.take(ranker.rows(asked.papers))] if asked.papers else []
    if asked.drafts:
        from kg.queries.ranking.drafts import analyse

        drafts = analyse(snapshot, asked.drafts)
        evidence.append(drafts.evidence)
        for traits in drafts.traits:
            own.add(traits)
    total = sum(ranker.scores(part)[model].sum(axis=0) for each in evidence for part in each.in_parts())
    mean = total / (len(asked.papers) + len(asked.drafts))
    return snapshot.ranked(ranker.best(mean * ranker.mask(allowed, asked.papers), k))


def _cited_among(snapshot: Snapshot, references: list[str], traits: dict[str, Traits]) -> list[str]:
    """Which of the hits, and of the papers that they cite, the references name."""
    from kg.loader.links.citations.catalogue import cited_papers
    from kg.loader.records import Description
    from kg.loader.text.names import parse_name

    theirs = (key for each in traits.values() for kind, key in each.links if kind == "paper")
    rows = snapshot.in_order("records", list(dict.fromkeys([*traits, *theirs])))
    fields = ("title", "venue", "volume", "pages", "doi", "arxiv")
    described: list[dict[str, Any]] = [{name: row[name] or "" for name in fields} for row in rows]
    papers = [
        Description(authors=list(map(parse_name, row["authors"])), year=row["year"], **texts)
        for row, texts in zip(rows, described, strict=True)
    ]
    return [rows[at]["id"] for at in cited_papers(references, papers)]
