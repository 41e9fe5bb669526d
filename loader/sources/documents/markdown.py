"""Markdown, with its fields in YAML or TOML front matter."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from kg.loader.errors import UnreadableError
from kg.loader.records import Record
from kg.loader.sources.decoding import read_text
from kg.loader.sources.documents import sections
from kg.loader.sources.documents.webpage import paragraphs
from kg.loader.sources.exports.vault import without_generated
from kg.loader.sources.fields import to_record

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+) *\n(?=\s*(?:#[^\n]*\n)*[\w\"-]+ *[:=])(.*?)\n(?:\1|\.\.\.) *(?:\n|$)", re.DOTALL
)
_MARKDOWN = MarkdownIt().enable("table")


class _Loader(yaml.BaseLoader):
    """Keeps every value as typed, and refuses aliases, with which a small file can fill the memory."""

    def compose_node(self, parent: Any, index: Any) -> Any:
        if self.check_event(yaml.AliasEvent):
            raise yaml.YAMLError("aliases are not read")
        return super().compose_node(parent, index)


def read(path: Path) -> Iterator[Record]:
    fields, text = split_front_matter(read_text(path))
    record = to_record(fields, 1, path)
    record.references = [entry for entry in record.references if " " in entry]  # not Pandoc's refs.bib
    page = LexborHTMLParser(_MARKDOWN.render(without_generated(text)))
    yield sections.fill(record, paragraphs(page.body))


def split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    """A no-break space after a colon would make YAML take the line for text."""
    front = _FRONT_MATTER.match(text)
    return (_front_matter(front[1], front[2].replace("\xa0", " ")), text[front.end() :]) if front else ({}, text)


def _front_matter(fence: str, text: str) -> dict[str, Any]:
    try:
        fields = tomllib.loads(text) if fence == "+++" else yaml.load(text, _Loader)
    except (yaml.YAMLError, tomllib.TOMLDecodeError) as error:
        cause = getattr(error, "problem", error)
        raise UnreadableError(f"the front matter is broken ({cause}); quote values that hold a colon") from error
    return fields if isinstance(fields, dict) else {}
