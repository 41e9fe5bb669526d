"""Which undecided paper is a review likeliest to include, and why?"""

from collections.abc import Iterable
from weakref import WeakKeyDictionary

import numpy as np

from kg.loader.arrays import Integers, best_columns
from kg.queries.answers import Hit, Reasons
from kg.queries.ranking.ranker import Ranker
from kg.queries.ranking.screening_features import Features
from kg.queries.ranking.screening_model import Model, learn, typical
from kg.queries.reasons import WEAK, Traits, distinct_phrases, reasons, traits_of
from kg.queries.snapshot import Snapshot

_CANDIDATE_PHRASES = 15
_features: WeakKeyDictionary[Ranker, Features] = WeakKeyDictionary()


def screen(
    snapshot: Snapshot, included: Iterable[str], excluded: Iterable[str], k: int, allowed: list[str] | None
) -> list[Hit]:
    """Former ids stand for their papers, and unknown ones for none. A paper in both lists teaches nothing."""
    ranker, present = snapshot.ranker, snapshot.build.aliases()
    is_included, is_excluded = (
        ranker.mask([present.get(each, "") for each in ids], []) for ids in (included, excluded)
    )
    is_undecided = ~(is_included | is_excluded)
    if not len(candidates := np.flatnonzero(is_undecided & ranker.mask(allowed, []))):
        return []
    if (features := _features.get(ranker)) is None:
        features = _features[ranker] = Features(snapshot.build, ranker)
    yes, no = np.flatnonzero(is_included & ~is_excluded), np.flatnonzero(is_excluded & ~is_included)
    model = learn(features, yes, no, np.flatnonzero(is_undecided)) if len(yes) else typical(features, candidates, no)
    scores = model.scores(features)
    rows = candidates[best_columns(scores[candidates][None], k)[0]]
    # The model aims at -1 and 1. The weight only orders the papers, and is no probability.
    hits = snapshot.ranked({ranker.ids[row]: round((1 + float(np.tanh(scores[row]))) / 2, 4) for row in rows})
    rows = ranker.rows([hit["id"] for hit in hits])
    phrases = [_telling_phrases(features, model, row) for row in rows]
    whys = _like_included(snapshot, rows, yes, phrases) if len(yes) else [_unlearnt(each) for each in phrases]
    return [hit | why | {"weak": why["why"].startswith(WEAK)} for hit, why in zip(hits, whys, strict=True)]


def _telling_phrases(features: Features, model: Model, row: int) -> list[str]:
    """The paper's phrases and keywords that raise its score most."""
    cells = slice(*features.sparse.indptr[row : row + 2])
    columns = features.sparse.indices[cells]
    gains = features.sparse.data[cells] * model.sparse[columns] * (columns < len(features.names))
    best = [at for at in np.argsort(-gains, kind="stable")[:_CANDIDATE_PHRASES] if gains[at] > 0]
    return distinct_phrases(features.names.gather(columns[best]))


def _unlearnt(phrases: list[str]) -> Reasons:
    why = "nothing is included yet" + (f"; typical of the undecided papers: {', '.join(phrases)}" if phrases else "")
    return reasons(Traits(), Traits(), is_near=True) | {"why": why, "phrases": phrases}


def _like_included(snapshot: Snapshot, rows: Integers, included: Integers, phrases: list[list[str]]) -> list[Reasons]:
    """The links in each paper's reasons are those to its nearest included paper."""
    ranker, terms = snapshot.ranker, snapshot.ranker.index.papers.terms
    likeness = terms[rows] @ terms[included].T
    papers, nearest = ([ranker.ids[row] for row in each] for each in (rows, included[likeness.argmax(axis=1)]))
    titles = {card["id"]: card["title"] for card in snapshot.in_order("cards", nearest)}
    traits, whys = traits_of(snapshot, [*papers, *nearest]), list[Reasons]()
    for paper, other, own, shared_terms in zip(papers, nearest, phrases, np.diff(likeness.indptr), strict=True):
        why = ", ".join(own) or f"{WEAK}none of its top words speaks for it"
        if shared_terms and other in titles:
            why += f"; nearest included paper: “{titles[other]}”"
        whys.append(reasons(traits[other], traits[paper], is_near=True) | {"why": why, "phrases": own})
    return whys
