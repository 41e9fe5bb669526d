"""Cuts LaTeX into tokens and groups, without comments and verbatim text.

pylatexenc's parser takes six seconds for a megabyte, and expands no macros.
"""

import re
from collections.abc import Iterator
from functools import cache

Node = str | list["Node"]  # a token, or a group in braces
PARAGRAPH = r"\par"

_TOKEN = re.compile(
    r"""(?P<comment>%.*(?:\n[ \t]*+(?!\n))? | \\(?:verb\*?|lstinline)(?P<mark>[^\w\s{\[]).{0,300}?(?P=mark))
    | (?P<paragraph>\n\s*\n)
    | \\(?:url|href|path|nolinkurl)[ ]*\{(?P<address>[^{}\n]{0,2000})\}
    | \\(?P<edge>begin|end)\s*\{(?P<environment>[\w@ -]+)\*?\}
    | \\(?:[A-Za-z][A-Za-z@]*|@[A-Za-z@]+|(?s:.))? | \$\$? | \#\d? | [{}\[\]()<>*&~]
    | (?:[^\\%$\#{}\[\]()<>*&~\n]++|\n(?![ \t]*\n))++""",
    re.VERBOSE,
)
_VERBATIM = re.compile(r"[BL]?[vV]erbatim|lstlisting|minted|comment|filecontents|alltt|CCSXML|Sinput|Soutput")
_FILE_NAME = re.compile(r"\s*(?:\[[^\]\n]*\])?\{([^{}\n]+)\}")
_LINK = re.compile(r"doi\.org/|arxiv\.org/")
_DEEPEST = 40
_LONGEST_OPTION = 200  # nodes


def parse(text: str, embedded: dict[str, str] | None = None) -> list[Node]:
    """Braces without a partner are dropped. `embedded` receives the files that the text holds."""
    tokens = list(_tokens(text, {} if embedded is None else embedded))
    opened: list[int] = []
    closing: dict[int, int] = {}  # the place of each opening brace's partner
    for at, token in enumerate(tokens):
        if token == "{":
            opened.append(at)
        elif token == "}" and opened:
            closing[opened.pop()] = at
    groups: list[list[Node]] = [[]]
    ends = [len(tokens)]
    for at, token in enumerate(tokens):
        if at in closing and len(groups) < _DEEPEST:
            groups.append([])
            ends.append(closing[at])
        elif at == ends[-1]:
            ends.pop()
            groups[-2].append(groups.pop())
        elif token not in ("{", "}"):
            groups[-1].append(token)
    return groups[0]


def _tokens(text: str, embedded: dict[str, str]) -> Iterator[str]:
    """`\\begin{name}` is one token, without a star."""
    at, last = 0, cache(text.rfind)
    while match := _TOKEN.search(text, at):
        at = match.end()
        if match.lastgroup is None:
            yield match[0]
        elif match["paragraph"]:
            yield PARAGRAPH
        elif address := match["address"]:
            yield f" {address} " if _LINK.search(address) else " "
        elif name := match["environment"]:
            closing = rf"\end{{{name}"
            if match["edge"] == "begin" and _VERBATIM.fullmatch(name) and last(closing) > at:
                start, at = at, text.index(closing, at)
                if name == "filecontents" and (file := _FILE_NAME.match(text, start, at)):
                    embedded[file[1]] = text[file.end() : at]
            yield rf"\{match['edge']}{{{name}}}"


def flattened(nodes: list[Node]) -> str:
    """The tokens as typed, without braces."""
    return "".join(node if isinstance(node, str) else flattened(node) for node in nodes).strip()


class Cursor:
    """Steps through nodes, and takes a command's arguments from those that follow."""

    def __init__(self, nodes: list[Node]) -> None:
        self._nodes, self._at = list(nodes), 0
        self._next_place: dict[str, int] = {}  # so that many an unclosed formula costs one search

    def __iter__(self) -> Iterator[Node]:
        while self._at < len(self._nodes):
            self._at += 1
            yield self._nodes[self._at - 1]

    def _peek(self) -> tuple[int, Node]:
        """The next node that is not white space, and its place."""
        for at in range(self._at, min(self._at + _LONGEST_OPTION, len(self._nodes))):
            if isinstance(node := self._nodes[at], list) or node.strip():
                return at, node
        return self._at, ""

    def _place(self, token: str) -> int:
        if self._next_place.get(token, -1) < self._at:
            try:
                self._next_place[token] = self._nodes.index(token, self._at)
            except ValueError:
                self._next_place[token] = len(self._nodes)
        return self._next_place[token]

    def skip(self, token: str) -> bool:
        at, node = self._peek()
        if node == token:
            self._at = at + 1
        return node == token

    def until(self, closing: str, *, within_paragraph: bool = False) -> list[Node] | None:
        """Takes all up to `closing`. If that never comes, it takes nothing."""
        start, end = self._at, self._place(closing)
        if end >= (self._place(PARAGRAPH) if within_paragraph else len(self._nodes)):
            return None
        self._at = end + 1
        return self._nodes[start:end]

    def option(self, brackets: str = "[]") -> list[Node] | None:
        start = self._at
        if self.skip(brackets[0]) and self._place(brackets[1]) - start < _LONGEST_OPTION:
            found = self.until(brackets[1], within_paragraph=True)
            if found is not None:
                return found
        self._at = start
        return None

    def skip_options(self, *others: str) -> None:
        self.skip("*")
        while any(self.option(brackets) is not None for brackets in ("[]", *others)):
            pass

    def group(self) -> list[Node] | None:
        at, node = self._peek()
        if isinstance(node, str):
            return None
        self._at = at + 1
        return node

    def groups(self, most: int = 9) -> list[list[Node]]:
        """The arguments in braces, without the optional ones before each."""
        found: list[list[Node]] = []
        while len(found) < most:
            self.skip_options()
            if (group := self.group()) is None:
                break
            found.append(group)
        return found

    def argument(self) -> list[Node]:
        """A group, or else one command or character."""
        at, node = self._peek()
        if isinstance(node, list) or node.startswith(("\\", "#")):
            self._at = at + 1
            return node if isinstance(node, list) else [node]
        return [self.text(r"\s*\S")]

    def text(self, pattern: str) -> str:
        """Takes what the pattern matches from the start of the next token."""
        node = self._nodes[self._at] if self._at < len(self._nodes) else []
        if isinstance(node, list) or node.startswith("\\") or not (match := re.match(pattern, node)):
            return ""
        self._nodes[self._at] = node[match.end() :]
        return match[0].strip()
