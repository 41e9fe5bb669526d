"""Correcting a paper's fields."""

from operator import methodcaller
from typing import Annotated

from fastapi import Body, Response

from kg.loader.errors import UsageError
from kg.loader.library.corrections.fields import KINDS, checked
from kg.loader.library.corrections.file import FIELDS
from kg.loader.sources.values import inverted
from kg.queries import Id
from kg.queries.answers import FullRecord
from kg.queries.exports.works import work_of
from kg.views.web.work.rebuilds import Rebuild, Rebuilds
from kg.views.web.work.routes import PaperId, Routes

LABELS = {name: name.capitalize() for name in FIELDS} | {
    "doi": "DOI",
    "arxiv": "arXiv id",
    "pmid": "PubMed id",
    "issn": "ISSN",
    "url": "URL",
}


def _as_typed(record: FullRecord) -> dict[str, object]:
    work = work_of(record)
    people = {"authors": work.authors, "editors": work.editors}
    return {name: record.get(name) or "" for name in FIELDS} | {
        name: "\n".join(map(inverted, names)) for name, names in people.items()
    }


def add_to(routes: Routes, rebuilds: Rebuilds) -> None:
    library = routes.live.library

    @routes.pages.get("/correct.html")
    def form(id: str = "") -> Response:
        (record,) = library.records([routes.present_id(id)])
        corrected = library.corrections(Id(record["id"]))
        return routes.page(
            "correct", paper=record, fields=_as_typed(record), corrected=corrected, labels=LABELS, kinds=KINDS
        )

    @routes.write("/correct")
    def correct(id: PaperId, fields: Annotated[dict[str, str | int | list[str] | None], Body()]) -> Rebuild:
        """Start to correct a paper. Send {"id": …, "fields": {"year": 2019}}. A null goes back to the source."""
        if not checked(fields):
            raise UsageError("No field has been changed.")
        return rebuilds.start("correct", [routes.present_id(id)], methodcaller("correct", Id(id), **fields))
