"""A draft in LaTeX: a whole document with the files that it includes, or one chapter."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from kg.loader.errors import UnreadableError
from kg.loader.records import Name
from kg.loader.sources.decoding import read_text
from kg.loader.sources.documents import bbl, sections
from kg.loader.sources.documents.bibliographies import look_up
from kg.loader.sources.documents.citation_keys import bibliography_names, cited_keys, pandoc_keys, parse_typed
from kg.loader.sources.documents.draft import Cited, Draft
from kg.loader.sources.documents.latex_macros import BEGIN, Expander, body
from kg.loader.sources.documents.latex_prose import NEW_LINE, NEXT_AUTHOR, Prose
from kg.loader.sources.documents.latex_syntax import Node
from kg.loader.sources.documents.project import Project
from kg.loader.sources.pdf.header.name_lists import MARK, names_in, readable
from kg.loader.text.names import parse_name

_CLASS = re.compile(r"(?m)^[^%\n]*\\document(?:class|style)\b(?!.*\{subfiles\})")
_MOST_NEIGHBOURS = 100  # files of a folder, among which a chapter's main file is sought
_ARGUMENT = re.compile(r"[{=] ?([\w-]++)(?:\.bib)?[},\]]")


class _Document(NamedTuple):
    main: Path
    source: str  # of the main file
    project: Project
    parts: dict[Path, list[Node]]  # each of its files, expanded


def read(path: Path) -> Iterator[Draft]:
    path, text = path.resolve(), read_text(path)
    whole = (None if _CLASS.search(text) else _whole_of(path)) or _expanded(path, text)
    nodes, prose, project = whole.parts[path], Prose(), whole.project
    draft, paragraphs = _parts(nodes, prose)
    if project.omissions and not (paragraphs or draft.title or draft.abstract):
        raise UnreadableError(f"it holds no text, and {project.omissions[0]}")
    sections.fill(draft, paragraphs)
    keys = [*cited_keys(body(nodes)), *prose.entries]
    if whole.main != path:
        prose.of(whole.parts[whole.main])
        draft.authors = draft.authors or _authors(prose.parts["author"])
    printed = bbl.entries(whole.main.with_suffix(".bbl"), project) | prose.entries
    draft.cited, draft.omissions = look_up(keys, _bib_files(whole), project, printed), project.omissions
    yield draft


def read_pasted(text: str) -> Draft:
    """Pasted text reads no file."""
    nodes, prose = Expander().expand(parse_typed(text)), Prose()
    draft, paragraphs = _parts(nodes, prose)
    keys = dict.fromkeys([*cited_keys(body(nodes)), *prose.entries, *pandoc_keys(text)])
    draft.text = "\n".join(paragraphs)
    draft.cited = [prose.entries.get(key, Cited())._replace(key=key) for key in keys]
    return draft


def _parts(nodes: list[Node], prose: Prose) -> tuple[Draft, list[str]]:
    """What the commands mark, and the other paragraphs."""
    prose.of(nodes[: nodes.index(BEGIN) if BEGIN in nodes else 0])
    prose.parts.pop("footnote", None)
    lines = [*prose.of(body(nodes)).split("\n"), *prose.parts["footnote"]]
    paragraphs = [" ".join(words) for line in lines if (words := line.split())]
    if prose.entries or bibliography_names(nodes):  # the list is elsewhere, so other text follows its heading
        paragraphs = [each for each in paragraphs if not sections.REFERENCES.fullmatch(each)]
    title = next(filter(str.strip, prose.parts["title"] or prose.parts[r"\chapter"][:1]), "")
    abstract, authors = " ".join(prose.parts["abstract"]), _authors(prose.parts["author"])
    return Draft(title=" ".join(title.split()), abstract=" ".join(abstract.split()), authors=authors), paragraphs


def _expanded(main: Path, source: str) -> _Document:
    project = Project(main.parent)
    expander = Expander(project)
    expander.file(main, source)
    return _Document(main, source, project, expander.parts)


def _whole_of(chapter: Path) -> _Document | None:
    """The document beside or above a chapter that includes it. It has the chapter's macros and bibliography."""
    for folder in chapter.parents[:2]:
        for main in sorted(islice(folder.glob("*.tex"), _MOST_NEIGHBOURS)):
            with suppress(UnreadableError):
                project = Project(folder)
                text = project.part(main) if project.find(main.name) else ""
                if _CLASS.search(text) and chapter.stem in text and chapter in (whole := _expanded(main, text)).parts:
                    return whole
    return None


def _bib_files(whole: _Document) -> list[str]:
    names = [
        name if name.lower().endswith(".bib") else f"{name}.bib" for name in bibliography_names(whole.parts[whole.main])
    ]
    if names:
        return [
            name if name in whole.project.embedded else name.replace(r"\jobname", whole.main.stem) for name in names
        ]
    # Many templates for theses take the file's name in a command or an option of their own.
    arguments = set(_ARGUMENT.findall(whole.source))
    return sorted(path.name for path in whole.project.folder.glob("*.bib") if path.stem in arguments)


def _authors(bylines: list[str]) -> list[Name]:
    """Each block starts with people, and goes on with their addresses."""
    names: list[str] = []
    for block in NEXT_AUTHOR.join(bylines).split(NEXT_AUTHOR):
        lines = [line.strip(" ") for line in re.split(f"[\n{NEW_LINE}]", block) if line.strip()]
        for before, line in zip([",", *lines], lines, strict=False):
            found = names_in(re.sub(" +", " ", re.sub(r"\d+", MARK, line)))
            goes_on = before.rstrip().endswith((",", " and")) or line.startswith("and ")
            if not (found and (goes_on or (len(found) > 1 and not line.startswith(MARK)))):
                break
            names += found
    return [parse_name(readable(name)) for name in dict.fromkeys(names)]
