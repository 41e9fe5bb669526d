"""Passes papers through the models: all of them after a fit, otherwise only the new and changed ones."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy import sparse

from kg.loader.arrays import Floats, Integers, chunks, from_rows
from kg.loader.models import settings
from kg.loader.models.embeddings import OPENING, embed
from kg.loader.models.fitted import Features, Models, Weighed, features, fit, summaries, weigh_papers
from kg.loader.models.topics.descriptions import describe_topics, with_phrase_names
from kg.loader.parallel import over_threads
from kg.loader.progress import Progress
from kg.loader.records import Paper
from kg.loader.text.phrases import Phrases
from kg.loader.text.tokens import Tokens, Wording, tokenize


class Analysis(NamedTuple):
    models: Models
    topics: pl.DataFrame
    features: Features
    summaries: pl.LazyFrame  # id, gist, sentences, positions, scores


class _Batch(NamedTuple):
    rows: Integers
    tokens: Tokens
    embedding: Floats | None


@dataclass
class Analyser:
    papers: Sequence[Paper]
    texts_of: Callable[[Integers], list[str]]  # without private links
    wording: Wording
    with_embeddings: bool
    scratch: Path
    progress: Progress

    def fitted(self, topics: int | None) -> Analysis:
        """Fit new models on a sample, and pass every paper through them."""
        everyone = np.arange(len(self.papers))
        sample = np.sort(np.random.default_rng(settings.SEED).permutation(everyone)[: settings.FIT_PAPERS])
        with self.progress.stage("terms"):
            batch = self._batch(sample)
            weighed = weigh_papers(batch.tokens)
        with self.progress.stage("models"), ThreadPoolExecutor(1) as beside:
            summarised = beside.submit(self._summaries, sample, weighed)
            phrases = beside.submit(Phrases, batch.tokens.sentences, len(sample), self.wording)
            models = fit(weighed, topics)
            found = features(weighed, models, batch.embedding)
            described = describe_topics(models.lda, models.lsi, models.vocabulary["name"], found.terms)
            keywords = [self.papers[row].keywords for row in sample]
            described = with_phrase_names(described, phrases.result(), found.lda, keywords)
        del batch, weighed, phrases
        return self.completed(Analysis(models, described, found, summarised.result()), sample)

    def completed(self, known: Analysis, known_rows: Integers) -> Analysis:
        """`known` holds the papers `known_rows`. Add all others."""
        missing = np.setdiff1d(np.arange(len(self.papers)), known_rows)
        models, parts, summarised = known.models, [known.features], [known.summaries]
        with self.progress.stage("papers"):
            # Each batch is tokenized while the one before it passes through the models.
            for batch in over_threads(
                Analyser._batch, self, chunks(missing, settings.BATCH_PAPERS), threads=1, ahead=1
            ):
                weighed = weigh_papers(batch.tokens, models.vocabulary, models.papers)
                models = models._replace(vocabulary=weighed.counted.vocabulary)
                summarised.append(self._summaries(batch.rows, weighed))
                parts.append(features(weighed, models, batch.embedding))
                self.progress.show("papers", int(np.searchsorted(missing, batch.rows[-1])) + 1, len(missing))
            joined = _joined(parts, np.argsort(np.concatenate([known_rows, missing])), models.vocabulary.height)
        return Analysis(models, known.topics, joined, pl.concat(summarised))

    def _batch(self, rows: Integers) -> _Batch:
        titles, abstracts = [self.papers[row].title for row in rows], [self.papers[row].abstract for row in rows]
        texts = pl.DataFrame(
            {"title": titles, "abstract": abstracts, "text": self.texts_of(rows)},
            schema=dict.fromkeys(("title", "abstract", "text"), pl.String),
        )
        embedding = None
        if self.with_embeddings:
            self.progress.show("embeddings")
            embedding = embed(titles, abstracts, texts["text"].str.head(OPENING).to_list())
        return _Batch(rows, tokenize(texts, self.wording), embedding)

    def _summaries(self, rows: Integers, weighed: Weighed) -> pl.LazyFrame:
        """Gists and key sentences. They wait on disk, since in a large library they are most of its text."""
        ids = pl.Series("id", [self.papers[row].id for row in rows], pl.String)
        path = self.scratch / f"summaries-{rows[0] if len(rows) else 0}.parquet"
        summaries(weighed).insert_column(0, ids).write_parquet(
            path, compression="uncompressed", statistics=False, row_group_size=1000
        )
        return pl.scan_parquet(path, glob=False)


def _joined(parts: list[Features], order: Integers, terms: int) -> Features:
    """Stack the batches' features in `order`. Empties `parts` as it goes, which saves memory."""
    kinds = [list(pieces) for pieces in zip(*parts, strict=True)]
    parts.clear()
    is_in_order, joined = bool(np.all(np.diff(order) > 0)), []
    for pieces in kinds:
        if len(pieces) == 1:
            whole = pieces[0]
        elif isinstance(pieces[0], np.ndarray):
            whole = np.concatenate(pieces)
        else:
            whole = sparse.vstack(
                [from_rows(piece.data, piece.indices, piece.indptr, terms) for piece in pieces], format="csr"
            )
        pieces.clear()
        joined.append(whole if is_in_order else whole[order])
    return Features(*joined)
