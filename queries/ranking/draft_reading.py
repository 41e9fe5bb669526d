"""Reads the file or the pasted text that a question is about."""

import re
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from kg.loader.errors import KgError, UnreadableError, UsageError
from kg.loader.records import Record, file_and_line
from kg.loader.sources.documents.draft import Cited, Draft
from kg.loader.text.cleaning import clean

MOST_CHARACTERS = 5_000_000
_ABSTRACT_CHARACTERS = 3_000
_REFERENCES_HEADING = re.compile(r"(?im)^[#\d. ]{0,8}(?:references|bibliography|works cited):?[ \r]*$")
_LATEX = re.compile(r"\\(?:[A-Za-z]{0,20}[Cc]ite[A-Za-z]{0,20}\*?\s*[\[{(<]|begin\{|(?:sub)*section\*?\{)")
_MOST_TOLD = 10


def pasted(text: str) -> Record:
    if len(text) > MOST_CHARACTERS:
        raise UsageError(f"The text has {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}.")
    body, *references = _REFERENCES_HEADING.split(clean(text), maxsplit=1)
    draft = _from_latex(body) if _LATEX.search(body) else _from_prose(body)
    draft.references += [line.strip() for line in "".join(references).splitlines() if line.strip()]
    if not draft.abstract and len(draft.text) <= _ABSTRACT_CHARACTERS:
        draft.abstract, draft.text = " ".join(draft.text.split()), ""
    return draft


def _from_prose(text: str) -> Draft:
    if "@" not in text:
        return Draft(text=text)
    from kg.loader.sources.documents.citation_keys import PANDOC_KEY, typed_keys

    return Draft(text=PANDOC_KEY.sub("", text), cited=list(map(Cited, dict.fromkeys(typed_keys(text)))))


def _from_latex(text: str) -> Draft:
    from kg.loader.sources.documents.latex import read_pasted

    try:
        return read_pasted(text)
    except UnreadableError as error:
        raise UsageError(f"Cannot read the text as LaTeX: {error}.") from error


def read_drafts(path: Path, tell: Callable[[str], None]) -> list[Record]:
    """A draft, or the records of any file that `kg load` reads, within the same limits."""
    from kg.loader.sources import file_checks, formats
    from kg.loader.sources.reader_pool import ReaderPool

    is_document = path.suffix.lower() in formats.DRAFT_SUFFIXES or formats.is_document(path)
    try:
        file_checks.check_size(path, path.stat().st_size, is_document)
    except UnreadableError as error:
        raise KgError(f"Cannot read {path}: {error}.") from error
    with closing(ReaderPool()) as readers:
        reading = readers.read(path, file_checks.seconds_allowed(is_document), as_draft=True)
    for problem in reading.problems:
        raise KgError(f"Cannot read {file_and_line(path, problem.line)}: {problem.cause}.")
    omissions = list(dict.fromkeys(each for draft in reading.drafts for each in draft.omissions))
    for omission in omissions[:_MOST_TOLD]:
        tell(f"In {path.name}, {omission}.")
    if len(omissions) > _MOST_TOLD:
        tell(f"In {path.name}, {len(omissions) - _MOST_TOLD:,} more were left out.")
    return [*reading.records, *reading.drafts]
