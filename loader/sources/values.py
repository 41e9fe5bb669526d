"""Reads a field from whatever type a file gives it: a string, a number, a list or an object."""

import re
from ast import literal_eval
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from kg.loader.records import Name
from kg.loader.text.names import organisation, parse_name, split_names

_NAME_KEYS = ("name", "display_name", "full_name", "fullName", "text", "value", "tag", "title", "note")
_FAMILY_KEYS = ("family", "last", "lastName", "last_name", "LastName", "surname", "CollectiveName", "collective_name")
_GIVEN_KEYS = ("given", "first", "firstName", "first_name", "forename", "ForeName", "givenName", "givenname")
_QUOTED = r"""(?:'(?:[^'\\]|\\['\\nxuU])*+'|"(?:[^"\\]|\\["\\nxuU])*+")"""
_LIST = re.compile(rf"\[(?:{_QUOTED}(?:, ?{_QUOTED})*+)?\]")
_SIMPLE_NAME = re.compile(r"[A-Z][a-z]+,(?: [A-Z](?:[a-z]+|\.))+")


def is_blank(value: Any) -> bool:
    """Whether a value says nothing. NaN is a data frame's empty cell."""
    return value in (None, "", [], {}) or value != value or (isinstance(value, str) and value.isspace())


def text(value: Any) -> str:
    """One string. Of a list it is the first item, and of an object its name."""
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return text(value[0]) if value else ""
    if isinstance(value, dict):
        return text(first_of(value, *_NAME_KEYS))
    if is_blank(value) or isinstance(value, bool):
        return ""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def texts(value: Any) -> list[str]:
    """A string for each item of a list, or for the one value."""
    return [each for each in map(text, value if isinstance(value, list) else [value]) if each]


def paragraphs(value: Any) -> str:
    """One string, with a line for each item of a list."""
    if isinstance(value, list):
        return "\n".join(map(paragraphs, value))
    return (isinstance(value, dict) and _from_inverted_index(value)) or text(value)


def names(value: Any) -> list[Name]:
    """The people of a whole author field, or of a list with an item for each."""
    value = listed(value)
    if isinstance(value, list):
        return [_name(item) for item in value]
    return [_name(value)] if isinstance(value, dict) else split_names(text(value))


def tags(value: Any) -> list[str]:
    """A list's items, or a string's parts. Commas separate only where nothing stronger does."""
    if isinstance(value := listed(value), list):
        return [text(item) for item in value]
    field = text(value)
    return re.split("[;|；؛]", field) if re.search("[;|；؛]", field) else re.split("[,\n，、،]", field)


def listed(value: Any) -> Any:
    """The list that a text such as `['a', 'b']` spells, as data frames save one. Any other value stays."""
    if isinstance(value, str) and value.startswith(("['", '["', "[]")) and _LIST.fullmatch(value):
        with suppress(SyntaxError, ValueError):
            return literal_eval(value)
    return value


def inverted(name: Name) -> str:
    """`King, Tom, Jr.` where that reads back as the same name. Braces keep any other name whole."""
    written = ", ".join(filter(None, name))
    return written if name.given and parse_name(written) == name else f"{{{name}}}"


def name_list(people: Iterable[Name]) -> str:
    """One text, which `names` reads back."""
    people = [name for name in people if name.family]
    written = list(map(inverted, people))
    plain = "; ".join(written) + ";" * (len(written) == 1 and " " in people[0].family and bool(people[0].given))
    is_safe = all(map(_SIMPLE_NAME.fullmatch, written)) or split_names(plain) == people
    return plain if is_safe else repr(written)


def first_of(value: dict[str, Any], *keys: str) -> Any:
    return next((value[key] for key in keys if value.get(key)), None)


def joined(parts: list[Any], separator: str) -> str:
    return separator.join(filter(None, map(text, parts)))


def _from_inverted_index(index: dict[str, Any]) -> str:
    """OpenAlex gives an abstract as the positions of each word."""
    positions = ((at, word) for word, places in index.items() if isinstance(places, list) for at in places)
    return " ".join(word for _, word in sorted(each for each in positions if isinstance(each[0], int)))


def _name(value: Any) -> Name:
    if isinstance(value, Name):
        return value
    if isinstance(value, str) and value.startswith("{") and value.endswith("}"):
        return organisation(value[1:-1])
    if not isinstance(value, dict):
        return parse_name(text(value))
    if "literal" in value:
        return organisation(text(value["literal"]))
    family = first_of(value, *_FAMILY_KEYS)
    if not family:
        return parse_name(text(value.get("author", value)))
    given = [first_of(value, *_GIVEN_KEYS, "initials", "Initials"), value.get("middle")]
    family = [value.get("dropping-particle"), value.get("non-dropping-particle"), family]
    if not any(given):
        return organisation(joined(family, " "))
    return parse_name(joined([joined(family, " "), joined(given, " "), first_of(value, "suffix", "Suffix")], ", "))
