"""Reads every format in which each line of a record starts with a tag: RIS, MEDLINE, EndNote and their kin."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kg.loader.errors import UnreadableError
from kg.loader.records import Name, Problem, Record
from kg.loader.sources.decoding import read_text
from kg.loader.sources.exports.paths import Picker
from kg.loader.sources.exports.tagged_formats import FORMATS, MEDLINE, SIGNS, TaggedFormat
from kg.loader.sources.field_names import field_of
from kg.loader.sources.fields import to_record
from kg.loader.sources.values import listed, names
from kg.loader.text.name_lines import names_on_lines

_END = "ER"
_BETWEEN_RECORDS = r"(?:Record #\d+ of \d+|<\d+\.? ?>|_{20,}) *$"
_SEMICOLON = re.compile("[;；]")
_MOST_TITLES = 3  # a title may be repeated in other languages

_Field = tuple[str, str, int]  # tag, value and line


def read(path: Path) -> Iterator[Record | Problem]:
    text = "\n" + read_text(path).replace("\xa0", " ")
    form = _format_of(text)
    pick, by_line = Picker(form.fields), form.listed.split()
    for block in _blocks(text, form):
        tags: dict[str, list[str]] = {}
        line = block[0][2]
        for tag, value, _ in block:
            if value := value.strip():
                tags.setdefault(tag, []).extend(value.split("\n") if tag in by_line else [value])
        picked = pick(tags)
        named = _from_tags(picked) if form.fields else _from_labels(tags)
        if len(picked.get("title", ())) > _MOST_TITLES:
            yield Problem("several records run together here; does the file mix two formats?", line)
        elif named:  # not the file's own heading
            yield to_record(named, line, path)


def _format_of(text: str) -> TaggedFormat:
    """The format whose sign comes first, since a note may quote another."""
    if sign := re.search(f"\n(?:{SIGNS})", text):
        return FORMATS[(sign.lastindex or 1) - 1]
    if "\nTI  - " in text:
        return MEDLINE
    opening = text.strip().partition("\n")[0][:60]
    raise UnreadableError(f"the file is not RIS or another export that kg reads; it starts with {opening!r}")


def _blocks(text: str, form: TaggedFormat) -> Iterator[list[_Field]]:
    """The fields of each record. No end tag is needed, and tags may come in any order."""
    before, *parts = re.split(f"(?m)\n(?:{form.tag}|{_BETWEEN_RECORDS})", text)
    line, once = before.count("\n") + 1, form.once.split()
    block: list[_Field] = []
    for written, value in zip(parts[::2], parts[1::2], strict=True):
        tag = written.strip().upper().replace(" ", "_") if written else _END
        if tag == _END or (tag in once and any(field[0] == tag for field in block)):
            end = len(block) if tag == _END else _end_of_first(block, tag)
            if end:
                yield block[:end]
            block = block[end:]
        if tag != _END:
            block.append((tag, value, line))
        line += value.count("\n") + 1
    if block:
        yield block


def _end_of_first(block: list[_Field], repeated: str) -> int:
    """Where the record ends whose tag has come again. If that tag does not open records, a blank line tells."""
    first = [tag for tag, _, _ in block].index(repeated)
    gaps = (end for end, (_, value, _) in enumerate(block[first:], first + 1) if value.rstrip(" \t").endswith("\n"))
    return max(gaps, default=len(block)) if first else len(block)


def _from_tags(picked: dict[str, list[str]]) -> dict[str, Any]:
    named: dict[str, Any] = dict(picked)
    for field in picked.keys() & {"authors", "editors", "translators"}:
        named[field] = people(picked[field])
    for field in picked.keys() & {"title", "times_cited"}:
        named[field] = " ".join(picked[field])
    if "tags" in picked:
        named["tags"] = keywords(picked["tags"])
    return named


def people(lines: list[str]) -> list[Name]:
    """Braces keep a name whole, whatever it holds."""
    if not any(line.startswith("{") for line in lines):
        return names_on_lines(lines)
    return [name for line in lines for name in (names([line]) if line.startswith("{") else names_on_lines([line]))]


def keywords(lines: list[str]) -> list[str]:
    if len(lines) == 1 and lines[0].count(",") > 1 and not re.search("[;；]|^\\[", lines[0]):
        return lines[0].split(",")
    return [tag for line in map(listed, lines) for tag in (line if isinstance(line, list) else _SEMICOLON.split(line))]


def _from_labels(tags: dict[str, list[str]]) -> dict[str, Any]:
    return {label: "\n".join(values) for label, values in tags.items() if field_of(label)}
