"""One build, from the archive to models and graph tables."""

import shutil
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import polars as pl
from threadpoolctl import threadpool_limits

from kg.loader.arrays import Integers
from kg.loader.graph.frames import write_table
from kg.loader.graph.tables import graph_tables
from kg.loader.library.archive.entries import Archive, Place, read_texts
from kg.loader.library.builds.analysis import Analyser
from kg.loader.library.builds.evidence import gather_evidence, link_digests, relations
from kg.loader.library.builds.previous import Earlier, paper_index, save, save_links
from kg.loader.library.builds.recipe import Recipe
from kg.loader.library.folder import Build, Folder
from kg.loader.links.link import Links, link
from kg.loader.models import settings
from kg.loader.models.similarity.approximate import approximate_neighbours
from kg.loader.models.similarity.neighbours import exact_neighbours, updated_neighbours
from kg.loader.models.topics.descriptions import with_given_names, without_lost_words
from kg.loader.parallel import Spread
from kg.loader.progress import Progress
from kg.loader.records import Paper
from kg.loader.text.tokens import Wording

# Updating neighbours compares each changed paper with all others, which pays only for a few.
_MOST_UPDATED = 0.15
_PLACEHOLDER_CHARACTERS, _PLACEHOLDER_USES = 40, 5


def _drop_placeholders(papers: list[Paper]) -> None:
    """A few words that many papers give as their abstract say that they have none, in whatever wording."""
    uses = Counter(paper.abstract for paper in papers if len(paper.abstract) < _PLACEHOLDER_CHARACTERS)
    for paper in papers:
        if uses[paper.abstract] >= _PLACEHOLDER_USES:
            paper.abstract = ""


def _linked(folder: Folder, recipe: Recipe) -> tuple[Archive, Links]:
    archive = Archive(folder, recipe.holdings)
    links = link(archive.entries, recipe.corrections)
    archive.keep_ids(links.issued)
    _drop_placeholders(links.papers)
    return archive, links


def _to_carry_over(previous: Build | None, recipe: Recipe, index: pl.DataFrame) -> tuple[Earlier | None, float]:
    """The last build, if its models still suit the library, and how far the library has drifted since their fit."""
    if previous is None or (manifest := previous.manifest())["model_inputs"] != recipe.model_inputs:
        return None, 0
    earlier = Earlier.compare(previous, index)
    drift = manifest["drift"] + earlier.changes / max(1, earlier.size)
    return (earlier, drift) if drift <= settings.DRIFT else (None, 0)


def write_build(
    folder: Folder, build: Build, previous: Build | None, recipe: Recipe, spread: Spread, progress: Progress
) -> dict[str, Any]:
    """Write the models and tables, carrying over what `previous` knows, and return what the manifest should say."""
    with progress.stage("linking"):
        archive, links = _linked(folder, recipe)
        related = relations(links)
        index = paper_index(links.papers, archive, link_digests(links, related))
        earlier, drift = _to_carry_over(previous, recipe, index)

    def texts_of(rows: Integers) -> pl.Series:
        return read_texts(folder, [Place(*place) for place in index[rows].select("batch", "row").iter_rows()])

    scratch = build.path / "scratch"
    scratch.mkdir()
    wording = Wording(recipe.corrections.stop_words, recipe.corrections.synonyms)
    analyser = Analyser(links.papers, texts_of, wording, recipe.embeddings, scratch, progress)
    # With one BLAS thread, sums round the same way on any number of cores. Threads of our own use the cores.
    with threadpool_limits(1):
        analysis = analyser.completed(*earlier.analysis(index["id"])) if earlier else analyser.afresh(recipe.topics)
        with progress.stage("neighbours"):
            evidence = gather_evidence(analysis.features, links, related, analysis.models.vocabulary)
            if earlier and (earlier.same_evidence < 0).sum() <= _MOST_UPDATED * evidence.size:
                neighbours = updated_neighbours(
                    evidence, earlier.neighbours(evidence.models), earlier.same_evidence, spread
                )
            else:
                search = exact_neighbours if evidence.size <= settings.EXACT_PAPERS else approximate_neighbours
                neighbours = search(evidence, spread)
    with progress.stage("tables"), ThreadPoolExecutor(1) as beside:
        saved = beside.submit(save, build, index, analysis, evidence, neighbours)
        save_links(build, links, related, archive)
        topics = without_lost_words(analysis.topics, analysis.models.vocabulary["name"], evidence.terms)
        named = analysis._replace(topics=with_given_names(topics, recipe.corrections.topic_names))
        for table, frame in graph_tables(links, related, named, neighbours):
            write_table(build.tables, table, frame)
        saved.result()
    shutil.rmtree(scratch)
    return {
        "model_inputs": recipe.model_inputs,
        "drift": drift,
        "refitted": earlier is None,
        "models": evidence.models,
        "notes": links.notes,
        "counts": {
            "papers": len(links.papers),
            "merged": sum(len(paper.merges) for paper in links.papers),
            "authors": len(links.people),
            "citations": len(links.cites),
            "topics": analysis.features.lda.shape[1],
        },
    }
