"""The stages of a build that come before the graph: links, models, the search index and neighbours."""

from collections import Counter, defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
from threadpoolctl import threadpool_limits

from kg.loader.arrays import Integers, chunks, from_lists, from_pairs
from kg.loader.library.archive.entries import NOWHERE, Archive, Place, read_texts
from kg.loader.library.builds.analysis import Analyser, Analysis
from kg.loader.library.builds.indexer import Indexer
from kg.loader.library.builds.model_files import ModelFiles
from kg.loader.library.builds.previous import Previous, paper_digests
from kg.loader.library.builds.recipe import Recipe
from kg.loader.library.folder import Build, Folder
from kg.loader.links.link import Links, link
from kg.loader.models import settings
from kg.loader.models.similarity.approximate import approximate_neighbours
from kg.loader.models.similarity.evidence import Relations, evidence_of
from kg.loader.models.similarity.index import Index
from kg.loader.models.similarity.neighbours import Neighbours, exact_neighbours, updated_neighbours
from kg.loader.models.topics.descriptions import with_given_names, without_lost_words
from kg.loader.parallel import ParallelMap
from kg.loader.progress import Progress
from kg.loader.records import Paper, Standing
from kg.loader.text.redaction import redact
from kg.loader.text.tokens import Wording

# Updating neighbours compares each changed paper with all others, which pays only for a few.
_MOST_UPDATED = 0.15
_PLACEHOLDER_CHARACTERS, _PLACEHOLDER_USES = 40, 5
_OPENING_WORDS, _OPENING_CHARACTERS = 12, 150
_FEW_PAPERS, _TERMS_OF_A_TITLE = 20, 15


class Computed(NamedTuple):
    """What the graph's tables are made from."""

    links: Links
    relations: Relations
    analysis: Analysis
    neighbours: Neighbours


def compute(
    folder: Folder,
    build: Build,
    previous: Previous | None,
    recipe: Recipe,
    scratch: Path,
    parallel_map: ParallelMap,
    progress: Progress,
) -> tuple[Computed, dict[str, Any]]:
    """Write the build's models, reusing what is unchanged since `previous`. The dict is its manifest."""
    files, corrections = ModelFiles(build), recipe.corrections
    with progress.stage("linking"):
        archive = Archive(folder, recipe.holdings)
        links = link(archive.entries, corrections)
        build.findings.write_bytes(msgspec.json.encode(links.findings._asdict()))
        _drop_placeholders(links.papers)
        _title_untitled(links.papers, folder, archive)
        relations = relations_of(links)
        papers = paper_digests(links, relations, archive)
        papers.write_parquet(files.papers)
        _write_id_lists(files, links, archive)
        unchanged = previous.unchanged(papers, recipe) if previous else None

    reusable = unchanged.previous.build if unchanged and not unchanged.previous.build.is_outdated() else None
    indexer = Indexer(build, reusable, links, papers["text"].to_list(), archive.entries)

    def texts_of(rows: Integers) -> list[str]:
        """The texts without private links. They are indexed on the way, so that each is read once."""
        places = [Place(*place) for place in papers[rows].select("batch", "row").iter_rows()]
        texts = list(map(redact, read_texts(folder, places)))
        indexer.add(rows.tolist(), texts)
        return texts

    wording = Wording(corrections.stop_words, corrections.synonyms)
    analyser = Analyser(links.papers, texts_of, wording, recipe.embeddings, scratch, progress)
    # With one BLAS thread, sums round the same way on any number of cores. Threads of our own use the cores.
    with threadpool_limits(1), indexer:
        analysis = (
            analyser.completed(*unchanged.analysis(papers["id"])) if unchanged else analyser.fitted(recipe.topics)
        )
        for rows in chunks(np.array(indexer.missing), settings.BATCH_PAPERS):  # only their other fields have changed
            texts_of(rows)
        indexer.finish()
        with progress.stage("neighbours"):
            listed = np.array([len(paper.references) for paper in links.papers], np.int64)
            index = Index(evidence_of(analysis.features, relations, links.families, listed, analysis.models.vocabulary))
            if unchanged and (unchanged.evidence_rows < 0).sum() <= _MOST_UPDATED * papers.height:
                old = {model: ModelFiles(unchanged.previous.build).nearest(model) for model in index.papers.models}
                neighbours = updated_neighbours(index, old, unchanged.evidence_rows, parallel_map)
            else:
                search = exact_neighbours if papers.height <= settings.EXACT_PAPERS else approximate_neighbours
                neighbours = search(index, parallel_map)
            files.write_models(analysis.models, analysis.features, index, neighbours)
    topics = analysis.topics
    topics.write_parquet(files.topics)
    if unchanged:
        topics = without_lost_words(topics, analysis.models.vocabulary["name"], index.postings.terms)
    analysis = analysis._replace(topics=with_given_names(topics, corrections.topic_names))
    return Computed(links, relations, analysis, neighbours), {
        "model_inputs": recipe.model_inputs,
        "drift": unchanged.drift if unchanged else 0,
        "refitted": unchanged is None,
        "models": index.papers.models,
        "notes": [*links.notes, *_thin_text(analysis, recipe)],
        "counts": {
            "papers": len(links.papers),
            "merged": sum(len(paper.merges) for paper in links.papers),
            "authors": len(links.people),
            "citations": len(links.cites),
            "topics": analysis.features.lda.shape[1],
            **{name: len(found) for name, found in links.findings._asdict().items() if name != "updated"},
        },
    }


