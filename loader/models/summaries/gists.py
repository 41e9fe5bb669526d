"""The one sentence that best states a paper's contribution."""

import numpy as np
import polars as pl

from kg.loader.arrays import Sparse, row_numbers
from kg.loader.models.summaries.key_sentences import CLAIM, FINDING, says
from kg.loader.text.sentences import Part

_OPENING = 25
_AIM = (
    r"(?i)\b(?:aim|purpose|objective|goal)s?(?::| of (?:this|the present|our))"
    r"|\bwe (?:\w+ )?(?:stud|investigat|examin|explor|analy[sz])"
)
_ASIDE = r"^(?:Finally|Furthermore|Moreover|Additionally|In addition|Second|Next|Then|We (?:also|then|further))\b"


def gists(sentences: pl.DataFrame, in_sentences: Sparse, in_titles: Sparse, summaries: pl.DataFrame) -> pl.Series:
    """Per paper, a sentence of its abstract; without one, its best key sentence; without that, null."""
    numbered = sentences.with_row_index("row").filter(pl.col("part") == Part.ABSTRACT)
    numbered = numbered.with_columns(place=pl.int_range(pl.len()).over("paper")).filter(pl.col("place") < _OPENING)
    held = in_sentences[numbered["row"].to_numpy()].sign()
    echoes = held.multiply(in_titles[numbered["paper"].to_numpy()].power(2)).tocsr()
    title_share = np.bincount(row_numbers(echoes), echoes.data, minlength=numbered.height)
    claims = says(CLAIM)
    score = (
        1.0 * claims
        + 0.4 * (claims & (claims.cum_sum().over("paper") == 1))
        + 0.7 * says(_AIM)
        + 0.4 * says(FINDING)
        + 0.3 * says(r"(?i)\b(?:this (?:paper|work|study|article)|novel|new)\b")
        - 0.5 * says(_ASIDE)
        + 1.6 * pl.lit(pl.Series(title_share))
        - 0.04 * pl.col("place")
        - 0.03 * (pl.col("length") - 33).clip(lower_bound=0)
        - 0.15 * (12 - pl.col("length")).clip(lower_bound=0)
        - 4.0 * pl.col("formulas") / pl.col("length")
    )
    ranked = numbered.with_columns(score=score).sort("paper", "score", "place", descending=[False, True, False])
    best = pl.concat([each.select("paper", "sentence") for each in (ranked, summaries)]).unique("paper", keep="first")
    papers = pl.select(paper=pl.int_range(in_titles.shape[0], dtype=pl.UInt32))
    return papers.join(best, on="paper", how="left", maintain_order="left")["sentence"]
