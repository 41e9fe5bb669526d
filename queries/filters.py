"""Narrowing a question to some of the papers."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kg.loader.errors import UsageError
from kg.loader.text.folding import fold
from kg.queries.answers import Row

_DATE = r"\d{4}(?:-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|[12]\d|3[01]))?)?"


class Filters(NamedTuple):
    """A paper must pass all that are set. `year` and `added` take one value or a range: `2005..2010`, `2005..`."""

    year: str | int | None = None
    venue: str | None = None
    author: str | None = None
    topic: str | int | None = None
    tags: Sequence[str] = ()
    without_tags: Sequence[str] = ()
    added: str | None = None
    source: str | Path | None = None
    match: str | None = None
    ids: Sequence[str] | None = None
    # These select what a page of the explorer lists.
    exact_venue: str | None = None
    main_topic: str | int | None = None
    search: str | None = None  # as `match`, but one plain word is enough

    def arguments(self) -> Row:
        """The arguments of the saved query `paper_ids` for the filters that a build's graph can judge alone."""
        first_year, last_year = year_range(self.year)
        first_added, last_added = _range(self.added, _DATE, r"\.\.", "2024-03-01, 2024-03.. or 2023..2024")
        if self.venue and not fold(self.venue):
            raise UsageError(f"The venue {self.venue!r} has no letter or digit. Write it like JMLR.")
        arguments = {
            "venue": self.venue,
            "author": self.author,
            "topic": str(self.topic) if self.topic == 0 else self.topic,
            "first_year": first_year,
            "last_year": last_year,
            "first_added": first_added,
            "last_added": last_added and last_added + "~",  # sorts after every day of that month or year
        }
        return {name: value for name, value in arguments.items() if value}


def year_range(years: str | int | None) -> tuple[int, int]:
    """The first and last year, or 0 for an open end."""
    first, last = _range(years, r"\d{4}", r"\.\.|-|–", "2007, 2005..2010 or 2015..")
    return int(first or 0), int(last or 0)


def _range(value: str | int | None, end: str, between: str, examples: str) -> tuple[str, str]:
    found = re.fullmatch(rf"\s*({end})?\s*(?:({between})\s*({end})?)?\s*", str(value or ""), re.ASCII)
    if not found:
        raise UsageError(f"Cannot read {value!r}. Write it like {examples}.")
    first, last = found[1] or "", (found[3] if found[2] else found[1]) or ""
    if last and first > last + "~":
        raise UsageError(f"{value!r} ends before it starts. Write it like {examples}.")
    return first, last
