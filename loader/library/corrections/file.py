"""Creates, reads and checks the corrections file."""

import tomllib
from collections.abc import Collection
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Any

from kg.loader.atomic_files import replacing
from kg.loader.errors import KgError
from kg.loader.records import Corrections, TopicName

TEMPLATE = Path(__file__).with_name("template.txt")
_GROUPS = ("same_papers", "different_papers", "same_people", "different_people")
_TOP_LISTS = ("stop_words", *_GROUPS)
_NUMBERED_FIELDS = ("volume", "issue", "pages", "pmid")
FIELDS = (
    *("title", "authors", "editors", "year", "venue", "publisher", "volume", "issue", "pages", "kind"),
    *("doi", "arxiv", "pmid", "issn", "url", "abstract"),
)


def write_template(path: Path) -> None:
    """Write a file that corrects nothing and explains itself, unless there is a file."""
    if not path.exists():
        with replacing(path) as scratch:
            scratch.write_bytes(TEMPLATE.read_bytes())


def read_corrections(path: Path) -> Corrections:
    """The corrections in `path`, or none if there is no such file."""
    return parse_corrections(read_source(path), path)


def read_source(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return ""
    except UnicodeDecodeError as error:
        raise KgError(f"{path} is not in UTF-8. Save it as UTF-8.") from error
    except OSError as error:
        raise KgError(f"{path} cannot be read: {error.strerror}.") from error


@lru_cache(2)  # one change reads the file several times, and a review's decisions make it long
def parse_corrections(source: str, path: Path) -> Corrections:
    try:
        return _corrections(tomllib.loads(source))
    except tomllib.TOMLDecodeError as error:
        raise KgError(
            f'{path} is not valid TOML: {error}. Fix that line: text goes in straight "quotes", '
            "lists in [brackets], and each setting appears once."
        ) from error
    except ValueError as error:
        raise KgError(f"{path}: {error}") from error


def _corrections(document: dict[str, Any]) -> Corrections:
    _table(document, "", (*_TOP_LISTS, "synonyms", "papers", "removed", "tags", "topics"))
    synonyms = _table(document.get("synonyms", {}), "synonyms")
    papers = _table(document.get("papers", {}), "papers")
    removed = _table(document.get("removed", {}), "removed", ("papers",))
    tags = _table(document.get("tags", {}), "tags", ("added", "removed"))
    groups: dict[str, Any] = {key: _groups(document.get(key, []), key) for key in _GROUPS}
    stop_words = _texts(document.get("stop_words", []), "stop_words")
    for where, words in (("stop_words", stop_words), ("synonyms", synonyms)):
        if not all(any(map(str.isalnum, word)) for word in words):
            raise ValueError(f"`{where}` has an entry without a letter or digit. Delete it.")
    return Corrections(
        **groups,
        papers={paper: _fields(fields, f'papers."{paper}"') for paper, fields in papers.items()},
        stop_words=stop_words,
        synonyms={variant: _text(word, f'synonyms."{variant}"') for variant, word in synonyms.items()},
        removed=_texts(removed.get("papers", []), "removed.papers"),
        tags_added=_tagged(tags.get("added", {}), "tags.added"),
        tags_removed=_tagged(tags.get("removed", {}), "tags.removed"),
        topic_names=_topic_names(document.get("topics", [])),
    )


def _table(value: object, where: str, keys: Collection[str] | None = None) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"`{where}` must be a heading, [{where}], with its settings on the lines below.")
    for key in value:
        if where and key in _TOP_LISTS:
            raise ValueError(f"`{key}` stands under [{where}]. Move it above the first [heading].")
        if keys is not None and key not in keys:
            near = get_close_matches(key.lower(), keys, n=1)
            advice = f"Did you mean `{near[0]}`?" if near else f"Use one of: {', '.join(keys)}."
            if where.startswith("papers") and isinstance(value[key], dict):
                advice = 'Put an id that has a dot in quotes: [papers."a.b"].'
            raise ValueError(f"`{key}` is not a setting{where and f' of [{where}]'}. {advice}")
    return value


def _text(value: object, where: str) -> str:
    if not isinstance(value, str):
        raise ValueError(f'`{where}` must be text in "quotes".')
    return value


def _texts(value: object, where: str) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise ValueError(f'`{where}` must be a list of texts in quotes, such as ["one", "two"].')
    return value


def _groups(value: object, where: str) -> list[list[str]]:
    if not isinstance(value, list) or not all(isinstance(group, list) and len(group) > 1 for group in value):
        raise ValueError(f'`{where}` must be a list of groups of two or more, such as [["one", "two"]].')
    return [_texts(group, where) for group in value]


def _tagged(value: object, where: str) -> dict[str, list[str]]:
    return {tag: _texts(ids, f'{where}."{tag}"') for tag, ids in _table(value, where).items()}


def _fields(value: object, where: str) -> dict[str, Any]:
    return {key: _field(key, item, f"{where}.{key}") for key, item in _table(value, where, FIELDS).items()}


def _field(key: str, value: object, where: str) -> object:
    if key in ("authors", "editors"):
        return _texts(value, where)
    if key == "year":
        if value == "":
            return None
        if not (isinstance(value, int | str) and str(value).isdecimal() and len(str(value)) <= 4):
            raise ValueError(f'`{where}` must be a year such as 2019, or "" for none.')
        return int(value)
    return str(value) if key in _NUMBERED_FIELDS and type(value) is int else _text(value, where)


def _topic_names(value: object) -> list[TopicName]:
    if not isinstance(value, list):
        raise ValueError("Each topic needs its own heading in double brackets: [[topics]].")
    tables = [_table(table, "topics", ("name", "words")) for table in value]
    return [
        TopicName(_text(table.get("name"), "topics.name"), _texts(table.get("words"), "topics.words"))
        for table in tables
    ]
