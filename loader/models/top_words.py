"""The words and phrases that stand for a paper."""

import numpy as np
import polars as pl

from kg.loader.arrays import Sparse, from_rows, keeping, strongest_per_row, unit_sparse_rows
from kg.loader.models import settings

# Like `dPX`, `IEm` or `HJ`: a formula's symbol, unless the title or abstract uses it too.
_SYMBOL = r"(?:^| )(?:\p{Lu}{2}\p{Ll}{0,2}|\p{Ll}\p{Lu}\p{L}?|\p{Cased}{0,2}\d+\p{Cased}?)(?:$| )"


def top_words(counts: Sparse, in_abstracts: Sparse, vocabulary: pl.DataFrame) -> Sparse:
    """Each paper's strongest terms by TF-IDF.

    Similarity gains from damping term frequency hard, but readers expect a paper's constant themes
    before a name that it cites twice, so here it is damped less.
    """
    values = counts.data**0.75 * vocabulary["idf"].to_numpy()[counts.indices]
    scored = from_rows(values, counts.indices, counts.indptr, counts.shape[1])
    in_prose = counts.data >= 1
    is_symbol = np.zeros(vocabulary.height, bool)
    is_symbol[counts.indices] = True
    is_symbol[is_symbol] = vocabulary["name"].filter(is_symbol).str.contains(_SYMBOL).to_numpy()
    doubtful = is_symbol[counts.indices]
    vouched_for = keeping(scored, in_prose & doubtful).multiply(in_abstracts.sign())
    weights = keeping(scored, in_prose & ~doubtful) + vouched_for
    return strongest_per_row(unit_sparse_rows(weights), settings.TOP_WORDS)
