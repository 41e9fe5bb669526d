"""One person per author, across spellings."""

from collections.abc import Sequence
from typing import NamedTuple

from kg.loader.corrections import Corrections
from kg.loader.records import Name
from kg.loader.text.folding import fold


class Person(NamedTuple):
    id: str
    name: Name
    spellings: list[str]


def identify(
    bylines: Sequence[Sequence[Name]], corrections: Corrections, notes: list[str]
) -> tuple[list[Person], list[list[int]]]:
    names = {fold(str(name)): name for byline in bylines for name in byline}
    place = {key: at for at, key in enumerate(names)}
    people = [Person(key.replace(" ", "-"), name, [str(name)]) for key, name in names.items()]
    return people, [list(dict.fromkeys(place[fold(str(name))] for name in byline)) for byline in bylines]
