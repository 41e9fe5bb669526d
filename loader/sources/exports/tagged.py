"""What RIS, MEDLINE and Web of Science text share: records of lines that each start with a tag."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from rispy import RisParser

from kg.loader.errors import UnreadableError

Tags = dict[str, list[str]]


class TaggedParser(RisParser):  # type: ignore[misc]
    """rispy's parser, with a line number for each record and no loss when an end tag is missing."""

    # rispy takes only what lies between two such tags, so each record is put between a pair of our own.
    START_TAG, END_TAG = "\n<", "\n>"

    def __init__(self, name: str, line: str, first_tag: str, fields: Mapping[str, str]) -> None:
        """`line` matches a tag and its value. `fields` gives the tags of each field, best first."""
        self._name, self._line, self._first_tag, self._fields = name, re.compile(line), first_tag, fields
        tags = " ".join(fields.values()).split()
        mapping = {tag: tag for tag in (self.START_TAG, *tags)}
        super().__init__(mapping=mapping, list_tags=tags, delimiter_tags_mapping={}, skip_unknown_tags=True)

    def parse_line(self, line: str) -> tuple[str | None, str]:
        if line == self.END_TAG:
            return line, ""
        match = self._line.match(line)
        return (match[1].upper(), line[match.end() :].strip()) if match else (None, line.strip())

    def records(self, text: str) -> Iterator[tuple[int, dict[str, Any]]]:
        """Each record's first line, and its values by field."""
        is_empty = True
        for number, lines in self._blocks(text):
            (tags,) = self.parse_lines(iter([self.START_TAG, *lines, self.END_TAG]))
            is_empty = False
            yield (number, self._named({tag: values for tag, values in tags.items() if isinstance(values, list)}))
        if is_empty and text.strip():
            raise UnreadableError(f"the file is not {self._name}: no line has the tag {self._first_tag}")

    def _blocks(self, text: str) -> Iterator[tuple[int, list[str]]]:
        start, lines = 0, list[str]()
        for number, line in enumerate(text.split("\n"), 1):
            tag = self.parse_line(line)[0]
            if lines and tag in (self._first_tag, "ER"):
                yield start, lines
                lines = []
            if lines:
                lines.append(line)
            elif tag in self.mapping:
                start, lines = number, [line]
        if lines:
            yield start, lines

    def _named(self, tags: Tags) -> dict[str, Any]:
        named: dict[str, Any] = {}
        for field, names in self._fields.items():
            found = [values for name in names.split() if (values := list(filter(None, tags.get(name, ()))))]
            if field in ("tags", "attachments", "doi"):
                named[field] = [value for values in found for value in values]
            elif found:
                named[field] = " ".join(found[0]) if field in ("title", "venue", "abstract") else found[0]
        return named
