"""Finds the keys that a draft cites, in LaTeX's commands and in Pandoc's `[@key]`."""

import re

from kg.loader.sources.documents import latex_commands as commands
from kg.loader.sources.documents.latex_syntax import Cursor, Node, flattened, parse

PANDOC_KEY = re.compile(r"(?<![\w\\/.@])@(?:\{([^{}\s]+)\}|(\w+(?:[:.#$%&+?<>~/-]\w+)*))")
_NOT_PRINTED = re.compile(r"(?ms)^(```|~~~).*?(?:^\1|\Z)|<!--.*?(?:-->|\Z)|(?<!`)`[^`'\n]+`")


def parse_typed(text: str) -> list[Node]:
    """For text that need not be LaTeX: `50%` starts no comment there."""
    return parse(re.sub(r"(?<=\d)( ?)%", r"\1\\%", text))


def typed_keys(text: str) -> list[str]:
    """The keys of both kinds in any text, without those in code and comments."""
    text = _NOT_PRINTED.sub(" ", text)
    return pandoc_keys(text) + cited_keys(parse_typed(text))


def pandoc_keys(text: str) -> list[str]:
    return [braced or plain for braced, plain in PANDOC_KEY.findall(text)]


def cited_keys(nodes: list[Node]) -> list[str]:
    """Wherever they stand, also in formulas and titles. `*` stands for the whole bibliography."""
    cursor, keys = Cursor(nodes), []
    for node in cursor:
        if isinstance(node, list):
            keys += cited_keys(node)
        elif node.startswith("\\") and commands.CITING.fullmatch(node):
            keys += take_keys(node, cursor)
    return keys


def take_keys(command: str, cursor: Cursor) -> list[str]:
    """Takes a citing command's arguments, as in `\\cites(see)()[3]{doe}[4]{roe}` and `\\volcite{2}[3]{doe}`."""
    cursor.skip_options("()", "<>")
    step = 2 if "volcite" in command.lower() else 1
    groups = cursor.groups(100 if command.endswith(("cites", "Cites", "texts")) else step)
    # REVTeX's lists hold remarks in brackets, and stars that join entries.
    lists = (re.sub(r"\[[^\[\]]*\]", "", flattened(group)) for group in groups[step - 1 :: step])
    keys = (key.strip() for each in lists for key in each.split(","))
    return [key.lstrip("* ") or key for key in keys if key and "#" not in key]


def bibliography_names(nodes: list[Node]) -> list[str]:
    cursor, names = Cursor(nodes), []
    for node in cursor:
        if isinstance(node, list):
            names += bibliography_names(node)
        elif node in commands.BIBLIOGRAPHY:
            names += [name.strip() for group in cursor.groups(1) for name in flattened(group).split(",")]
    return list(filter(None, names))
