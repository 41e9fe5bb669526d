"""Does what TeX does before it sets any text: includes files, expands macros and follows conditions."""

import re
from pathlib import Path
from typing import NamedTuple

from kg.loader.errors import UnreadableError
from kg.loader.sources.documents.latex_commands import SILENT, STRUCTURE
from kg.loader.sources.documents.latex_syntax import PARAGRAPH, Cursor, Node, flattened, parse
from kg.loader.sources.documents.project import Project

BEGIN, END = r"\begin{document}", r"\end{document}"
_DEFINES = re.compile(r"\\(?:(?:new|renew|provide)(?:command|robustcmd)|DeclareRobustCommand|[gex]?def|let)")
_INCLUDES = re.compile(r"\\(?:input|include|subfile|subfileinclude|InputIfFileExists|(?:sub)?(import|inputfrom))")
_CONDITION = re.compile(r"\\if(?!f$|thenelse|toggle|bool|def$|undef|str|[a-z]+empty)[A-Za-z@]*")
_TEXT_FILES = (".tex", ".ltx", ".bbl", ".inc", ".txt")
_DRAWINGS = (".tikz", ".pgf", ".pdf_tex", ".eps_tex", ".pdf_t", ".pstex_t", ".sty", ".cls", ".def", ".cfg", ".clo")
_DEEPEST, _MOST_STEPS, _MOST_CHARACTERS = 100, 3_000_000, 20_000_000


class _Macro(NamedTuple):
    body: list[Node]
    arguments: int = 0
    default: list[Node] | None = None  # of the first argument, if that is optional


# They drop the text that a revision struck out, as the changes package and latexdiff mark it.
_REVISIONS = dict.fromkeys((r"\deleted", r"\DIFdel", r"\DIFdelFL"), _Macro([], 2, [])) | {
    r"\replaced": _Macro(["#2"], 3, [])
}
_UNPRINTED = {*SILENT, *_REVISIONS}


