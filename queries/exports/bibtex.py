"""Writes papers as BibTeX that LaTeX accepts and `kg load` reads back unchanged."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import chain, count, starmap, zip_longest
from typing import Any
from urllib.parse import quote

from kg.loader.records import Name
from kg.loader.sources.exports.latex import to_text
from kg.loader.text.names import parse_name, split_names
from kg.queries.exports.proper_nouns import WORD, capitalised_words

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
NOT_IN_KEYS = re.compile(r"""[\s\x00-\x1f,{}()"'#%=\\~@]+""")
_SYMBOL = re.compile(r"[Ͱ-Ͽ\u2030-\u2bff]")
_GREEK_WORD = re.compile("[Ͱ-Ͽ]{4}")
_ACCENTED_INITIAL = re.compile(r"(?<=[ -])[À-ɏ]")
_VENUE_FIELDS = {"article": "journal", "phdthesis": "school", "mastersthesis": "school", "techreport": "institution"}


def to_bibtex(papers: Iterable[Mapping[str, Any]]) -> str:
    """An entry for each row, which has the properties of a `Paper` node."""
    papers = list(papers)
    keys = citation_keys([str(paper.get("id") or "") for paper in papers])
    return "\n".join(_entry(key, paper) for key, paper in zip(keys, papers, strict=True))


def citation_keys(ids: list[str]) -> list[str]:
    """Each paper's id where BibTeX allows it, and otherwise a similar key that no other paper has."""
    legal = [NOT_IN_KEYS.sub("-", paper_id) or "paper" for paper_id in ids]
    keys, taken = [""] * len(ids), set[str]()  # in lower case, since `Doe` is `doe` to BibTeX
    for at in sorted(range(len(ids)), key=lambda at: legal[at] != ids[at]):
        spellings = chain([legal[at]], (f"{legal[at]}-{number}" for number in count(2)))
        keys[at] = next(key for key in spellings if key.lower() not in taken)
        taken.add(keys[at].lower())
    return keys


def _entry(key: str, paper: Mapping[str, Any]) -> str:
    kind = re.sub("[^a-z]", "", paper.get("kind") or "")
    if kind in ("", "comment", "string", "preamble"):
        kind = "article" if paper.get("venue") else "misc"
    edition = None if kind == "article" and paper.get("volume") else paper.get("edition")
    fields = {
        "title": _symbols(_title(paper.get("title") or "", paper.get("abstract") or "")),
        "author": _people(paper.get("authors") or (), paper.get("families") or ()),
        "editor": _people(paper.get("editors") or (), ()),
        "year": _text(paper.get("year")),
        _VENUE_FIELDS.get(kind, "booktitle"): _symbols(_text(edition or paper.get("venue"))),
        "volume": _text(paper.get("volume")),
        "number": _text(paper.get("issue")),
        "pages": re.sub(r"(?<=\w)-(?=\w)", "--", _text(paper.get("pages"))),
        "publisher": _text(paper.get("publisher")),
        "issn": _text(paper.get("issn")),
        "doi": _verbatim((paper.get("doi") or "").replace("%", "%25")),
        "pmid": _text(paper.get("pmid")),
        "eprint": _verbatim(paper.get("arxiv")),
        "archiveprefix": "arXiv" if paper.get("arxiv") else "",
        "url": _verbatim(paper.get("url")),
        "abstract": _text(paper.get("abstract")),
        "keywords": ", ".join(_tag(tag) for tag in paper.get("tags") or ()),
        "annote": "\n\n".join(filter(None, map(_text, (paper.get("notes") or "").split("\n")))),
        "file": _file(paper.get("file") or ""),
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{kind}{{{key},\n{lines}}}\n"


def _text(value: object) -> str:
    text = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", str(value or "")).split())
    return re.sub("-(?=-)", "-{}", text.translate(_ESCAPES))


def _title(title: str, abstract: str) -> str:
    """Braces keep a style from lowering the capitals of `DNA` or `Bayesian`."""
    kept = capitalised_words(title, abstract)
    return WORD.sub(lambda word: f"{{{word[0]}}}" if word[0] in kept else word[0], _text(title))


def _symbols(text: str) -> str:
    """pdfLaTeX stops at a Greek letter or a mathematical sign, unless it is a command."""
    return text if _GREEK_WORD.search(text) else _SYMBOL.sub(lambda symbol: _command(symbol[0]), text)


@cache
def _command(character: str) -> str:
    """LaTeX for a character, if there is some that reads back as that character."""
    from pylatexenc.latexencode import unicode_to_latex

    command = f"{{{unicode_to_latex(character, replacement_latex_protection='none', unknown_char_warning=False)}}}"
    return command if command.isascii() and to_text(command) == character else character


def _people(names: Sequence[str], families: Sequence[str]) -> str:
    return " and ".join(starmap(_person, zip_longest(names, families[: len(names)], fillvalue="")))


def _person(text: str, family: str) -> str:
    """`Family, Given` where that reads back as the same name. Braces keep any other name whole."""
    name = parse_name(text)
    if family and text.endswith(f" {family}"):  # `García López`, which the order of the words does not show
        name = Name(family, text.removesuffix(f" {family}"))
    elif family == text:
        return f"{{{_text(text)}}}"
    inverted = ", ".join(filter(None, (name.family, name.suffix, name.given)))
    is_person = name.given and str(name) == text and _text(text) == text and " and " not in f" {text.lower()} "
    if is_person and parse_name(inverted) == name and (family or split_names(inverted) == [name]):
        # BibTeX takes a name's first byte for its initial, which is half of an `É`.
        return _ACCENTED_INITIAL.sub(lambda letter: _command(letter[0]), inverted)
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
