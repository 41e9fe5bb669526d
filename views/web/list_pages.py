"""The pages that list papers, authors or venues."""

from functools import partial
from typing import TYPE_CHECKING, Any

import polars as pl

from kg.queries.answers import Row
from kg.views.web import alphabet, lists
from kg.views.web.addresses import address
from kg.views.web.filter_form import Form
from kg.views.web.year_axis import year_axis

if TYPE_CHECKING:
    from kg.views.web.pages import Pages

A_TO_Z = "-a-z"  # ends the name of a list in alphabetical order
SHORT_LIST = 30  # needs no such order
_MOST_BESIDE = 100
# For each kind of list, the column that its papers share and the filter that selects them.
_SCOPES = {"venues": ("venue", "exact_venue"), "topics": ("topic", "main_topic"), "years": ("year", "year")}


class Selection:
    """The papers of a venue, year or topic, or of the whole library, that pass the filters."""

    def __init__(self, pages: "Pages", kind: str, name: Any, number: int, form: Form) -> None:
        self._pages, self._address, self.page = pages, partial(address, kind, name), address(kind, name)
        papers, self.scope = pages.newest_first, {}
        if kind in _SCOPES:
            column, parameter = _SCOPES[kind]
            papers, self.scope = papers.filter(**{column: name}), {parameter: _filter_value(name)}
        self.whole = papers.height
        if form.pairs:
            form, ids = form.attempt(pages.library.ids)
            papers = papers.filter(pl.col("id").is_in(pl.Series(ids or [], dtype=pl.String).implode()))
        self.form, self._papers = form, papers
        self.part = lists.part(papers, number, lambda each: f"../{self._address(each)}{form.query()}#list")
        self.years: dict[Any, Row] = {
            row["year"]: row | {"link": self._year_link(row)} for row in lists.groups(papers, "year")
        }

    def _narrowed(self, **filters: object) -> str:
        return f"{self.page}{self.form.query(**filters)}"

    def _year_link(self, row: Row) -> str:
        """A site cannot filter, so it leads to where the year starts in the list."""
        if self._pages.edition.is_published:
            return f"{self._address(row['number'])}#y{row['year']}"
        return self._narrowed(year=_filter_value(row["year"])) + "#list"

    def columns(self) -> tuple[list[Row], range]:
        """The rows and axis of a chart by year."""
        counts = {year: row["count"] for year, row in self.years.items() if year}
        return [self.years[year] for year in sorted(counts)], year_axis(counts)

    def commonest(self, kind: str) -> tuple[list[Row], int]:
        """The selection's main topics or venues, and how many it has. In the explorer each narrows it further."""
        column, parameter = _SCOPES[kind]
        tally, names = lists.tally(self._papers, column), self._pages.atlas.topic_names if kind == "topics" else {}
        rows = [
            {"id": id, "name": names.get(id, id), "papers": count} for id, count in tally[:_MOST_BESIDE].iter_rows()
        ]
        if self._pages.edition.is_published or not (self.scope or self.form.pairs):
            return rows, tally.height
        return [row | {"link": self._narrowed(**{parameter: row["id"]})} for row in rows], tally.height


def _filter_value(name: object) -> str:
    return f"{name:04}" if isinstance(name, int) else str(name)


def papers(pages: "Pages", kind: str, name: Any, number: int, form: Form) -> str:
    selection = Selection(pages, kind, name, number, form)
    return pages.render("papers", kind=kind, heading="Papers" if kind == "all" else name, selection=selection)


def names(pages: "Pages", name: str, number: int) -> str:
    """All authors or all venues, by their number of papers or from A to Z."""
    kind = name.removesuffix(A_TO_Z)
    rows, initials = pages.once(f"{kind} by initial", lambda: _by_initial(pages, kind))
    if name == kind:
        rows = _by_papers(pages, kind)
    part = lists.part(rows, number, lambda each: f"../{address('all', name, each)}#list")
    years = [{"year": year, "count": count, "link": address("years", year)} for year, count in pages.years.items()]
    return pages.render(kind, part=part, is_alphabetical=name != kind, initials=initials, years=years, axis=pages.axis)


def _by_papers(pages: "Pages", kind: str) -> pl.DataFrame:
    if kind == "authors":
        return pages.atlas.overview.authors.select("id", "name", "family", "papers")
    return pages.venues.select("papers", id="venue", name="venue", family="venue")


def _by_initial(pages: "Pages", kind: str) -> tuple[pl.DataFrame, list[Row]]:
    rows = alphabet.alphabetical(_by_papers(pages, kind), "family", "name")
    return rows, alphabet.initials(rows) if rows.height > SHORT_LIST else []
