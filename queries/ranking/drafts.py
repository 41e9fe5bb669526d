"""Texts from outside the library, passed through its models without changing it."""

from typing import NamedTuple

import numpy as np
import polars as pl

from kg.loader.arrays import from_lists, from_pairs
from kg.loader.graph import schema
from kg.loader.graph.frames import scan
from kg.loader.links.authors.spellings import only_match
from kg.loader.models.fitted import features, weigh_papers
from kg.loader.models.similarity.evidence import Relations, evidence_of
from kg.loader.models.similarity.index import Evidence
from kg.loader.records import Record
from kg.loader.sources.documents.draft import Cited, cited_by
from kg.loader.text.tokens import Tokens, Wording, tokenize
from kg.queries.ranking.ranker import Ranker
from kg.queries.reasons import Traits
from kg.queries.snapshot import Snapshot


class Drafts(NamedTuple):
    evidence: Evidence
    traits: Traits  # of all the drafts together


def tokens_of(snapshot: Snapshot, titles: list[str], abstracts: list[str], texts: list[str]) -> Tokens:
    """Tokenize with the stop words and synonyms that the build was made with."""
    inputs = snapshot.build.manifest()["model_inputs"]
    papers = pl.DataFrame({"title": titles, "abstract": abstracts, "text": texts})
    return tokenize(papers, Wording(inputs["stop_words"], inputs["synonyms"]))


def analyse(snapshot: Snapshot, records: list[Record]) -> Drafts:
    """The drafts' evidence and traits, as a stored paper has them. They have no citers."""
    ranker, models = snapshot.ranker, snapshot.ranker.files.models()
    texts = [[getattr(record, part) for record in records] for part in ("title", "abstract", "text")]
    weighed = weigh_papers(tokens_of(snapshot, *texts), models.vocabulary, models.papers)
    embedding = None
    if "embedding" in snapshot.models:
        from kg.loader.models.embeddings import embed

        embedding = embed(*texts)
    found, known = features(weighed, models, embedding), models.vocabulary.height
    found = found._replace(terms=found.terms[:, :known], titles=found.titles[:, :known])
    authors = [_known_authors(ranker, record) for record in records]
    cited = list(map(cited_by, records))
    papers, works, work_ids = _known_references(snapshot, cited)
    relations = Relations(
        authors=from_lists(authors, ranker.index.papers.authors.shape[1]),
        cites=from_lists(papers, len(ranker.ids)),
        cited_by=from_pairs([], (len(records), len(ranker.ids))),
        refers=from_lists(works, ranker.index.papers.references.shape[1] - len(ranker.ids)),
    )
    families = [[name.family for name in record.authors] for record in records]
    listed = np.array(list(map(len, cited)))
    traits = Traits()
    phrases = weighed.counted.vocabulary["name"].gather(found.top_words.indices)
    for phrase, weight in zip(phrases, found.top_words.data.tolist(), strict=True):
        traits.phrases[phrase] += weight
    traits.links |= {("author", ranker.person(at)[0]): "" for at in relations.authors.indices}
    traits.links |= {("paper", ranker.ids[at]): "" for at in relations.cites.indices}
    traits.links |= {("work", work_ids[at]): "" for at in relations.refers.indices}
    return Drafts(evidence_of(found, relations, families, listed, models.vocabulary), traits)


def _known_authors(ranker: Ranker, record: Record) -> list[int]:
    return [at for name in record.authors if (at := only_match(name, ranker.namesakes(name))) is not None]


def _known_references(
    snapshot: Snapshot, cited: list[list[Cited]]
) -> tuple[list[list[int]], list[list[int]], list[str]]:
    """Per draft, the rows of the papers that it cites and the columns of the works; and the ids of all works."""
    if not any(cited):
        return [[]] * len(cited), [[]] * len(cited), []
    from kg.loader.links.citations.works import work_keys
    from kg.queries.ranking.cited_papers import cited_papers

    table = scan(schema.table_path(snapshot.build.tables, schema.PAPER))
    held = cited_papers([work for own in cited for work in own], table)
    columns = {work: at for at, work in enumerate(snapshot.ranker.files.read_list("works"))}
    papers = [[held[work] for work in own if work in held] for own in cited]
    keys = (work_keys([work.reference for work in own if work.reference and work not in held]) for own in cited)
    return papers, [[columns[key] for key in own if key in columns] for own in keys], list(columns)
