"""Works that are cited but not held."""

from typing import NamedTuple


class Work(NamedTuple):
    id: str
    title: str
    year: int | None
    reference: str