def _thin_text(analysis: Analysis, recipe: Recipe) -> list[str]:
    papers, topics = analysis.features.lda.shape
    terms_each = np.diff(analysis.features.terms.indptr)
    if recipe.topics or papers < _FEW_PAPERS or np.median(terms_each) >= _TERMS_OF_A_TITLE:
        return []
    return [f"Most papers have little more than a title, so there are only {topics} rough topics. Abstracts give more."]


def _drop_placeholders(papers: list[Paper]) -> None:
    """Empty a short abstract that many papers share: it says "no abstract available" in some wording."""
    uses = Counter(paper.abstract for paper in papers if len(paper.abstract) < _PLACEHOLDER_CHARACTERS)
    for paper in papers:
        if uses[paper.abstract] >= _PLACEHOLDER_USES:
            paper.abstract = ""


def _title_untitled(papers: list[Paper], folder: Folder, archive: Archive) -> None:
    """Call an untitled paper by its first words. Its file's name is private, and titles are published."""
    untitled = [paper for paper in papers if not paper.title]
    texts = read_texts(folder, [archive.places.get(paper.text_key, NOWHERE) for paper in untitled])
    for paper, text in zip(untitled, texts, strict=True):
        opening = (paper.abstract or redact(text))[:_OPENING_CHARACTERS]
        paper.title = " ".join(opening.split()[:_OPENING_WORDS]) or "Untitled"


def relations_of(links: Links) -> Relations:
    papers = len(links.papers)
    cites, refers = from_pairs(links.cites, (papers, papers)), from_pairs(links.refers, (papers, len(links.works)))
    return Relations(from_lists(links.authorship, len(links.people)), cites, cites.T.tocsr(), refers)


def _write_id_lists(files: ModelFiles, links: Links, archive: Archive) -> None:
    """What the rows and columns of the models stand for, and which papers each file gave."""
    paper_of = {alias: paper.id for paper in links.papers for alias in paper.aliases}
    held = (entry for entry in archive.entries if entry.is_document and entry.standing is not Standing.LEFT)
    documents = ((entry.source, links.identities[entry.key].id) for entry in held)
    files.write_list("documents", [(path, paper_of[alias]) for path, alias in documents if alias in paper_of])
    by_source = defaultdict(list)
    for entry in archive.entries:
        if entry.standing is not Standing.LEFT and (paper := paper_of.get(links.identities[entry.key].id)):
            by_source[entry.source].append(paper)
    files.write_list("sources", list(by_source.items()))
    files.write_list("papers", [paper.id for paper in links.papers])
    files.write_list("people", [(person.id, *person.name) for person in links.people])
    files.write_list("works", [work.id for work in links.works])
