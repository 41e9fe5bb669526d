"""Decisions that another program has made, matched to the library's papers."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from kg.loader.errors import KgError, NotFoundError, UnreadableError
from kg.loader.library.archive.entries import Archive
from kg.loader.library.builds.recipe import Recipe
from kg.loader.links.duplicates.outside import match_outside
from kg.loader.records import Record, file_and_line
from kg.loader.sources import file_checks
from kg.loader.sources.reader_pool import ReaderPool
from kg.queries.answers import ImportedDecision
from kg.queries.screening.decisions import Decisions, labels
from kg.queries.snapshot import Snapshot


def read_decided(path: Path, tell: Callable[[str], None]) -> list[Record]:
    """The records of a file that have a decision."""
    if not path.is_file():
        raise NotFoundError(f"There is no file {path}.")
    try:
        file_checks.check_size(path, path.stat().st_size, is_document=False)
    except UnreadableError as error:
        raise KgError(f"Cannot read {path}: {error}.") from error
    with closing(ReaderPool()) as readers:
        reading = readers.read(path, file_checks.seconds_allowed(is_document=False))
    for problem in reading.problems:
        if problem.line is None:
            raise KgError(f"Cannot read {path}: {problem.cause}.")
        tell(f"Skipped {file_and_line(path, problem.line)}: {problem.cause}.")
    if not (decided := [record for record in reading.records if labels(record.tags)]):
        raise KgError(f"{path} holds no decisions. Export it from ASReview or Rayyan with its labels.")
    return decided


def _papers_of(snapshot: Snapshot, records: Sequence[Record]) -> list[str | None]:
    recipe, present = Recipe.of_last_load(snapshot.folder), snapshot.build.aliases()
    entries = [entry for entry in Archive(snapshot.folder, recipe.holdings).entries if present.get(entry.identity.id)]
    # An export of the library has a corrected title, which no source has.
    titles = {alias: fields["title"] for alias, fields in recipe.corrections.papers.items() if "title" in fields}
    entries += [
        replace(entry, record=replace(entry.record, title=titles[alias]))
        for entry in entries
        for alias in entry.identity.ids
        if alias in titles
    ]
    return match_outside(records, entries, present)


def compared(snapshot: Snapshot, records: Sequence[Record], overwrite: bool) -> list[ImportedDecision]:
    """What each record's decision means for the library. It changes nothing."""
    decisions, papers = Decisions.read(snapshot), _papers_of(snapshot, records)
    in_file: defaultdict[str | None, set[str]] = defaultdict(set)
    for record, paper in zip(records, papers, strict=True):
        in_file[paper] |= labels(record.tags)
    rows, taken = list[ImportedDecision](), set[str]()
    for record, paper in zip(records, papers, strict=True):
        decision, cause = " and ".join(sorted(labels(record.tags), reverse=True)), ""
        if not paper:
            outcome, cause = "unmatched", "no paper of the library fits it, or several do"
        elif len(in_file[paper]) > 1:
            outcome, cause = "conflicting", "the file both includes and excludes it"
        elif decision == decisions.of(paper) or paper in taken:
            outcome = "same"
        elif decisions.of(paper) or paper in decisions.conflicting:
            outcome = "overwritten" if overwrite else "conflicting"
            cause = f"the file says {decision}, and the library {decisions.of(paper) or 'both'}"
        else:
            outcome = "new"
        if paper and outcome in ("new", "overwritten"):
            taken.add(paper)
        rows.append(
            ImportedDecision(
                outcome=outcome, id=paper, decision=decision, title=record.title, line=record.line, cause=cause
            )
        )
    return rows
