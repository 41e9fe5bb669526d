"""Writes papers as a table with every bibliographic field."""

from collections.abc import Mapping, Sequence
from typing import Any

from kg.loader.records import INCLUDE, decision_of
from kg.loader.sources import values
from kg.loader.sources.attachments import file_item
from kg.loader.sources.exports.spreadsheet_damage import REPAIRS, restored
from kg.loader.sources.further_fields import FURTHER
from kg.queries.exports.cells import Guarded, csv_text
from kg.queries.exports.works import tag_list, work_of

Row = Mapping[str, Any]
_AS_STORED = (
    *("id", "title", "authors", "year", "venue", "tags", "added", "abstract", "doi", "url", "kind"),
    *("volume", "issue", "pages", "publisher", "issn", "arxiv", "pmid", "times_cited", "editors", "notes", "file"),
)


def to_csv(records: Sequence[Row], rows: Sequence[Row] = ()) -> str:
    """`rows` are those of the list, one for each record. Their columns come first."""
    return csv_text(map(_row, records, rows or [{}] * len(records)))


def _row(record: Row, own: Row) -> dict[str, Any]:
    work = work_of(record)
    decision = decision_of(work.tags)
    row = {**own, **{name: record.get(name) for name in _AS_STORED if name not in own}}
    row |= {
        "tags": tag_list(work.tags, "; "),
        "file": "; ".join(map(file_item, work.pdfs)) or row["file"],
        "included": int(decision == INCLUDE) if decision else None,  # as ASReview reads it
        "author_full_names": values.name_list(work.authors),
        "editor_full_names": values.name_list(work.editors),
        "venue_edition": work.venue if work.venue != record.get("venue") else None,
        **{name: work.further.get(name) for name in FURTHER},
    }
    for name in row.keys() & REPAIRS:  # which the reader would take for a spreadsheet's work, such as the issue `3-Mar`
        if isinstance(cell := row[name], str) and restored(name, cell) != cell:
            row[name] = Guarded(cell)
    return row
