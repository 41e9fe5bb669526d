"""Writes papers as BibTeX that LaTeX accepts and `kg load` reads back unchanged."""

import re
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import quote

from kg.loader.text.names import parse_name, split_names

# BibTeX counts even escaped braces, so they are written as commands.
_ESCAPES = str.maketrans(
    {
        **{character: f"\\{character}" for character in "$%&#_"},
        "\\": r"{\textbackslash}",
        "{": r"{\textbraceleft}",
        "}": r"{\textbraceright}",
        "~": r"{\textasciitilde}",
        "^": r"{\textasciicircum}",
        "`": r"{\textasciigrave}",
        "<": r"{\textless}",
        ">": r"{\textgreater}",
        "|": r"{\textbar}",
    }
)
_NOT_IN_KEYS = re.compile(r"""[\s\x00-\x1f,{}()"'#%=\\~@]+""")
_VENUE_FIELDS = {"article": "journal", "phdthesis": "school", "mastersthesis": "school", "techreport": "institution"}


def to_bibtex(papers: Iterable[Mapping[str, Any]]) -> str:
    """An entry for each row, which has the properties of a `Paper` node."""
    papers = list(papers)
    return "\n".join(_entry(key, paper) for key, paper in zip(_keys(papers), papers, strict=True))


def _keys(papers: list[Mapping[str, Any]]) -> list[str]:
    """Each paper's id where BibTeX allows it, and otherwise a similar key that no other paper has."""
    ids = [str(paper.get("id") or "") for paper in papers]
    reserved, keys = set(ids), dict[str, None]()
    for paper_id in ids:
        key = stem = _NOT_IN_KEYS.sub("-", paper_id) or "paper"
        number = 1
        while key in keys or (key != paper_id and key in reserved):
            number += 1
            key = f"{stem}-{number}"
        keys[key] = None
    return list(keys)


def _entry(key: str, paper: Mapping[str, Any]) -> str:
    kind = re.sub("[^a-z]", "", paper.get("kind") or "")
    if kind in ("", "comment", "string", "preamble"):
        kind = "article" if paper.get("venue") else "misc"
    fields = {
        "title": " ".join(map(_title_word, _text(paper.get("title")).split())),
        "author": " and ".join(map(_author, paper.get("authors") or ())),
        "year": _text(paper.get("year")),
        _VENUE_FIELDS.get(kind, "booktitle"): _text(paper.get("venue")),
        "volume": _text(paper.get("volume")),
        "number": _text(paper.get("issue")),
        "pages": re.sub(r"(?<=\w)-(?=\w)", "--", _text(paper.get("pages"))),
        "doi": _verbatim((paper.get("doi") or "").replace("%", "%25")),
        "eprint": _verbatim(paper.get("arxiv")),
        "archiveprefix": "arXiv" if paper.get("arxiv") else "",
        "url": _verbatim(paper.get("url")),
        "abstract": _text(paper.get("abstract")),
        "keywords": ", ".join(_tag(tag) for tag in paper.get("tags") or ()),
        "file": _file(paper.get("file") or ""),
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{kind}{{{key},\n{lines}}}\n"


def _text(value: object) -> str:
    text = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", str(value or "")).split())
    return re.sub("-(?=-)", "-{}", text.translate(_ESCAPES))


def _title_word(word: str) -> str:
    """Braces keep a style from lowering the capitals of `DNA` or `McCoy`."""
    return f"{{{word}}}" if any(map(str.isupper, word[1:])) else word


def _author(text: str) -> str:
    """`Family, Given` where that reads back as the same name. Braces keep any other name whole."""
    name = parse_name(text)
    inverted = ", ".join(filter(None, (name.family, name.suffix, name.given)))
    is_person = name.given and str(name) == text and _text(text) == text and " and " not in f" {text.lower()} "
    if is_person and parse_name(inverted) == name and split_names(inverted) == [name]:
        return inverted
    return f"{{{_text(text)}}}"


def _tag(tag: str) -> str:
    return f"{{{_text(tag)}}}" if re.search("[,;]", tag) else _text(tag)


def _verbatim(address: str | None) -> str:
    return re.sub(r"[\\{}\s\x00-\x1f]", lambda match: quote(match[0]), address or "")


def _file(path: str) -> str:
    """JabRef's form, which Zotero reads too. It has no way to hold a brace or a control character."""
    if not path.lower().endswith(".pdf") or re.search(r"[{}\x00-\x1f]", path):
        return ""
    return ":" + re.sub(r"[\\:;]", r"\\\g<0>", path) + ":PDF"
