"""Measures of quality that need no labels, since they hide what the library knows and ask for it back.

python -m benchmarks.quality --help
"""

import json
import random
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean

import numpy as np
import typer
from scipy import sparse

from kg.loader.arrays import Floats, Sparse, best_columns, masked
from kg.loader.library.archive.entries import Archive
from kg.loader.library.builds.compute import relations_of
from kg.loader.library.builds.model_files import ModelFiles
from kg.loader.library.builds.recipe import Recipe
from kg.loader.library.folder import Folder
from kg.loader.links.link import link
from kg.loader.models.fitted import Features
from kg.loader.models.similarity import approximate, neighbours
from kg.loader.models.similarity.evidence import Relations, evidence_of
from kg.loader.models.similarity.index import Index
from kg.loader.parallel import over_threads
from kg.loader.pipeline import load
from kg.loader.records import Corrections
from kg.loader.text.folding import fold
from kg.queries import Library

app = typer.Typer(no_args_is_help=True)


@app.command()
def experts(corpus: Path, sample: int = 400, embeddings: bool = False, full_text: bool = True) -> None:
    """Leave papers of a .jsonl file out, submit their titles and abstracts, and look for their true authors."""
    papers = [json.loads(line) for line in corpus.read_bytes().splitlines()]
    random.Random(0).shuffle(papers)
    left_out, kept = (
        papers[:sample],
        [paper if full_text else paper | {"text": ""} for paper in papers[sample:]],
    )
    submitted = [{name: paper[name] for name in ("id", "title", "abstract")} for paper in left_out]
    with tempfile.TemporaryDirectory() as scratch:
        for name, rows in (("kept", kept), ("submitted", submitted)):
            Path(scratch, f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
        library = Library(load(Path(scratch, "kept.jsonl"), Path(scratch, "kg"), embeddings=embeddings).library)
        ids = {spelling: row["id"] for row in library.run("find_author") for spelling in row["folded"].split(" | ")}
        found = library.experts(Path(scratch, "submitted.jsonl"), k=100)
    ranks = {(row["paper"], row["author_id"]): row["rank"] for row in found}
    held = ((paper["id"], [ids[key] for key in map(fold, paper["authors"]) if key in ids]) for paper in left_out)
    best = [min(ranks.get((paper, author), np.inf) for author in authors) for paper, authors in held if authors]
    rates = ", ".join(f"top {k}: {mean(rank <= k for rank in best):.3f}" for k in (1, 10, 50))
    typer.echo(f"{len(best)} papers have an author in the library. A true author is in the {rates}")
    typer.echo(f"Mean reciprocal rank: {mean(1 / rank for rank in best):.3f}")


def _ndcg(scores: Floats, right: Floats) -> float:
    asked, discounts = np.flatnonzero(right.any(axis=1)), 1 / np.log2(np.arange(20) + 2)

    def gain(order: Floats) -> Floats:
        gains = np.take_along_axis(right[asked], best_columns(order[asked], 20), axis=1)
        return np.asarray(gains @ discounts[: gains.shape[1]])

    return float((gain(scores) / gain(right)).mean()) if len(asked) else np.nan


@app.command()
def links(library: Path, rounds: int = 10) -> None:
    """Hide half of the citations and cited works, and see whether the rest help to find what the hidden half joins."""
    folder = Folder.find(library)
    linked = link(Archive(folder, Recipe.of_last_load(folder).holdings).entries, Corrections())
    related, files = relations_of(linked), ModelFiles(folder.current())
    features, vocabulary = files.read_parts(Features), files.models().vocabulary
    families = [[name.family for name in paper.authors] for paper in linked.papers]
    listed = np.array([len(paper.references) for paper in linked.papers])
    asked = np.flatnonzero(listed)

    def scores(cites: Sparse, refers: Sparse) -> Floats:
        visible = Relations(related.authors, cites, cites.T.tocsr(), refers)
        papers = evidence_of(features, visible, families, listed // 2, vocabulary)
        return Index(papers).scores(papers.take(asked))["combined"]

    results: defaultdict[tuple[str, str], list[float]] = defaultdict(list)
    itself = sparse.eye_array(len(listed))
    for rng in map(np.random.default_rng, range(rounds)):
        # A work is hidden from all its citers, so that nothing visible gives a hidden link away.
        is_shown = (rng.random(related.refers.shape[1]) < 0.5)[related.refers.indices]
        refers, hidden_refers = (masked(related.refers, kept) for kept in (is_shown, ~is_shown))
        is_shown = rng.random(related.cites.nnz) < 0.5
        cites, hidden_cites = (masked(related.cites, kept) for kept in (is_shown, ~is_shown))
        tasks = {  # the right answers, and the pairs that are known and so not asked for
            "a hidden citation": (hidden_cites + hidden_cites.T, itself + cites + cites.T),
            "hidden shared references": (hidden_refers @ hidden_refers.T, itself),
        }
        no_cites, no_refers = (sparse.csr_array(each.shape, dtype=np.float32) for each in (cites, refers))
        shown = {
            "neither": (no_cites, no_refers),
            "citations": (cites, no_refers),
            "references": (no_cites, refers),
            "both": (cites, refers),
        }
        for name, visible in shown.items():
            found = scores(*visible)
            for task, pairs in tasks.items():
                right, known = (each.tocsr()[asked].toarray() for each in pairs)
                results[task, name].append(_ndcg(found * (known == 0), right * (known == 0)))
    typer.echo(f"{len(asked)} papers with references, {related.cites.nnz} citations")
    for (task, name), figures in sorted(results.items()):
        if not np.isnan(figures).all():
            typer.echo(f"Finding {task}, with {name}: nDCG@20 {np.nanmean(figures):.3f}")


@app.command()
def recall(library: Path, sample: int = 512) -> None:
    """How much of the exact top 20 the approximate search finds, whatever the library's size."""
    index = ModelFiles(Folder.find(library).current()).index()
    rows = np.sort(np.random.default_rng(0).permutation(index.papers.size)[:sample])
    exact, rough = (
        search(index, over_threads, rows)
        for search in (neighbours.exact_neighbours, approximate.approximate_neighbours)
    )
    for model, (papers, weights) in exact.items():
        found = [np.isin(papers[row][weights[row] > 0], rough[model].papers[row]) for row in rows]
        typer.echo(f"{model}: {np.concatenate(found).mean():.3f}")


if __name__ == "__main__":
    app()
