"""Turns the LaTeX in a BibTeX field into plain text.

Exports are seldom valid LaTeX: a bare `%`, `&` or `$` means itself. So only the commands go to pylatexenc,
one at a time, which also lets their results be cached.
"""

import re
from functools import cache, lru_cache
from typing import Any

_TOKEN = re.compile(
    r"""(?=[\\${}~`-])(?:
      \$[_^]\{\\text\w\w\{(?P<script>[^{}]*)\}\}\$
    | \$(?P<math>[^\s$](?:[^$]{0,200}[^\s$\\])?)\$(?![\d_^])
    | \\(?:url|path)\{(?P<address>[^{}]*)\}
    | (?P<accent>\\(?:[`'^"~=.]\ ?|[cdbruvHk](?:\ |(?=\{)))(?:\{\s*(?:\\[ij]|\w)\s*\}|\\[ij]\b\ ?|[^\W\d_]))
    | (?P<command>\\[A-Za-z]+)\ ?
    | \\(?P<escaped>[^A-Za-z])
    | ``(?P<quoted>[^`]{0,300}?)(?:\{''\}|'')
    | [{}] | (?<=[\w.,}])~(?=\S)
    | (?<!-)---(?!-) | (?<=\d)--(?=\d) | (?<=[^\W\d]|[ }])--(?=[^\W\d]|[{\\])(?<![ ]--) | (?<=[ ])--(?=[ ])
    )""",
    re.VERBOSE,
)
_MARKS = {"{": "", "}": "", "~": " ", "--": "–", "---": "—"}
_ESCAPED = {"\\": " ", ",": " ", ";": " ", "-": "", "/": "", "!": "", "@": "", "(": "$", ")": "$"}
_STYLE = re.compile(
    r"\\(?:(?:text|math)?(?:it|bf|rm|sc|sf|tt|sl|up|cal|bb|normal)|em|emph|text|mbox|ensuremath|relax|protect"
    r"|text(?:sub|super)script|mkbib\w+|enquote|underline|\w\w(?:shape|series|family)|par|noindent|small)"
)
# Those that pylatexenc lacks, or gives as a look-alike.
_COMMANDS = {
    r"\textless": "<",
    r"\textgreater": ">",
    r"\textbackslash": "\\",
    r"\textbraceleft": "{",
    r"\textbraceright": "}",
    r"\textasciitilde": "~",
    r"\textasciicircum": "^",
    r"\textasciigrave": "`",
    r"\textbar": "|",
    r"\textquotedbl": '"',
    r"\textquotesingle": "'",
    r"\textunderscore": "_",
    r"\TeX": "TeX",
    r"\LaTeX": "LaTeX",
}


def to_text(latex: str) -> str:
    """Accents and symbols become characters. Formulas with structure and unknown commands stay as typed."""
    return _TOKEN.sub(_replacement, latex)


def _replacement(match: re.Match[str]) -> str:
    if match.lastgroup is None:
        return _MARKS[match[0]]
    content = match[match.lastgroup]
    match match.lastgroup:
        case "math":
            return match[0] if re.search("[_^{]", content) else to_text(content.replace(" ", "{} "))
        case "quoted":
            return f"“{to_text(content)}”"
        case "escaped":
            return _ESCAPED.get(content, content)
        case "accent" | "command":
            return "" if _STYLE.fullmatch(content) else _symbol(content) or match[0]
        case "script":
            return to_text(content)
    return content


@lru_cache(maxsize=4096)
def _symbol(command: str) -> str:
    if command in _COMMANDS:
        return _COMMANDS[command]
    try:
        symbol: str = _converter().latex_to_text(command)
    except Exception:  # a command that needs arguments fails in many ways without them
        return ""
    return symbol.strip() if len(symbol) < 3 else ""


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text()
