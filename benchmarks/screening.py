"""Simulated screening: the share of a review's records that is read until 95% of its papers are found.

python -m benchmarks.screening --help
"""

import json
import lzma
import math
import random
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import typer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from kg.loader.pipeline import load
from kg.queries import Library
from kg.queries.answers import FullRecord

RECALL = 0.95
Order = Callable[[list[str], list[str], int], list[str]]  # included, excluded, how many -> the next ids


def by_kg(library: Library) -> Order:
    return lambda included, excluded, k: [hit["id"] for hit in library.screen(included, excluded, k)]


def by_asreview(papers: list[FullRecord]) -> Order:
    """ASReview's default model, ELAS u4, rebuilt in scikit-learn from its settings."""
    ids = np.array([paper["id"] for paper in papers])
    tfidf = TfidfVectorizer(ngram_range=(1, 2), max_df=0.95, sublinear_tf=True)
    terms = tfidf.fit_transform(" ".join(filter(None, (paper["title"], paper["abstract"]))) for paper in papers)

    def order(included: list[str], excluded: list[str], k: int) -> list[str]:
        is_decided, is_included = np.isin(ids, included + excluded), np.isin(ids, included)
        balance = np.where(is_included, 9.8 / len(included), 1 / len(excluded))[is_decided]
        svm = LinearSVC(C=0.11, random_state=0).fit(
            terms[is_decided], is_included[is_decided], balance / balance.mean()
        )
        return list(ids[~is_decided][np.argsort(-svm.decision_function(terms[~is_decided]))[:k]])

    return order


def reading(order: Order, is_relevant: dict[str, bool], seed: int) -> Iterator[bool]:
    """Whether each paper read is relevant: one of each kind, then batches of a tenth of those read so far."""
    rng, included, excluded = random.Random(seed), list[str](), list[str]()
    batch = [rng.choice(sorted(paper for paper in is_relevant if is_relevant[paper] is kind)) for kind in (True, False)]
    while batch:
        for paper in batch:
            (included if is_relevant[paper] else excluded).append(paper)
            yield is_relevant[paper]
        batch = order(included, excluded, max(10, (len(included) + len(excluded)) // 10))


def share_read(order: Order, is_relevant: dict[str, bool], seed: int) -> float:
    missing = math.ceil(RECALL * sum(is_relevant.values()))
    finds = (number for number, is_find in enumerate(reading(order, is_relevant, seed), 1) if is_find)
    return max(next(finds) for _ in range(missing)) / len(is_relevant)


def main(folder: Path, embeddings: bool = False, starts: int = 3) -> None:
    """FOLDER has reviews/NAME.jsonl, perhaps as .xz, and the included records' ids in gold/NAME.included.jsonl."""
    shares = []
    typer.echo("   kg  ASReview")
    for review in sorted((folder / "reviews").glob("*.jsonl*")):
        name = review.name.partition(".jsonl")[0]
        gold = {
            json.loads(line)["id"] for line in (folder / "gold" / f"{name}.included.jsonl").read_bytes().splitlines()
        }
        with tempfile.TemporaryDirectory() as scratch:
            records = Path(scratch, "records.jsonl")
            records.write_bytes(lzma.decompress(review.read_bytes()) if review.suffix == ".xz" else review.read_bytes())
            with Library(load(records, Path(scratch, "kg"), embeddings=embeddings).library) as library:
                papers = library.records([paper["id"] for paper in library.papers()])
                is_relevant = {paper["id"]: not gold.isdisjoint(paper["aliases"]) for paper in papers}
                orders = by_kg(library), by_asreview(papers)
                runs = [[share_read(order, is_relevant, seed) for order in orders] for seed in range(starts)]
        shares.append(np.mean(runs, axis=0))
        typer.echo(f"{shares[-1][0]:.3f}     {shares[-1][1]:.3f}  {name}")
    if not shares:
        raise typer.BadParameter(f"There is no .jsonl file in {folder / 'reviews'}.")
    ours, theirs = np.mean(shares, axis=0)
    typer.echo(f"{ours:.3f}     {theirs:.3f}  mean; ratio {ours / theirs:.3f}")


if __name__ == "__main__":
    typer.run(main)
