"""How do these connect? The strongest chain of neighbours and citations."""

from itertools import pairwise

import numpy as np
from scipy.sparse.csgraph import dijkstra

from kg.loader.arrays import from_rows
from kg.loader.errors import NotFoundError
from kg.queries.answers import Reasons, Step
from kg.queries.reasons import reasons_for
from kg.queries.snapshot import Snapshot

_START = Reasons(why="", phrases=[], shared_authors=[], shared_references=[], cited=False, citing=False)
_CITATION_STRENGTH = 0.1  # for a citation between papers that are not among each other's nearest


def path(snapshot: Snapshot, first: str, last: str) -> list[Step]:
    ranker = snapshot.ranker
    near, cited = ranker.files.nearest("combined").as_matrix(), ranker.index.papers.citations > 0
    strengths = near.maximum(_CITATION_STRENGTH * cited).tocsr()
    # A weak step costs far more than a strong one, so a few convincing steps beat one doubtful leap.
    costs = from_rows(strengths.data.astype(float) ** -2, strengths.indices, strengths.indptr, len(ranker.ids))
    start, end = ranker.rows([first, last])
    before = dijkstra(costs, directed=False, indices=end, return_predecessors=True)[1]
    rows = [start]
    while rows[-1] != end:
        if before[rows[-1]] < 0:
            raise NotFoundError(f"No chain of similar or citing papers leads from {first} to {last}.")
        rows.append(before[rows[-1]])
    chain, papers = ranker.index.papers.take(np.array(rows)), [ranker.ids[row] for row in rows]
    scores = ranker.index.scores_among(chain, np.roll(rows, 1)[:, None])["combined"]
    weights = [None, *scores[1:, 0].astype(float).round(4).tolist()]
    why = [_START, *reasons_for(snapshot, list(pairwise(papers)))]
    cards = snapshot.in_order("cards", papers)
    return [{"step": step, "weight": weights[step]} | card | why[step] for step, card in enumerate(cards)]
