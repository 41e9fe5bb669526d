"""The filters, as the parameters of an address. They have the names of the command's options."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from fastapi import Depends, Query

from kg.queries import Filters

Text = Annotated[str, Query(max_length=2000)]
Tags = Annotated[tuple[Text, ...], Query(max_length=50)]


class Form(NamedTuple):
    """What the macro `narrow` shows."""

    topics: Mapping[str, str]
    typed: Mapping[str, list[str]] = {}
    problem: str = ""


def _filters(
    year: Annotated[str, Query(max_length=20, description="A year or range: 2007, 2005..2010, 2015..")] = "",
    venue: Annotated[Text, Query(description="Part of the venue.")] = "",
    author: Annotated[Text, Query(description="An author's name or id.")] = "",
    topic: Annotated[Text, Query(description="A topic's id, number or name.")] = "",
    tag: Annotated[Tags, Query(description="A tag that papers must have. Repeatable.")] = (),
    not_tag: Annotated[Tags, Query(description="A tag that they must not have.")] = (),
    added: Annotated[Text, Query(description="When first loaded: 2024-03-01, 2024-03..")] = "",
    source: Annotated[Text, Query(description="A file or folder that they were loaded from.")] = "",
    match: Annotated[Text, Query(description="A search that they must satisfy in full.")] = "",
) -> Filters:
    """A form sends its empty fields too, so those filter nothing."""
    given = Filters(year, venue, author, topic, [*filter(None, tag)], [*filter(None, not_tag)], added, source, match)
    return Filters(**{name: value for name, value in given._asdict().items() if value})


Narrowing = Annotated[Filters, Depends(_filters)]
