"""Changes the corrections file on the user's behalf, keeping their comments and layout."""

import json
import os
import re
import tomllib
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

import tomlkit

from kg.loader.atomic_files import replacing
from kg.loader.library.corrections.file import TEMPLATE, parse_corrections, read_source

_ITEM_OR_COMMENT = re.compile(
    r"""(?P<item>"{3}.*?"{3}|'{3}.*?'{3}|"(?:[^"\\]|\\.)*"|'[^']*')[ \t,]*(?P<note>#[^\n]*)?|#[^\n]*""", re.S
)
_ID_LINES = re.compile(r'(?:^    "[^"\\\n]*",\n)+', re.M)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f]+")


def add_removed(path: Path, titles_by_id: dict[str, str]) -> None:
    with _editing(path, titles_by_id) as document:
        _edit_list(_section(document, "removed"), "papers", add=titles_by_id)


def edit_tags(
    path: Path,
    add: Mapping[str, Sequence[str]],
    remove: Mapping[str, Sequence[str]],
    aliases: Mapping[str, Iterable[str]] = {},
) -> None:
    """`add` and `remove` hold the ids of papers by tag, whose case does not count. `aliases` is by id."""

    def names(*lists: Iterable[str]) -> set[str]:
        return {name for papers in lists for paper in papers for name in (paper, *aliases.get(paper, ()))}

    with _editing(path, names(*add.values(), *remove.values())) as document:
        for tagged, wanted, opposite in ((add, "added", "removed"), (remove, "removed", "added")):
            for tag in filter(tagged.get, tagged):
                undone = document.get("tags", {}).get(opposite, {})
                for spelling in _spellings(undone, tag):
                    _edit_list(undone, spelling, drop=names(tagged[tag]))
                table = _section(document, "tags", wanted)
                _edit_list(table, next(iter(_spellings(table, tag)), tag), add=dict.fromkeys(tagged[tag], ""))


def decide_pair(path: Path, papers: tuple[Collection[str], Collection[str]], pair: list[str], are_same: bool) -> None:
    """List `pair` as one paper or as two, in place of the opposite decision about the `papers` with those aliases."""
    wanted, opposite = ("same_papers", "different_papers")[:: 1 if are_same else -1]
    with _editing(path) as document:
        groups = document.get(opposite, [])
        for at in reversed(range(len(groups))):
            if len(groups[at]) == 2 and all(any(each in aliases for each in groups[at]) for aliases in papers):
                del groups[at]
        if wanted not in document:
            document[wanted] = tomlkit.array().multiline(True)
        if sorted(pair) not in map(sorted, document[wanted]):
            document[wanted].append(pair)


def set_fields(path: Path, paper: str, aliases: Iterable[str], fields: Mapping[str, object]) -> None:
    """Set fields in place of what stands under any of the paper's ids. None only takes that away."""
    with _editing(path, ids=()) as document:
        for alias in {paper, *aliases}.intersection(document.get("papers", ())):
            for name in fields:
                if alias != paper or fields[name] is None:
                    document["papers"][alias].pop(name, None)
            if not document["papers"][alias]:
                del document["papers"][alias]
        if given := {name: value for name, value in fields.items() if value is not None}:
            document.setdefault("papers", tomlkit.table(is_super_table=True))
            _section(document, "papers", paper).update(given)


def name_topic(path: Path, name: str, words: list[str], old_name: str | None = None) -> None:
    """Call the topic with these words `name`, in place of the entry called `old_name`, if there is one."""
    with _editing(path) as document:
        if not document.get("topics"):
            document["topics"] = tomlkit.aot()
        topics = document["topics"]
        if old := next((topic for topic in topics if topic["name"] == old_name), None):
            old.update(name=name, words=list(words))
        else:
            topics.append({"name": name, "words": list(words)})


@contextmanager
def _editing(path: Path, ids: Container[str] | None = None) -> Iterator[Any]:
    """With `ids`, the edit sees no other ids of the long lists, which tomlkit would take seconds to read."""
    source = read_source(path if path.exists() else TEMPLATE)
    parse_corrections(source, path)
    hidden: list[str] = []
    mark = f"# {os.urandom(8).hex()} "

    def hide(run: re.Match[str]) -> str:
        lines: list[str] = []
        for is_wanted, group in groupby(re.findall(".*\n", run[0]), lambda line: line.split('"')[1] in (ids or ())):
            if is_wanted:
                lines += group
            else:
                lines.append(f"    {mark}{len(hidden)}\n")
                hidden.append("".join(group))
        return "".join(lines)

    document = tomlkit.parse(source if ids is None else _ID_LINES.sub(hide, source))
    yield document
    edited = re.sub(rf"    {mark}(\d+)\n", lambda found: hidden[int(found[1])], tomlkit.dumps(document))
    parse_corrections(edited, path)
    # Resolved, so that a link into the user's own notes stays a link.
    with replacing(path.resolve()) as scratch:
        scratch.write_text(edited, encoding="utf-8")


def _section(table: Any, *keys: str) -> Any:
    for key in keys:
        table.setdefault(key, {})
        table = table[key]
    return table


def _spellings(table: Iterable[str], tag: str) -> list[str]:
    return [key for key in table if key.casefold() == tag.casefold()]


def _edit_list(table: Any, key: str, add: Mapping[str, str] = {}, drop: Collection[str] = ()) -> None:
    """Add items with comments, and drop others. It edits the list's text, since tomlkit's edits are quadratic."""
    present = set(table.get(key, ()))
    lines = list(_kept_lines(table[key].as_string(), drop)) if key in table else []
    for item, comment in add.items():
        if item not in present:
            quoted = json.dumps(item, ensure_ascii=False).replace("\x7f", "\\u007f")
            lines.append(f"{quoted},  # {_CONTROLS.sub(' ', comment)}" if comment else f"{quoted},")
    if lines:
        table[key] = tomlkit.array("[\n" + "".join(f"    {line}\n" for line in lines) + "]")
    else:
        table.pop(key, None)


def _kept_lines(array: str, drop: Collection[str]) -> Iterator[str]:
    for found in _ITEM_OR_COMMENT.finditer(array):
        item, note = found["item"], found["note"] or ""
        if not item:
            yield found[0]
        elif not drop or tomllib.loads(f"item = {item}")["item"] not in drop:
            yield f"{item},  {note}".rstrip()
        elif note:
            yield note
