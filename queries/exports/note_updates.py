"""Writes a note, or brings kg's part of one up to date. Whatever the user has changed stays, byte for byte."""

import json
import re
from base64 import b64encode
from hashlib import blake2b
from typing import NamedTuple
from urllib.parse import quote, unquote

import yaml

from kg.loader.sources.exports.vault import GENERATED, ID_KEY
from kg.queries.exports.markdown import Note, Value

_FRONT_MATTER = re.compile(r"\ufeff?--- *\r?\n(.*?)^--- *\r?$", re.DOTALL | re.MULTILINE)
_CODE_OR_LINK = re.compile(r"[<`]|(?<=\[)\[")  # plug-ins look for these in the raw text
_NAME_DIGEST, _VALUE_DIGEST = 3, 6  # characters
_BODY = "kg's text"


class _Property(NamedTuple):
    value: Value | None  # None where it is more than a text or a plain list, or has a comment inside
    start: int
    end: int


def new_text(note: Note) -> str:
    properties = "".join(f"{_yaml(name, value)}\n" for name, value in note.properties.items())
    digests = {_key(name): _digest(value) for name, value in (*note.properties.items(), (_BODY, note.body))}
    return f"---\n{properties}---\n\n{_generated(note.id, note.body, digests)}\n"


def paper_of(text: str) -> str | None:
    """The id of the paper for which kg wrote this note, if it did."""
    if part := GENERATED.search(text):
        return unquote(part["id"])
    found = _properties(text).get(ID_KEY) if ID_KEY in text else None
    return found.value if found and isinstance(found.value, str) else None


def is_about(text: str, properties: dict[str, Value]) -> bool:
    """Not so if title and authors have both changed: another library has given the id to another paper."""
    if not (written := _digests(text)):
        return True
    new = {name: _digest(properties[name]) for name in ("title", "authors", "doi") if name in properties}
    return any(written.get(_key(name)) == new.get(name) for name in {"title", "authors", *new})


def updated(text: str, note: Note) -> tuple[str, list[str]]:
    """The note's new text, and the names of the parts that were left as the user has them."""
    if not (part := GENERATED.search(text)):
        return text, ["the whole note, since kg's marks are gone"]
    digests, newline = _digests(text), "\r\n" if "\r\n" in part[0] else "\n"
    head, left = _updated_properties(text[: part.start()], note, digests, newline)
    generated = part["body"].replace("\r\n", "\n")
    if not generated.strip() or generated == note.body or _digest(generated) == digests.get(_key(_BODY)):
        generated, digests[_key(_BODY)] = note.body.replace("\n", newline), _digest(note.body)
    else:
        generated, left = part["body"], [*left, _BODY]
    return head + _generated(note.id, generated, digests, newline) + text[part.end() :], left


def _updated_properties(text: str, note: Note, digests: dict[str, str], newline: str) -> tuple[str, list[str]]:
    """A property is kg's while it has the value that kg gave it. `digests` follows what is written."""
    if ID_KEY not in (present := _properties(text)):
        return text, ["the front matter"]
    changes, left, end = [], [], text.index("\n", max(each.end for each in present.values())) + 1
    for name in {**note.properties, **present}:
        old, new, written = present.get(name), note.properties.get(name), digests.get(_key(name))
        if old and new and old.value == new:
            digests[_key(name)] = _digest(new)
        elif (old and _digest(old.value)) != written:
            left += [name] if new else []
        elif new:
            line = _yaml(name, new).replace("\n", newline)
            changes.append((old.start, old.end, line) if old else (end, end, line + newline))
            digests[_key(name)] = _digest(new)
        elif old:
            changes.append((old.start, old.end + len(newline) * text.startswith(newline, old.end), ""))
            del digests[_key(name)]
    for start, stop, line in sorted(changes, reverse=True):
        text = text[:start] + line + text[stop:]
    return text, left


def _properties(text: str) -> dict[str, _Property]:
    """Nothing where the front matter is missing or broken, or not a key per line."""
    if not (front := _FRONT_MATTER.match(text)):
        return {}
    try:
        root = yaml.compose(front[1], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        return {}
    if not isinstance(root, yaml.MappingNode) or root.flow_style or root.start_mark.column:
        return {}
    starts = [front.start(1) + key.start_mark.index for key, _ in root.value]
    return {
        str(key.value): _property(text[start:following], value, key.start_mark.index, start)
        for (key, value), start, following in zip(root.value, starts, [*starts[1:], front.end(1)], strict=True)
    }


def _property(written: str, node: yaml.Node, offset: int, start: int) -> _Property:
    """`written` runs from the key to the next, and starts at `offset` in the front matter and `start` in the note."""
    is_list = isinstance(node, yaml.SequenceNode)
    items = node.value if is_list else [node]
    if not items or not all(isinstance(item, yaml.ScalarNode) and item.start_mark.index > offset for item in items):
        return _Property(None, start, start + len(written.rstrip()))
    last = items[-1] if isinstance(node, yaml.SequenceNode) and not node.flow_style else node
    written = written[: last.end_mark.index - offset].rstrip()
    texts = [item.value for item in items]
    is_plain = written.count("#") <= "".join(texts).count("#")
    return _Property((texts if is_list else texts[0]) if is_plain else None, start, start + len(written))


def _yaml(name: str, value: Value) -> str:
    if isinstance(value, list):
        return f"{name}:" + "".join(f"\n  - {_quoted(item)}" for item in value)
    return f"{name}: {value if name in ('year', 'times_cited') else _quoted(value)}"


def _quoted(text: str) -> str:
    return _CODE_OR_LINK.sub(lambda found: f"\\x{ord(found[0]):02X}", json.dumps(text, ensure_ascii=False))


def _generated(paper: str, body: str, digests: dict[str, str], newline: str = "\n") -> str:
    joined = "".join(map("".join, sorted(digests.items())))
    return f"<!-- kg:begin {quote(paper, safe='')} -->{newline}{body}<!-- kg:end {joined} -->"


def _digests(text: str) -> dict[str, str]:
    part = GENERATED.search(text)
    return dict(re.findall(f"(.{{{_NAME_DIGEST}}})(.{{{_VALUE_DIGEST}}})", part["digests"] if part else ""))


def _key(name: str) -> str:
    return _digest(name)[:_NAME_DIGEST]


def _digest(value: Value | None) -> str:
    return b64encode(blake2b(json.dumps(value).encode(), digest_size=6).digest(), b"._").decode()[:_VALUE_DIGEST]
