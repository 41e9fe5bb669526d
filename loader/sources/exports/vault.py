"""What reading and writing share about the notes that kg exports for Obsidian."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from kg.loader.sources import values

ID_KEY = "kg_id"
# kg's part of a note. Its last line holds the digests by which a later export tells what the user has changed.
GENERATED = re.compile(
    r"^<!-- kg:begin (?P<id>\S*) -->\r?\n(?P<body>.*?)^<!-- kg:end (?P<digests>\S*) -->", re.MULTILINE | re.DOTALL
)
_ABSTRACT = re.compile(r"^## Abstract\s+.+", re.MULTILINE)


def without_generated(text: str) -> str:
    """The abstract and the user's own text. Other papers' titles would make the note look like those."""
    if not (part := GENERATED.search(text)):
        return text
    return "\n\n".join([*_ABSTRACT.findall(part["body"]), text[: part.start()], text[part.end() :]])


def words_of(text: str, punctuation: str) -> str:
    """Single spaces in place of all but letters with their marks, digits and this punctuation."""
    others = (each for each in set(text) if not (each.isalnum() or each in punctuation))
    spaces = {ord(each): " " for each in others if not unicodedata.category(each).startswith("M")}
    return " ".join(text.translate(spaces).split())


def obsidian_tag(tag: str) -> str:
    """Obsidian allows letters, digits, `_`, `-` and `/`, but not digits alone."""
    valid = "/".join(filter(None, (words_of(part, "_").replace(" ", "-") for part in tag.split("/"))))
    return f"_{valid}" if valid.isdecimal() else valid


def original_tags(front_matter: Mapping[str, Any]) -> list[str]:
    """`keywords` holds the tags as the library spells them, and `tags` those and the user's in Obsidian's spelling."""
    keywords = values.tags(front_matter.get("keywords", []))
    respelt = {obsidian_tag(keyword).casefold() for keyword in keywords}
    return [*keywords, *(tag for tag in values.tags(front_matter.get("tags", [])) if tag.casefold() not in respelt)]
