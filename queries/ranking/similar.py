"""What is like this, and why?"""

from kg.loader.errors import KgError, UsageError
from kg.loader.models.settings import NEIGHBOURS
from kg.queries.answers import Hit
from kg.queries.ranking.subjects import Subjects
from kg.queries.reasons import Traits, reasons, traits_of
from kg.queries.snapshot import Snapshot


def similar(snapshot: Snapshot, asked: Subjects, model: str, k: int, allowed: list[str] | None) -> list[Hit]:
    """From the stored edges where those answer it, and else by scoring the whole library."""
    if model == "embedding" and model not in snapshot.models:
        raise KgError("This library has no embeddings. Add them with `kg load --embeddings`.")
    if model not in snapshot.models:
        raise UsageError(f"There is no model {model!r}. Choose one of {', '.join(snapshot.models)}.")
    own, drafts = Traits(), []
    if asked.drafts:
        from kg.queries.ranking.drafts import analyse

        evidence, own = analyse(snapshot, asked.drafts)
        drafts.append(evidence)
    if len(asked.papers) == 1 and not drafts and allowed is None and k <= NEIGHBOURS:
        hits = snapshot.ask("similar", paper=asked.papers[0], model=model, k=k)
    else:
        ranker = snapshot.ranker
        subjects = [ranker.index.papers.take(ranker.rows(asked.papers)), *drafts]
        total = sum(scores for each in subjects for scores in ranker.index.each_score(each, model))
        mean = total / (len(asked.papers) + len(asked.drafts))
        hits = snapshot.ranked(ranker.best(mean * ranker.mask(allowed, asked.papers), k))
    traits = traits_of(snapshot, [*asked.papers, *(hit["id"] for hit in hits)])
    for paper in asked.papers:
        own.add(traits[paper])
    return [hit | reasons(own, traits[hit["id"]]) for hit in hits]
