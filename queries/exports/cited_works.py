"""Makes full records of works that the library only cites."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from kg.loader.links.citations.descriptions import describe
from kg.loader.links.ids import Issuer, readable_id


def cited_records(rows: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """A record for each row with a `reference`, which is kept as its note."""
    issuer, records = Issuer(set()), []
    for row in rows:
        work, has_more_authors = describe(reference := row["reference"])
        work.year = row.get("year")
        record = asdict(work) | {
            "id": issuer.issue(readable_id(work)),
            "authors": list(map(str, work.authors)),
            "families": [name.family for name in work.authors],
            "has_more_authors": has_more_authors and bool(work.authors),
            "notes": reference,
            # Without a title or venue, a bibliography prints the reference itself.
            "further": [] if work.title or work.venue else [f"printed_note={reference}"],
        }
        records.append(record)
    return records
