"""A draft in LaTeX: a whole document with the files that it includes, or one chapter."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from kg.loader.errors import UnreadableError
from kg.loader.records import Name
from kg.loader.sources.decoding import read_text
from kg.loader.sources.documents import bbl, sections
from kg.loader.sources.documents.bibliographies import look_up
from kg.loader.sources.documents.citation_keys import bibliography_names, cited_keys, parse_typed
from kg.loader.sources.documents.draft import Cited, Draft
from kg.loader.sources.documents.latex_macros import BEGIN, Expander, body
from kg.loader.sources.documents.latex_prose import NEW_LINE, NEXT_AUTHOR, Prose
from kg.loader.sources.documents.latex_syntax import Node
from kg.loader.sources.documents.project import Project
from kg.loader.sources.pdf.header.name_lists import MARK, names_in, readable
from kg.loader.text.names import parse_name

_CLASS = re.compile(r"(?m)^[^%\n]*\\document(?:class|style)\b(?!.*\{subfiles\})")
_MOST_NEIGHBOURS = 100  # files of a folder, among which a chapter's main file is sought


def read(path: Path) -> Iterator[Draft]:
    path, text = path.resolve(), read_text(path)
    main, project, parts = (None if _CLASS.search(text) else _whole_of(path)) or _expanded(path, text)
    nodes, prose = parts[path], Prose()
    draft, paragraphs = _parts(nodes, prose)
    sections.fill(draft, paragraphs)
    keys = [*cited_keys(body(nodes)), *prose.entries]
    if main != path:
        prose.of(parts[main])
        draft.authors = draft.authors or _authors(prose.parts["author"])
    names = [name if name.lower().endswith(".bib") else f"{name}.bib" for name in bibliography_names(parts[main])]
    names = [name.replace(r"\jobname", main.stem) if name not in project.embedded else name for name in names]
    compiled = bbl.entries(main.with_suffix(".bbl"), project)
    draft.cited = look_up(keys, names, project, compiled | prose.entries)
    draft.omissions = project.omissions
    yield draft


def read_pasted(text: str) -> Draft:
    """Pasted text reads no file."""
    nodes, prose = Expander().expand(parse_typed(text)), Prose()
    draft, paragraphs = _parts(nodes, prose)
    keys = dict.fromkeys([*cited_keys(body(nodes)), *prose.entries])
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


def _expanded(main: Path, text: str) -> tuple[Path, Project, dict[Path, list[Node]]]:
    project = Project(main.parent)
    expander = Expander(project)
    expander.file(main, text)
    return main, project, expander.parts


def _whole_of(chapter: Path) -> tuple[Path, Project, dict[Path, list[Node]]] | None:
    """The document beside or above a chapter that includes it. It has the chapter's macros and bibliography."""
    for folder in chapter.parents[:2]:
        for main in sorted(islice(folder.glob("*.tex"), _MOST_NEIGHBOURS)):
            with suppress(UnreadableError):
                text = Project(folder).part(main) if main.is_file() else ""
                if _CLASS.search(text) and chapter.stem in text and chapter in (whole := _expanded(main, text))[2]:
                    return whole
    return None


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