class Expander:
    def __init__(self, project: Project | None = None) -> None:
        self._project = project
        self._macros = dict(_REVISIONS)
        self._switches = {r"\iffalse": False, r"\iftrue": True}
        self._steps = self._characters = 0
        self._has_begun = False  # from then on, a file with a preamble is a document of its own
        self._open_files: list[Path] = []
        self.parts: dict[Path, list[Node]] = {}  # every file that was read, expanded

    def file(self, path: Path, text: str, depth: int = 0) -> list[Node]:
        self._open_files.append(path)
        self.parts[path] = self.expand(parse(text, self._project.embedded if self._project else None), depth=depth)
        return self.parts[self._open_files.pop()]

    def expand(self, nodes: list[Node], active: frozenset[str] = frozenset(), depth: int = 0) -> list[Node]:
        """A macro is not expanded within itself: those are `active`."""
        if depth > _DEEPEST:
            raise UnreadableError(f"its macros and included files are nested more than {_DEEPEST} deep")
        cursor = Cursor(nodes)
        expanded: list[Node] = []
        conditions: list[tuple[bool | None, int]] = []  # whether each holds, if known, and where its text starts
        for node in cursor:
            if active:
                self._count(1, len(node))
            if isinstance(node, list):
                expanded.append(self.expand(node, active, depth + 1))
            elif not node.startswith("\\"):
                expanded.append(node)
            elif node in self._switches or _CONDITION.fullmatch(node):
                conditions.append((self._switches.get(node), len(expanded)))
            elif node in (r"\else", r"\fi") and conditions:
                holds, start = conditions.pop()
                if holds is False:
                    del expanded[start:]
                if node == r"\else":
                    conditions.append((None if holds is None else not holds, len(expanded)))
            elif node == r"\endinput" and not conditions:
                break
            elif node in self._macros and node not in active:
                expanded += self.expand(self._applied(self._macros[node], cursor), active | {node}, depth + 1)
            else:
                is_skipped = bool(conditions) and conditions[-1][0] is False
                expanded += self._command(node, cursor, depth, is_skipped)
        return expanded

    def _count(self, steps: int, characters: int = 0) -> None:
        self._steps += steps
        self._characters += characters
        if self._steps > _MOST_STEPS or self._characters > _MOST_CHARACTERS:
            raise UnreadableError("its macros expand to more text than any paper has")

    def _applied(self, macro: _Macro, cursor: Cursor) -> list[Node]:
        arguments = []
        if macro.default is not None:
            given = cursor.option()
            arguments.append(macro.default if given is None else given)
        arguments += [cursor.argument() for _ in range(macro.arguments - len(arguments))]
        return self._substituted(macro.body, {f"#{number}": each for number, each in enumerate(arguments, 1)})

    def _substituted(self, nodes: list[Node], arguments: dict[str, list[Node]]) -> list[Node]:
        found: list[Node] = []
        for node in nodes:
            added = [self._substituted(node, arguments)] if isinstance(node, list) else arguments.get(node, [node])
            self._count(len(added))
            found += added
        return found

    def _command(self, name: str, cursor: Cursor, depth: int, is_skipped: bool) -> list[Node]:
        if _DEFINES.fullmatch(name):
            defined, macro = _definition(name, cursor)
            is_kept = is_skipped or defined in STRUCTURE or (macro.arguments and defined in _UNPRINTED)
            if not (is_kept or _is_program(macro.body) or ("provide" in name and defined in self._macros)):
                self._macros[defined] = macro
        elif name == r"\newif":
            self._switches[flattened(cursor.argument())] = False
        elif (setting := re.fullmatch(r"\\(\w+)(true|false)", name)) and rf"\if{setting[1]}" in self._switches:
            if not is_skipped:
                self._switches[rf"\if{setting[1]}"] = setting[2] == "true"
        elif including := _INCLUDES.fullmatch(name):
            names = [flattened(self.expand(each, depth=depth + 1)) for each in cursor.groups(2 if including[1] else 1)]
            file = "/".join(filter(None, names)).strip('"') or cursor.text(r"\s*\S+")
            return [] if is_skipped else self._included(file, depth)
        else:
            self._has_begun |= name == BEGIN
            return [name]
        return []

    def _included(self, name: str, depth: int) -> list[Node]:
        if self._project is None or not name or name.endswith(_DRAWINGS):
            return []
        name = name if name.lower().endswith(_TEXT_FILES) else f"{name}.tex"
        path = self._project.find(name, *(file.parent for file in self._open_files[-1:]))
        if path is None or path in self._open_files or path in self.parts:  # each file counts once
            return []
        is_subfile = self._has_begun
        nodes = self.file(path, self._project.part(path), depth + 1)
        return body(nodes) if is_subfile else nodes


def body(nodes: list[Node]) -> list[Node]:
    """Without the preamble, if there is one, and without what follows the end."""
    start = nodes.index(BEGIN) + 1 if BEGIN in nodes else 0
    return nodes[start : nodes.index(END, start) if END in nodes[start:] else None]


def _definition(command: str, cursor: Cursor) -> tuple[str, _Macro]:
    cursor.skip("*")
    name = flattened(cursor.argument())
    if command == r"\let":
        cursor.text(r"\s*=")
        return name, _Macro(cursor.argument())
    if command.endswith("def"):
        parameters: list[str] = []
        for node in cursor:
            if isinstance(node, list) or node == PARAGRAPH:
                count = sum(each.startswith("#") for each in parameters)
                return name, _Macro(node if isinstance(node, list) else [], min(count, 9))
            parameters.append(node)
    stated, default = flattened(cursor.option() or []), cursor.option()
    return name, _Macro(cursor.argument(), int(stated) if re.fullmatch("[1-9]", stated) else 0, default)


def _is_program(nodes: list[Node]) -> bool:
    """Whether a macro uses LaTeX's inner commands. Expanding it would leave only rubbish."""
    return bool(re.search(r"\\(?:\w+@|@\w|csname)", flattened(nodes)))
