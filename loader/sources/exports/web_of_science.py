"""The tagged plain text of Web of Science."""

from collections.abc import Iterator
from pathlib import Path

from kg.loader.records import Record
from kg.loader.sources.decoding import read_text
from kg.loader.sources.exports.table import WEB_OF_SCIENCE_TAGS
from kg.loader.sources.exports.tagged import TaggedParser
from kg.loader.sources.fields import to_record

_PARSER = TaggedParser("Web of Science text", r"([A-Z][A-Z0-9])(?: |$)", "PT", WEB_OF_SCIENCE_TAGS)


def read(path: Path) -> Iterator[Record]:
    for line, named in _PARSER.records(read_text(path)):
        for field in ("keywords", "keywords_plus"):
            named[field] = " ".join(named.get(field, ())).split(";")
        yield to_record(named, line, path)
