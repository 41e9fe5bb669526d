"""A draft in Markdown or plain text. It is read as a note is, and may also cite by key."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from kg.loader.sources import values
from kg.loader.sources.decoding import read_text
from kg.loader.sources.documents import markdown, plain_text
from kg.loader.sources.documents.bibliographies import look_up
from kg.loader.sources.documents.citation_keys import PANDOC_KEY, typed_keys
from kg.loader.sources.documents.draft import Draft
from kg.loader.sources.documents.project import Project


def read(path: Path) -> Iterator[Draft]:
    text, project = read_text(path), Project(path.parent)
    is_plain = path.suffix.lower() == ".txt"
    record = next((plain_text if is_plain else markdown).read(path))
    draft = Draft(**asdict(record))
    draft.abstract, draft.text = (PANDOC_KEY.sub("", part) for part in (draft.abstract, draft.text))
    names = [] if is_plain else values.texts(markdown.split_front_matter(text)[0].get("bibliography"))
    draft.cited, draft.omissions = look_up(typed_keys(text), names, project, {}), project.omissions
    yield draft
