"""What is like this, and why?"""

from itertools import chain
from typing import Any

from kg.loader.errors import KgError, UsageError
from kg.loader.models.settings import NEIGHBOURS
from kg.queries.answers import Hit, Reasons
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
    if len(asked.papers) == 1 and not asked.drafts and allowed is None and k <= NEIGHBOURS:
        hits = snapshot.ask("similar", paper=asked.papers[0], model=model, k=k)
        whys = reasons_for(snapshot, [(asked.papers[0], hit["id"]) for hit in hits])
    else:
        hits, whys = _scored(snapshot, asked, model, k, allowed)
    if len(asked.papers) == 1 and not asked.drafts:
        whys = with_shared_topics(snapshot, model, [(asked.papers[0], hit["id"]) for hit in hits], whys)
    return [hit | why | {"weak": why["why"].startswith(WEAK)} for hit, why in zip(hits, whys, strict=True)]


def _scored(
    snapshot: Snapshot, asked: Subjects, model: str, k: int, allowed: list[str] | None
) -> tuple[list[Any], list[Reasons]]:
    import numpy as np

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
    mean = total / (len(asked.papers) + len(asked.drafts))
    hits = snapshot.ranked(ranker.best(mean * ranker.mask(allowed, asked.papers), k))
    traits = traits_of(snapshot, [*asked.papers, *(hit["id"] for hit in hits)])
    for paper in asked.papers:
        own.add(traits[paper])
    return hits, [reasons(own, traits[hit["id"]], near_any[ranker.row_of[hit["id"]]]) for hit in hits]
