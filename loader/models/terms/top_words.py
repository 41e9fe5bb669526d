"""The words and phrases that stand for a paper."""

import numpy as np

from kg.loader.arrays import Sparse, masked, strongest_per_row, unit_sparse_rows
from kg.loader.models import settings
from kg.loader.models.terms.tfidf import Counted

# Like `dPX`, `IEm`, `HJ` or `s0-connected`: a formula's symbol, unless the title or abstract uses it too.
_SYMBOL = (
    r"(?:^| )(?:\p{Lu}{2}\p{Ll}{0,2}|\p{Ll}\p{Lu}\p{L}?|\p{Cased}{0,2}\d+\p{Cased}?|\p{Ll}\d-\S+)(?:$| )"
    r"|\p{Greek}[a-zA-Z0-9]|[a-zA-Z0-9]\p{Greek}"
)
_PIECE_DISCOUNT = 0.9  # `plug` is no word of a paper that only says `plug-in`


def top_words(counted: Counted, in_abstracts: Sparse) -> Sparse:
    """Each paper's strongest terms by TF-IDF.

    Similarity gains from damping term frequency hard, but readers expect a paper's constant themes
    before a name that it cites twice, so here it is damped less.
    """
    vocabulary, scored = counted.vocabulary, counted.in_papers - _PIECE_DISCOUNT * counted.pieces
    scored = masked(scored, scored.data >= 1)
    scored.data = scored.data**0.75 * vocabulary["idf"].to_numpy()[scored.indices]
    is_symbol = np.zeros(vocabulary.height, bool)
    is_symbol[scored.indices] = True
    is_symbol[is_symbol] = vocabulary["name"].filter(is_symbol).str.contains(_SYMBOL).to_numpy()
    doubtful = is_symbol[scored.indices]
    weights = masked(scored, ~doubtful) + masked(scored, doubtful).multiply(in_abstracts.sign())
    return strongest_per_row(unit_sparse_rows(weights), settings.TOP_WORDS)
