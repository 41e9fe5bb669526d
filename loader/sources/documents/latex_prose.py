"""The words of expanded LaTeX, without formulas and markup, and the parts that it marks."""

import re
from collections import defaultdict

from kg.loader.sources.documents import latex_commands as commands
from kg.loader.sources.documents.citation_keys import take_keys
from kg.loader.sources.documents.draft import Cited
from kg.loader.sources.documents.latex_syntax import PARAGRAPH, Cursor, Node, flattened
from kg.loader.sources.exports.latex import to_text
from kg.loader.sources.pdf.header.name_lists import MARK

# Like MARK, these are white space to all but the reader of a byline.
NEW_LINE, NEXT_AUTHOR = "\r", "\f"
_SPACING = {
    "~": " ",
    "&": MARK,
    PARAGRAPH: "\n",
    **dict.fromkeys((r"\quad", r"\qquad", r"\hfill", r"\enspace"), MARK),
    **dict.fromkeys((r"\newline", r"\addr", r"\affaddr"), NEW_LINE),
    **dict.fromkeys((r"\and", r"\And", r"\AND", r"\name", r"\Name", r"\alignauthor"), NEXT_AUTHOR),
}
_FORMULAS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
_PART_OF_A_WORD = re.compile(r"_?\d+|[A-Za-z]|\\[A-Za-z]+")  # `CO$_2$`, `$k$-means`, `IL-1$\beta$`
_ACCENT = re.compile(r"""\\[`'^"~=.cdbruvHk]""")
_LENGTH = r"\s*=?\s*-?[\d.]+ ?(?:pt|[cm]m|in|e[mx])\b"
_PARTS = dict.fromkeys(commands.TITLE, "title") | dict.fromkeys(commands.ABSTRACT, "abstract")


class Prose:
    def __init__(self) -> None:
        self.parts: defaultdict[str, list[str]] = defaultdict(list)  # title, author, abstract, heading, footnote
        self.entries: dict[str, Cited] = {}  # of `thebibliography`, by key

    def of(self, nodes: list[Node]) -> str:
        """A line for each paragraph."""
        cursor, pieces = Cursor(nodes), []
        for node in cursor:
            if isinstance(node, list):
                pieces.append(self.of(node))
            elif node in _FORMULAS:
                pieces.append(_formula(cursor.until(_FORMULAS[node], within_paragraph=True) or []))
            elif node.startswith((r"\begin{", r"\end{")):
                pieces.append(self._environment(node, cursor))
            elif node == r"\name" and (names := cursor.group()):
                self.parts["author"].append(self.of(names))
                pieces.append(self.parts["author"][-1])
            elif node in _SPACING:
                pieces.append(_SPACING[node])
            elif node.startswith("\\"):
                pieces.append(self._command(node, cursor))
            else:
                pieces.append(to_text(node.replace("\n", " ")).replace("``", "“").replace("''", "”"))
        return "".join(pieces)

    def _environment(self, edge: str, cursor: Cursor) -> str:
        if edge.startswith(r"\end"):
            return "\n"
        closing = edge.replace("begin", "end", 1)
        if commands.SILENT_ENVIRONMENT.fullmatch(edge):
            cursor.until(closing)
            return " "
        cursor.option()
        if commands.LAYOUT_ENVIRONMENT.fullmatch(edge):
            cursor.groups(2 if re.search(r"tabular[xy]|wrap|list|adjustw|CJK", edge) else 1)
        if edge.lower() == r"\begin{abstract}":
            self.parts["abstract"].append(self.of(cursor.until(closing) or []))
        elif edge.endswith("thebibliography}"):
            self._bibliography(cursor.until(closing) or list(cursor))
        return "\n"

    def _bibliography(self, nodes: list[Node]) -> None:
        starts = [at for at, node in enumerate(nodes) if node == r"\bibitem"]
        for start, end in zip(starts, [*starts[1:], None], strict=False):
            cursor = Cursor(nodes[start + 1 : end])
            for key in cursor.groups(1):
                self.entries[flattened(key)] = Cited(reference=" ".join(Prose().of(list(cursor)).split()))

    def _command(self, name: str, cursor: Cursor) -> str:
        if name in commands.SILENT:
            cursor.groups(commands.SILENT[name])
            return MARK if name in (r"\inst", r"\thanks", r"\hspace") else ""
        if commands.CITING.fullmatch(name):
            take_keys(name, cursor)
            return " "
        if name in _PARTS:
            self.parts[_PARTS[name]].append(" ".join(map(self.of, cursor.groups(5 if "abs" in name else 1))))
        elif name in commands.AUTHOR:
            self.parts["author"] += map(Prose().of, cursor.groups(2)[:1])
        elif name in commands.FOOTNOTES:
            self.parts["footnote"] += map(self.of, cursor.groups(1))
        elif name in commands.BIBLIOGRAPHY:
            cursor.groups(1)
        elif name in commands.OWN_PARAGRAPH:
            text = "".join(map(self.of, cursor.groups(1)))
            self.parts[name].append(text)
            return f"\n{text}\n"
        else:
            return self._inline(name, cursor)
        return MARK

    def _inline(self, name: str, cursor: Cursor) -> str:
        if _ACCENT.fullmatch(name):
            accented = to_text(f"{name}{{{flattened(cursor.argument())}}}")
            return "" if "\\" in accented else accented
        if name in ("\\\\", r"\item", r"\email", r"\Email"):
            cursor.skip_options()
            if name.endswith("mail"):
                cursor.group()
            return "\n" if name == r"\item" else NEW_LINE
        if name == r"\textsuperscript":
            return MARK + "".join(self.of(each).strip("0123456789,* ") for each in cursor.groups(1)) + MARK
        symbol = to_text(name)
        if not name[1:].isalpha():
            return " " if symbol.isspace() or len(symbol) > 1 else symbol
        if symbol != name:  # a letter, a sign or a style of type
            if len(symbol) == 1 and symbol.isalpha():
                cursor.text(r"\s+")
            return symbol
        cursor.text(_LENGTH)
        return f" {' '.join(map(self.of, cursor.groups()))}"


def _formula(nodes: list[Node]) -> str:
    typed = flattened(nodes)
    symbol = to_text(typed.lstrip("_")) if _PART_OF_A_WORD.fullmatch(typed) else ""
    return symbol if symbol.isalnum() else MARK
