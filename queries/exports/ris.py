"""Writes papers as RIS, with the tags that Zotero and EndNote give each kind of work."""

import html
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from kg.loader.records import INCLUDE, Name, decision_of
from kg.loader.sources import values
from kg.loader.sources.exports import tagged
from kg.loader.sources.further_fields import FURTHER, SUBTYPES
from kg.loader.sources.screening_marks import ASREVIEW_NOTES, OWN_REVIEWER
from kg.queries.exports.works import Work

_TYPES = {
    "article": "JOUR",
    "inproceedings": "CONF",
    "incollection": "CHAP",
    "book": "BOOK",
    "proceedings": "BOOK",
    "phdthesis": "THES",
    "mastersthesis": "THES",
    "techreport": "RPRT",
    "unpublished": "UNPB",
}
_EDITORS = {**dict.fromkeys(("JOUR", "CONF", "CHAP", "ENCYC", "DICT"), "A2"), "BOOK": "A3"}
_WHOLE_WORKS = ("BOOK", "RPRT")  # whose T2 is their series
_WRITTEN_APART = ("month", "day", "subtype", "translators", "genre", "accessed", "printed_note", "database_notes")


def to_ris(works: Iterable[Work]) -> str:
    return "\n".join(map(_record, works))


def _record(work: Work) -> str:
    # A line break would end the value, and what follows could pass for a tag.
    lines = (
        f"{tag}  - {value if value.isprintable() else ' '.join(value.split())}\n" for tag, value in _tags(work) if value
    )
    return f"{''.join(lines)}ER  - \n"


def _tags(work: Work) -> Iterator[tuple[str, str]]:
    further = work.further
    kind = SUBTYPES[further["subtype"]].ris if "subtype" in further else _TYPES.get(work.cited_kind, "GEN")
    container, publisher = work.container_and_publisher
    first, _, last = work.pages.partition("-") if work.pages.count("-") == 1 else (work.pages, "", "")
    # In an export of PsycInfo, A2 holds the cited authors.
    editor = "ED" if "psyc" in further.get("archive", "").lower() else _EDITORS.get(kind, "ED")
    yield from (("TY", kind), ("ID", work.id), ("TI", work.title))
    for tag, people in (("AU", work.authors), (editor, work.editors), ("A4", work.translators)):
        yield from ((tag, _person(name)) for name in people)
    yield from (("JF" if kind in _WHOLE_WORKS else "T2", container), ("PY", str(work.year or "")), ("DA", _date(work)))
    yield from (("VL", work.volume), ("IS", work.issue), ("SP", first), ("EP", last), ("PB", publisher))
    yield from (("SN", work.issn), ("DO", work.doi), ("PM", work.pmid), ("UR", work.url), ("AB", work.abstract))
    yield from (("TC", "" if work.times_cited is None else str(work.times_cited)), ("M3", work.genre))
    yield from _further(work, kind)
    yield from (("KW", tag) for tag in _keywords(work.tags))
    yield from (("N1", note) for note in _notes(work))
    yield from (("L1", Path(path).absolute().as_uri()) for path in work.pdfs)


def _further(work: Work, kind: str) -> Iterator[tuple[str, str]]:
    further = work.further
    for name, value in further.items():
        if name not in _WRITTEN_APART:
            tag = "M1" if (name, kind) == ("series_number", "BOOK") else FURTHER[name].ris
            if name == "series" and kind in _WHOLE_WORKS and _reads_as_series(work):
                tag = "T2"
            yield (tag, value) if tag else ("M2", f"{name}: {value}")
    if kind == "CONF" and "second_venue" not in further:
        yield "C3", work.venue  # Zotero's title of the proceedings
    if kind in ("RPRT", "PAT") and not (work.issn or "isbn" in further or work.issue.replace("-", "").isdecimal()):
        yield "SN", work.issue  # Zotero's number of a report
    yield "Y2", further.get("accessed", "").replace("-", "/")
    yield "M2", work.arxiv and f"arxiv: {work.arxiv}"
    yield from (("M2", line) for line in further.get("printed_note", "").split("\n"))


def _reads_as_series(work: Work) -> bool:
    """Databases call some chapters books, so with pages or without a publisher T2 is read as the venue."""
    return bool(work.container_and_publisher[1]) and "-" not in work.pages and work.kind != "proceedings"


def _date(work: Work) -> str:
    month, day = work.further.get("month", ""), work.further.get("day", "")
    if not work.year:
        return ""
    return f"{work.year}/{month:0>2}/{day and day.zfill(2)}/" if month.isdecimal() else f"{work.year}///{month}"


@lru_cache(maxsize=1 << 16)
def _person(name: Name) -> str:
    """The plainest spelling that reads back. EndNote ends an organisation's name with a comma."""
    spellings = [values.inverted(name)] if name.given else [name.family, f"{name.family},"]
    return next((each for each in spellings if tagged.people([each]) == [name]), f"{{{name}}}")


def _keywords(tags: list[str]) -> list[str]:
    lines = [repr([tag]) if ";" in tag or "；" in tag or tag.startswith("[") else tag for tag in tags]
    # A lone line with commas would be read as a list.
    return lines * 2 if len(lines) == 1 and tagged.keywords(lines) != tags else lines


def _notes(work: Work) -> Iterator[str]:
    if decision := decision_of(work.tags):
        yield ASREVIEW_NOTES[decision]
        yield f'RAYYAN-INCLUSION: {{"{OWN_REVIEWER}"=>"{"Included" if decision == INCLUDE else "Excluded"}"}}'
    for note in (work.notes, work.further.get("database_notes", "")):
        if "\n" in note or "<" in note:  # Zotero's own form for a note of several lines
            note = "".join(f"<p>{html.escape(line, quote=False)}</p>" for line in note.split("\n") if line)
        yield note
