"""Topics as people read them: their words, a name, and how well the words hang together."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from kg.loader.arrays import Floats, Integers, Sparse, best_columns, unit_rows
from kg.loader.models import settings
from kg.loader.models.topics.lda import Lda
from kg.loader.models.topics.lsi import Lsi
from kg.loader.records import TopicName
from kg.loader.text.folding import fold

SCHEMA = {"model": str, "number": int, "name": str, "words": list[str], "weights": list[float], "coherence": float}
_NAME_PARTS, _NAME_CHOICES, _COHERENCE_WORDS = 3, 30, 10


def _name(choices: Sequence[str]) -> str:
    """The first few choices that do not repeat one another, where a phrase may replace its own word."""
    parts: list[str] = []
    stems: list[set[str]] = []
    for place, choice in enumerate(choices):
        own = {word[:5].rstrip("s") for word in fold(choice).split()}
        clashes = [at for at, other in enumerate(stems) if own & other]
        if not clashes and len(parts) < _NAME_PARTS:
            parts.append(choice)
            stems.append(own)
        elif len(clashes) == 1 and own > stems[clashes[0]] and place < _NAME_CHOICES // 3:
            parts[clashes[0]], stems[clashes[0]] = choice, own
    return ", ".join(parts)


def _coherence(holders: Sparse, terms: Integers) -> float:
    """Mean normalised pointwise mutual information of the terms, by the papers that hold both."""
    rows = holders[terms[:_COHERENCE_WORDS]].toarray()
    both = rows @ rows.T / rows.shape[1]
    pairs = np.triu_indices(len(rows), 1)
    joint, apart = both[pairs], np.outer(both.diagonal(), both.diagonal())[pairs]
    with np.errstate(all="ignore"):
        npmi = np.where(joint == 0, -1, np.nan_to_num(np.log(joint / apart) / -np.log(joint)))
    return round(float(npmi.mean()), 3) if len(npmi) else 0.0


def describe_topics(
    lda: Lda, lsi: Lsi, names: pl.Series, weights: Sparse, headings: Sparse, shares: Floats
) -> pl.DataFrame:
    """One row per LDA topic and LSI dimension.

    An LDA topic is named after the titles and abstracts of its papers, since these hold phrases.
    """
    modelled = np.union1d(lda.terms, lsi.terms)
    holders = weights[:, modelled].T.tocsr().sign()
    used = np.flatnonzero(np.bincount(headings.indices, minlength=headings.shape[1]) >= 1 + (len(shares) > 20))
    typical = (headings[:, used].T @ unit_rows(shares) ** 3).T
    lda_choices = used[best_columns(typical, _NAME_CHOICES)]
    rows = []
    for model, terms, strengths in (("lda", lda.terms, lda.relevance()), ("lsi", lsi.terms, lsi.basis)):
        for topic, columns in enumerate(best_columns(strengths.T, settings.TOPIC_WORDS)):
            columns = columns[strengths[columns, topic] > 0]
            words = names[terms[columns]].to_list()
            choices = names[lda_choices[topic]].to_list() if model == "lda" else []
            if not set(fold(" ".join(choices[:5])).split()) & set(fold(" ".join(words)).split()):
                choices = words
            word_weights = strengths[columns, topic].astype(float).round(6).tolist()
            coherence = _coherence(holders, np.searchsorted(modelled, terms[columns]))
            rows.append((model, topic + 1, _name(choices), words, word_weights, coherence))
    return pl.DataFrame(rows, schema=SCHEMA, orient="row")


def without_lost_words(topics: pl.DataFrame, names: pl.Series, postings: Sparse) -> pl.DataFrame:
    """Drop the words that no paper holds any more, so that a removed paper leaves no trace in the topics."""
    lost = set(names.filter(np.diff(postings.indptr) == 0))
    rows = topics.to_dicts()
    for row in rows:
        kept = [at for at, word in enumerate(row["words"]) if word not in lost]
        row |= {column: [row[column][at] for at in kept] for column in ("words", "weights")}
        if not lost.isdisjoint(row["name"].split(", ")):
            row["name"] = _name(row["words"]) or "no words left"
    return pl.DataFrame(rows, schema=SCHEMA)


def with_given_names(topics: pl.DataFrame, given: Sequence[TopicName]) -> pl.DataFrame:
    """Put each name that the user gave on the topic that shares most of its words, since refits renumber."""
    if not given:
        return topics
    names, word_lists = topics["name"].to_list(), topics["words"].to_list()
    is_lda = (topics["model"] == "lda").to_list()
    matches = []
    for order, wish in enumerate(given):
        worth = {fold(word): 1 / (place + 5) for place, word in enumerate(wish.words)}
        for topic, words in enumerate(word_lists):
            shared = sum(worth.get(fold(word), 0) for word in words) / (sum(worth.values()) or 1)
            if words == wish.words or (is_lda[topic] and shared >= 0.15):
                matches.append((shared + (words == wish.words), order, topic))
    placed, named = set(), set()
    for _, order, topic in sorted(matches, reverse=True):
        if order not in placed and topic not in named:
            names[topic] = given[order].name
            placed.add(order)
            named.add(topic)
    return topics.with_columns(name=pl.Series(names, dtype=pl.String))
