"""Checks the values that a user types for a paper's fields, and spells them for the corrections file."""

import re
from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches

from kg.loader.errors import UsageError
from kg.loader.library.corrections.file import FIELDS
from kg.loader.sources import values
from kg.loader.text.cleaning import clean
from kg.loader.text.identifiers import find_arxiv, find_doi

Value = str | int | Sequence[str] | None
PEOPLE = ("authors", "editors")
KINDS = (
    *("article", "inproceedings", "incollection", "inbook", "book", "booklet", "proceedings"),
    *("phdthesis", "mastersthesis", "techreport", "manual", "unpublished", "misc"),
)
_MOST_CHARACTERS = 100_000


def _matching(pattern: str) -> Callable[[str], str]:
    return lambda text: text if re.fullmatch(pattern, text, re.ASCII | re.IGNORECASE) else ""


# How to read a field, which gives "" for a wrong value, and what a right one is.
_FORMS: dict[str, tuple[Callable[[str], str], str]] = {
    "year": (_matching(r"[12]\d{3}"), "a year such as 2019"),
    "doi": (find_doi, "a DOI such as 10.1234/abc"),
    "arxiv": (find_arxiv, "an arXiv id such as 2101.01234"),
    "pmid": (_matching(r"\d{1,9}"), "a PubMed id such as 31452104"),
    "issn": (_matching(r"\d{4}-?\d{3}[\dX](?:, ?\d{4}-?\d{3}[\dX])*"), "an ISSN such as 1532-4435"),
    "url": (_matching(r"[a-z][a-z\d+.-]*://\S+"), "an address such as https://example.org/paper"),
    "kind": (lambda text: text.lower() if text.lower() in KINDS else "", f"one of {', '.join(KINDS)}"),
}


def checked(fields: Mapping[str, Value]) -> dict[str, Value]:
    """None, which stands for what the source says, stays None."""
    for name in fields.keys() - FIELDS:
        near = get_close_matches(name.lower(), FIELDS, n=1)
        advice = f"Did you mean {near[0]}?" if near else f"Use one of: {', '.join(FIELDS)}."
        raise UsageError(f"There is no field {name!r} to correct. {advice}")
    return {name: None if value is None else _checked(name, value) for name, value in fields.items()}


def _checked(name: str, value: str | int | Sequence[str]) -> Value:
    if len(str(value)) > _MOST_CHARACTERS:
        raise UsageError(f"The {name} field is too long. The limit is {_MOST_CHARACTERS:,} characters.")
    if name in PEOPLE:
        return _people(name, str(value) if isinstance(value, str | int) else list(value))
    if not isinstance(value, str | int):
        raise UsageError(f"The {name} field takes one value, and not a list.")
    text = " ".join(clean(str(value)).split())
    if name == "title" and not text:
        raise UsageError("The title cannot be empty.")
    if not text or name not in _FORMS:
        return text
    read, wanted = _FORMS[name]
    if not (found := read(text)):
        raise UsageError(f"The {name} field must be {wanted}, and not {text!r}.")
    return int(found) if name == "year" else found


def _people(name: str, typed: str | list[str]) -> list[str]:
    people = [person for person in values.names(typed) if person.family]
    if not people and "".join(typed).strip():
        raise UsageError(f"The {name} field has no name in it. Write names like Doe, Jane; Roe, John.")
    return list(map(values.inverted, people))
