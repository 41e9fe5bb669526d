"""The saved queries. A file's header comment is its title, its help and its parameters."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import dropwhile, takewhile
from pathlib import Path
from typing import Any, NamedTuple

from kg.loader.errors import NotFoundError, UsageError
from kg.loader.text.folding import fold

_FOLDER = Path(__file__).with_name("cypher")
_PARAMETER = re.compile(r'\$(?P<name>\w+) \((?P<kind>\w+)\)(?: = (?P<default>"[^"]*"|[^:]+))?: (?P<help>.+)')
_SELECTED = re.compile(r"MATCH \((\w+):Paper /\* selected \*/\)")
_LARGEST_NUMBER = 2**31 - 1


class Parameter(NamedTuple):
    """`kind` is number, text, words (folded), tags, or what it names: paper, papers, author, authors, topic, word.

    One that names something and has no default stands for the library's most prominent of its kind.
    """

    name: str
    kind: str
    default: Any
    help: str

    def converted(self, value: Any) -> Any:
        """The value as the query needs it, also from the text of a command line."""
        if self.kind == "number":
            if not re.fullmatch(r"\d{1,18}", str(value), re.ASCII):
                raise UsageError(f"{self.name} is {value!r}. Give a whole number, 0 or more.")
            return min(int(value), _LARGEST_NUMBER)
        if self.kind in ("tags", "papers", "authors"):
            items = [item.strip() for item in value.split(",") if item.strip()] if isinstance(value, str) else value
            return [item.casefold() if self.kind == "tags" else item for item in items]
        return fold(value) if self.kind == "words" else str(value)


class SavedQuery(NamedTuple):
    name: str
    title: str
    help: str
    parameters: dict[str, Parameter]
    text: str

    @property
    def body(self) -> str:
        """The text without its header."""
        return "\n".join(dropwhile(_is_comment, self.text.splitlines()))

    @property
    def takes_filters(self) -> bool:
        return bool(_SELECTED.search(self.text))

    @property
    def narrowed(self) -> str:
        """The text with its marked papers bound to the ids in `$selection`. `IN` would search that for each paper."""
        return _SELECTED.sub(
            r"UNWIND $selection AS selected_\1 MATCH (\1:Paper) WHERE \1.id = selected_\1 MATCH (\1)", self.text
        )

    def refuse_unknown(self, names: Iterable[str]) -> None:
        if unknown := set(names).difference(self.parameters):
            known = ", ".join(self.parameters) or "none"
            raise UsageError(f"The query {self.name} has no parameter {min(unknown)!r}. Its parameters: {known}.")

    def values(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """A value for each parameter, as the query needs it."""
        self.refuse_unknown(arguments)
        return {key: each.converted(arguments.get(key, each.default)) for key, each in self.parameters.items()}


def _is_comment(line: str) -> bool:
    return line.startswith("//")


def names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.cypher"))


@cache
def saved_query(name: str) -> SavedQuery:
    path = _FOLDER / f"{name}.cypher"
    if not (name.isidentifier() and path.is_file()):
        from difflib import get_close_matches

        hints = "".join(f" Did you mean {close}?" for close in get_close_matches(name, names(), 1, cutoff=0.7))
        raise NotFoundError(f"There is no saved query {name!r}.{hints} `kg queries` lists them.")
    text = path.read_text(encoding="utf-8")
    title, *header = (line[2:].strip() for line in takewhile(_is_comment, text.splitlines()))
    parameters = {
        found["name"]: Parameter(found["name"], found["kind"], json.loads(found["default"] or "null"), found["help"])
        for line in header
        if (found := _PARAMETER.fullmatch(line))
    }
    return SavedQuery(name, title, " ".join(line for line in header if line[:1] != "$"), parameters, text)


def saved_queries() -> list[SavedQuery]:
    return [saved_query(name) for name in names()]
