"""The text of an export, in any format that is one file."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from kg.queries.exports.bibtex import to_bibtex
from kg.queries.exports.csl_json import to_csl
from kg.queries.exports.full_csv import to_csv
from kg.queries.exports.ris import to_ris
from kg.queries.exports.works import work_of

ExportFormat = Literal["bibtex", "ris", "csl", "csv", "ids"]


def to_text(format: ExportFormat, records: Sequence[Mapping[str, Any]]) -> str:
    """`records` are those of `Library.records`."""
    match format:
        case "bibtex":
            return to_bibtex(records)
        case "ris":
            return to_ris(map(work_of, records))
        case "csl":
            return to_csl(map(work_of, records))
        case "csv":
            return to_csv(records)
        case "ids":
            return "".join(f"{record['id']}\n" for record in records)
