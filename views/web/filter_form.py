"""The filters in an address, and the form that shows them."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, Self, TypeVar
from urllib.parse import urlencode

from kg.loader.errors import NotFoundError, UsageError
from kg.queries import Filters, Id

Answer = TypeVar("Answer")
Pairs = Iterable[tuple[str, str]]
_MOST_VALUES, _LONGEST_VALUE = 50, 10_000


class Parameter(NamedTuple):
    label: str
    help: str


# They have the names of the commands' options.
PARAMETERS = {
    "year": Parameter("Year", "A year or range: 2007, 2005..2010, 2015.."),
    "venue": Parameter("Venue", "Part of the venue."),
    "topic": Parameter("Topic", "The id, number or name of their main topic, or of one that is a fifth of them."),
    "tag": Parameter("Tag", "A tag that they must have. Repeatable."),
    "source": Parameter("Source", "The name or whole path of a file or folder that they were loaded from."),
    "not_tag": Parameter("Without tag", "A tag that they must not have. Repeatable."),
    "author": Parameter("Author", "An author's name or id."),
    "added": Parameter("Added", "When first loaded: 2024-03-01, 2024-03.."),
    "match": Parameter("All the words", "A search that they must satisfy, in which every plain word is needed."),
    "search": Parameter("Found by", "A search that finds them, in which one plain word is enough."),
    "exact_venue": Parameter("Published in", "The whole venue, as it is written."),
    "main_topic": Parameter("Main topic", "The id, number or name of their main topic."),
}
REPEATABLE = {"tag": "tags", "not_tag": "without_tags"}


def check_names(names: list[str], known: Iterable[str]) -> None:
    """A parameter that is unknown, or that a second one would overrule, must not pass in silence."""
    for name in dict.fromkeys(names):
        if name not in known:
            raise UsageError(f"There is no parameter {name!r} here. These are known: {', '.join(known) or 'none'}.")
        if names.count(name) > (most := _MOST_VALUES if name in REPEATABLE else 1):
            raise UsageError(f"{name!r} is given {names.count(name)} times, and the limit is {most}.")


class Form(NamedTuple):
    pairs: tuple[tuple[str, str], ...] = ()  # the filters as typed
    kept: Mapping[str, str] = {}  # what else the page's address holds, such as the search
    problem: str = ""

    @classmethod
    def read(cls, pairs: Pairs, **kept: str) -> Self:
        """A form sends its empty fields too, so those filter nothing."""
        return cls(tuple((name, value) for name, value in pairs if value.strip() and name not in kept), kept)

    def values(self, name: str) -> list[str]:
        return [value for each, value in self.pairs if each == name]

    def filters(self) -> Filters:
        check_names([name for name, _ in self.pairs], PARAMETERS)
        fields: dict[str, Any] = {}
        for name, value in self.pairs:
            if len(value) > _LONGEST_VALUE:
                raise UsageError(f"The filter {name!r} may have {_LONGEST_VALUE:,} characters.")
            if name in REPEATABLE:
                fields.setdefault(REPEATABLE[name], []).append(value.strip())
            else:  # as an id, a source is never looked for on the disk
                fields[name] = Id(value.strip()) if name == "source" else value.strip()
        return Filters(**fields)

    def attempt(self, question: Callable[[Filters], Answer]) -> tuple[Self, Answer | None]:
        """The answer under these filters, or else the form with what is wrong."""
        try:
            return self, question(self.filters())
        except (UsageError, NotFoundError) as error:
            return self._replace(problem=str(error)), None

    def without(self, pair: tuple[str, str]) -> Self:
        return self._replace(pairs=tuple(each for each in self.pairs if each != pair))

    def cleared(self) -> Self:
        return self._replace(pairs=())

    def selection(self, **scope: object) -> str:
        """The filters alone as the end of an address, with those in `scope` for any of the same name."""
        return self._replace(kept={}).query(**scope)

    def query(self, **changes: object) -> str:
        """The end of this page's address, with some parameters set anew."""
        pairs = [pair for pair in (*self.kept.items(), *self.pairs) if pair[1] and pair[0] not in changes]
        query = urlencode(pairs + [(name, str(value)) for name, value in changes.items() if value])
        return query and f"?{query}"
