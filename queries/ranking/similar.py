"""What is like this, and why?"""

from itertools import chain
from typing import Any

from kg.loader.errors import KgError, UsageError
from kg.loader.models.settings import NEIGHBOURS
from kg.queries.answers import Hit, Nearest, Reasons
from kg.queries.ranking.subjects import Subjects
from kg.queries.reasons import WEAK, Traits, reasons, reasons_for, traits_of, with_shared_topics
from kg.queries.snapshot import Snapshot


def check_model(snapshot: Snapshot, model: str) -> None:
    if model == "embedding" and model not in snapshot.models:
        raise KgError("This library has no embeddings. Add them with `kg load --embeddings`.")
    if model not in snapshot.models:
        raise UsageError(f"There is no model {model!r}. Choose one of {', '.join(snapshot.models)}.")


def similar(snapshot: Snapshot, asked: Subjects, model: str, k: int, allowed: list[str] | None) -> list[Hit]:
    """From the stored edges where those answer it, and else by scoring the whole library."""
    check_model(snapshot, model)
    return _stored(snapshot, asked, model, k, allowed) or _scored(snapshot, asked, model, k, 0, allowed)["hits"]


def similar_page(
    snapshot: Snapshot, asked: Subjects, model: str, k: int, offset: int, allowed: list[str] | None
) -> Nearest:
    """The first page is what `similar` gives."""
    check_model(snapshot, model)
    page = _scored(snapshot, asked, model, k, offset, allowed)
    return page if offset else {**page, "hits": _stored(snapshot, asked, model, k, allowed) or page["hits"]}


def _stored(snapshot: Snapshot, asked: Subjects, model: str, k: int, allowed: list[str] | None) -> list[Hit]:
    if len(asked.papers) != 1 or asked.drafts or allowed is not None or k > NEIGHBOURS:
        return []
    hits = snapshot.ask("similar", paper=asked.papers[0], model=model, k=k)
    whys = reasons_for(snapshot, [(asked.papers[0], hit["id"]) for hit in hits])
    return _explained(snapshot, asked, model, hits, whys)


def _explained(snapshot: Snapshot, asked: Subjects, model: str, hits: list[Any], whys: list[Reasons]) -> list[Hit]:
    if len(asked.papers) == 1 and not asked.drafts:
        whys = with_shared_topics(snapshot, model, [(asked.papers[0], hit["id"]) for hit in hits], whys)
    return [hit | why | {"weak": why["why"].startswith(WEAK)} for hit, why in zip(hits, whys, strict=True)]


def _scored(snapshot: Snapshot, asked: Subjects, model: str, k: int, offset: int, allowed: list[str] | None) -> Nearest:
    import numpy as np

    from kg.loader.models.similarity.index import NOISE
    from kg.queries.ranking.matches import each_match

    ranker, own = snapshot.ranker, Traits()
    matches = [each_match(snapshot, ranker.index.papers.take(ranker.rows(asked.papers)))]
    if asked.drafts:
        from kg.queries.ranking.drafts import analyse

        evidence, own = analyse(snapshot, asked.drafts)
        matches.append(each_match(snapshot, evidence, are_drafts=True))
    total, near_any = np.zeros(len(ranker.ids), np.float32), np.zeros(len(ranker.ids), bool)
    for scores, is_near in chain.from_iterable(matches):
        total += scores[model]
        near_any |= is_near
    mean = total / (len(asked.papers) + len(asked.drafts)) * ranker.mask(allowed, asked.papers)
    best = dict(list(ranker.best(mean, offset + k).items())[offset:])
    hits = [hit | {"rank": offset + hit["rank"]} for hit in snapshot.ranked(best)]
    traits = traits_of(snapshot, [*asked.papers, *(hit["id"] for hit in hits)])
    for paper in asked.papers:
        own.add(traits[paper])
    whys = [reasons(own, traits[hit["id"]], near_any[ranker.row_of[hit["id"]]]) for hit in hits]
    return {"total": int((mean > NOISE).sum()), "hits": _explained(snapshot, asked, model, hits, whys)}
