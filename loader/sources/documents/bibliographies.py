"""Looks up a draft's cited keys in its own bibliography files."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from kg.loader.errors import UnreadableError
from kg.loader.records import Problem, Record
from kg.loader.sources import formats
from kg.loader.sources.documents.draft import Cited, cited_work
from kg.loader.sources.documents.project import Project
from kg.loader.sources.exports import bibtex
from kg.loader.sources.tidying import tidy

EVERY_KEY = "*"
_ENTRY_START = re.compile(r"(?m)^(?=[ \t]*@\w+\s*[{(])")
_KEY = re.compile(r"\s*@(\w+)\s*[{(]\s*([^\s,]*)")
_PARENT = re.compile(r"(?i)\b(?:crossref|xdata)\s*=\s*[{\"]([^}\"]+)")


def look_up(keys: Iterable[str], names: list[str], project: Project, printed: dict[str, Cited]) -> list[Cited]:
    """A work for each key: from the first of the named files that has it, or else as `printed`."""
    cited = list(dict.fromkeys(keys))
    wanted = {key.lower() for key in cited}  # BibTeX ignores case
    known: dict[str, Cited] = {}
    for name in dict.fromkeys(names) if cited else ():
        for item in _entries(name, wanted, project):
            if isinstance(item, Problem):
                project.omit(f"an entry of {name}", item.cause)
            else:
                known.setdefault(item.id, cited_work(item.id, item))
    known = printed | known
    if EVERY_KEY in cited:
        cited = [key for key in dict.fromkeys([*cited, *known]) if key != EVERY_KEY]
    known = {key.lower(): work for key, work in known.items()} | known
    return [(known.get(key) or known.get(key.lower(), Cited()))._replace(key=key) for key in cited]


def _entries(name: str, wanted: set[str], project: Project) -> Iterator[Record | Problem]:
    if name in project.embedded:
        yield from _bibtex(project.embedded[name], wanted, project.folder / name)
    elif (path := project.find(name)) and name.lower().endswith(".bib"):
        yield from _bibtex(project.text(path), wanted, path)
    elif path:  # Pandoc also takes CSL-JSON and RIS
        try:
            yield from formats.read(path)
        except UnreadableError as error:
            project.omit(name, error)


def _bibtex(text: str, wanted: set[str], path: Path) -> Iterator[Record | Problem]:
    """Parses only what is cited, since people point their drafts at files of 80,000 entries."""
    if EVERY_KEY not in wanted:
        blocks = [(start, block) for block in _ENTRY_START.split(text) if (start := _KEY.match(block))]
        parents = [key for start, block in blocks if start[2].lower() in wanted for key in _PARENT.findall(block)]
        needed = wanted.union(map(str.lower, parents))
        text = "".join(block for start, block in blocks if start[1].lower() == "string" or start[2].lower() in needed)
    for item in bibtex.parse(text, path):
        if isinstance(item, Record):
            item.abstract = item.id  # an entry without a title is still a reference
        yield item if isinstance(item, Problem) else tidy(item)
