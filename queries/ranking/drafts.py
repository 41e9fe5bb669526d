"""Texts from outside the library, passed through its models without changing it."""

import re
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy import sparse

from kg.loader.arrays import Sparse, incidence, keeping, widened
from kg.loader.errors import KgError, UnreadableError, UsageError
from kg.loader.library.builds.fitted_files import read_models
from kg.loader.models.fitted import features, weigh_papers
from kg.loader.models.similarity import index
from kg.loader.records import Record
from kg.loader.text.cleaning import clean
from kg.loader.text.tokens import Tokens, Wording, tokenize
from kg.queries.reasons import Traits
from kg.queries.snapshot import Snapshot

MOST_CHARACTERS = 5_000_000
_ABSTRACT_CHARACTERS = 3_000
_REFERENCES_HEADING = re.compile(r"(?im)^[#\d. ]{0,8}(?:references|bibliography|works cited):?[ \r]*$")


class Drafts(NamedTuple):
    evidence: index.Evidence
    traits: list[Traits]


def pasted(text: str) -> Record:
    if len(text) > MOST_CHARACTERS:
        raise UsageError(f"The text has {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}.")
    body, *references = _REFERENCES_HEADING.split(clean(text), maxsplit=1)
    entries = [line.strip() for line in "".join(references).splitlines() if line.strip()]
    if len(body) <= _ABSTRACT_CHARACTERS:
        return Record(abstract=" ".join(body.split()), references=entries)
    return Record(text=body, references=entries)


def read_drafts(path: Path) -> list[Record]:
    """Any file that `kg load` reads, within the same limits."""
    from kg.loader.sources import limits
    from kg.loader.sources.formats import is_document
    from kg.loader.sources.reader_pool import Readers

    try:
        limits.check_size(path, path.stat().st_size, is_document(path))
    except UnreadableError as error:
        raise KgError(f"Cannot read {path}: {error}.") from error
    with closing(Readers()) as readers:
        reading = readers.read(path, limits.seconds_allowed(is_document(path)))
    for problem in reading.problems:
        raise KgError(f"Cannot read {path}{f', line {problem.line}' if problem.line else ''}: {problem.cause}.")
    return reading.records


def tokens_of(snapshot: Snapshot, titles: list[str], abstracts: list[str], texts: list[str]) -> Tokens:
    """With the stop words and synonyms that the build was made with."""
    inputs = snapshot.build.manifest()["model_inputs"]
    papers = pl.DataFrame({"title": titles, "abstract": abstracts, "text": texts})
    return tokenize(papers, Wording(inputs["stop_words"], inputs["synonyms"]))


def _known_terms(matrix: Sparse, terms: int) -> Sparse:
    return widened(keeping(matrix, matrix.indices < terms), terms)


def _cited_works(snapshot: Snapshot, records: list[Record]) -> tuple[Sparse, list[list[str]]]:
    """The drafts' `links_out`, which can only say what they cite, and the ids of the works they cite."""
    library = snapshot.ranker.evidence
    if not any(record.references for record in records):
        return sparse.csr_array((len(records), library.links_in.shape[1]), dtype=np.float32), [[]] * len(records)
    from kg.loader.links.citations.works import work_keys

    columns = {work: library.size + at for at, work in enumerate(snapshot.ranker.files.read_list("works"))}
    works = [work_keys(record.references) for record in records]
    cells = np.array(
        [(row, columns[key]) for row, keys in enumerate(works) for key in set(keys) if key in columns], int
    )
    cited = incidence(cells.reshape(-1, 2)[:, 0], cells.reshape(-1, 2)[:, 1], (len(records), library.links_in.shape[1]))
    return index.coupling(cited, np.array([len(keys) for keys in works])), works


def analyse(snapshot: Snapshot, records: list[Record]) -> Drafts:
    library, models = snapshot.ranker.evidence, read_models(snapshot.build)
    texts = [[getattr(record, part) for record in records] for part in ("title", "abstract", "text")]
    weighed = weigh_papers(tokens_of(snapshot, *texts), models.vocabulary, models.papers)
    embedding = None
    if "embedding" in snapshot.models:
        from kg.loader.models.embeddings import embed

        embedding = embed(*texts)
    found = features(weighed, models, embedding)
    terms, titles = (_known_terms(part, library.terms.shape[1]) for part in (found.terms, found.titles))
    links, works = _cited_works(snapshot, records)
    handles = index.handles(titles, sparse.csr_array(titles.shape, dtype=np.float32))
    traits = [Traits(links={("work", key): "" for key in keys}) for keys in works]
    for row, own in enumerate(traits):
        top = found.top_words[[row]]
        own.phrases.update(zip(weighed.counted.vocabulary["name"].gather(top.indices), top.data.tolist(), strict=True))
    return Drafts(index.Evidence(terms, handles, links, links, found.lsi, found.lda, found.embedding), traits)
