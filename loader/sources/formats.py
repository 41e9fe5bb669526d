"""Picks the reader for a file. Readers are imported on first use, so importing this module costs nothing."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from kg.loader.errors import UnreadableError
from kg.loader.records import Problem, Record, ending_of
from kg.loader.sources.openings import reader_by_content

# Each module has `read(path) -> Iterator[Record | Problem]`. An ending counts where the content does not tell.
_READERS = {
    suffix: module
    for module, suffixes in {
        "pdf.reader": ".pdf",
        "exports.bibtex": ".bib .bibtex .biblatex",
        "exports.tagged": ".ris .nbib .medline .ciw .isi .enw .net",
        "exports.xml_records": ".xml .rdf",
        "exports.delimited": ".csv .tsv .tab",
        "exports.workbook": ".xlsx .xls .ods",
        "exports.csl_json": ".json",
        "exports.json_lines": ".jsonl .ndjson",
        "documents.plain_text": ".txt",
        "documents.markdown": ".md .markdown",
        "documents.webpage": ".html .htm .xhtml",
    }.items()
    for suffix in suffixes.split()
}
_DOCUMENT_READERS = ("pdf.reader", "documents.plain_text", "documents.markdown", "documents.webpage")
SUFFIXES = frozenset(_READERS)
# These are asked about and never loaded. They are mostly the user's own unpublished work, which a site would publish.
_DRAFT_READERS = {
    **dict.fromkeys((".tex", ".ltx", ".latex"), "documents.latex"),
    **dict.fromkeys((".docx", ".docm", ".doc"), "documents.word"),
    **dict.fromkeys((".qmd", ".rmd"), "documents.text_draft"),
}
DRAFT_SUFFIXES = frozenset(_DRAFT_READERS)


def why_not_loaded(name: str) -> str:
    if ending_of(name) in DRAFT_SUFFIXES:
        return "a draft, which is not loaded; ask about it with `kg similar`, or load it as a PDF"
    return "not a kind of file that kg reads"


def is_document(path: Path) -> bool:
    """Whether the file is one paper, not an export. Its opening decides, or else its ending."""
    try:
        return reader_name(path) in _DOCUMENT_READERS
    except OSError:
        return False  # `read` will name the cause


def read(path: Path, *, as_draft: bool = False) -> Iterator[Record | Problem]:
    """Every record of a file, tidied, or the reason why not. Raises only UnreadableError."""
    from kg.loader.sources.tidying import tidy

    is_empty = True
    try:
        name = _draft_reader_name(path) if as_draft else reader_name(path)
        if name is None:
            raise UnreadableError(why_not_loaded(path.name))
        if not path.stat().st_size:
            raise UnreadableError("the file is empty")
        for item in import_module(f"kg.loader.sources.{name}").read(path):
            is_empty = False
            yield item if isinstance(item, Problem) else tidy(item, text_is_clean=name == "pdf.reader")
    except UnreadableError:
        raise
    except OSError as error:
        raise UnreadableError((error.strerror or str(error)).lower()) from error
    except Exception as error:  # a parser's own failure on bytes that it did not expect
        raise UnreadableError(f"the file is damaged ({type(error).__name__}: {error!s:.200})") from error
    if is_empty:
        raise UnreadableError("the file holds no records")


def reader_name(path: Path) -> str | None:
    """The module that reads the file, if any does."""
    name = _READERS.get(path.suffix.lower())
    # A note may quote an export.
    return name if name in ("pdf.reader", "documents.markdown") else reader_by_content(path, name)


def _draft_reader_name(path: Path) -> str | None:
    name = _DRAFT_READERS.get(path.suffix.lower()) or reader_name(path)
    return "documents.text_draft" if name in ("documents.markdown", "documents.plain_text") else name
