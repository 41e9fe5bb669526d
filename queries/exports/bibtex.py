"""Writes papers as BibTeX that LaTeX accepts and `kg load` reads back unchanged."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain, count
from typing import Any
from urllib.parse import quote

from kg.loader.records import Name
from kg.loader.sources.exports.bibtex import read_names
from kg.loader.sources.exports.latex import to_text
from kg.loader.sources.further_fields import FURTHER, MONTHS
from kg.queries.exports.proper_nouns import WORD, capitalised_words
from kg.queries.exports.works import Work, work_of

# BibTeX counts even escaped braces, so they are written as commands.
_ESCAPES = {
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
_SPECIAL = re.compile(f"[{re.escape(''.join(_ESCAPES))}]")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_RANGE_DASH = re.compile(r"(?<=\w)-(?=[\w+\\])")
NOT_IN_KEYS = re.compile(r"""[\s\x00-\x1f,{}()"'#%=\\~@]+""")
_SYMBOL = re.compile(r"[Ͱ-Ͽ\u2030-\u2bff]")
_GREEK_WORD = re.compile("[Ͱ-Ͽ]{4}")
_ACCENTED_INITIAL = re.compile(r"(?<=[ -])[À-ɏ]")
_VENUE_FIELDS = {"article": "journal", "phdthesis": "school", "mastersthesis": "school", "techreport": "institution"}


def to_bibtex(papers: Iterable[Mapping[str, Any]]) -> str:
    """An entry for each row, which has the properties of a `Paper` node."""
    works = list(map(work_of, papers))
    return "\n".join(map(_entry, citation_keys([work.id for work in works]), works))


def citation_keys(ids: list[str]) -> list[str]:
    """Each paper's id where BibTeX allows it, and otherwise a similar key that no other paper has."""
    legal = [NOT_IN_KEYS.sub("-", paper_id) or "paper" for paper_id in ids]
    keys, taken = [""] * len(ids), set[str]()  # in lower case, since `Doe` is `doe` to BibTeX
    for at in sorted(range(len(ids)), key=lambda at: legal[at] != ids[at]):
        spellings = chain([legal[at]], (f"{legal[at]}-{number}" for number in count(2)))
        keys[at] = next(key for key in spellings if key.lower() not in taken)
        taken.add(keys[at].lower())
    return keys


def _entry(key: str, work: Work) -> str:
    kind = re.sub("[^a-z]", "", work.kind)
    if kind in ("", "comment", "string", "preamble"):
        kind = "article" if work.venue else "misc"
    further = work.further
    notes = f"{work.notes}\n{further.get('database_notes', '')}"
    fields = {
        "title": _symbols(_title(work.title, work.abstract)),
        "author": _people(work.authors) + " and others" * work.has_more_authors,
        "editor": _people(work.editors),
        "year": _text(work.year),
        _VENUE_FIELDS.get(kind, "booktitle"): _symbols(_text(work.venue)),
        "volume": _text(work.volume),
        "number": _text(work.issue),
        "pages": _RANGE_DASH.sub("--", _text(work.pages)),
        "publisher": _text(work.publisher),
        "issn": _text(work.issn),
        "doi": _verbatim(work.doi.replace("%", "%25")),
        "pmid": _text(work.pmid),
        "eprint": _verbatim(work.arxiv),
        "archiveprefix": "arXiv" if work.arxiv else "",
        "url": _verbatim(work.url),
        **{FURTHER[name].bibtex: "\n".join(map(_text, value.split("\n"))) for name, value in further.items()},
    }
    fields |= {
        "translator": _people(work.translators),
        "times-cited": "" if work.times_cited is None else str(work.times_cited),
        "abstract": _text(work.abstract),
        "keywords": ", ".join(map(_tag, work.tags)),
        "annote": "\n\n".join(filter(None, map(_text, notes.split("\n")))),
        "file": ";".join(filter(None, map(_file, work.pdfs))),
    }
    written = {name: f"{{{value}}}" for name, value in fields.items() if value}
    if further.get("month", "").isdecimal():
        written["month"] = MONTHS[int(further["month"]) - 1]  # without braces, so that a style can translate it
    lines = "".join(f"  {name} = {value},\n" for name, value in written.items())
    return f"@{'patent' if further.get('subtype') == 'patent' else kind}{{{key},\n{lines}}}\n"


def _text(value: object) -> str:
    text = str(value or "")
    if not text.isprintable() or "  " in text:
        text = " ".join(_CONTROL.sub(" ", text).split())
    text = _SPECIAL.sub(lambda found: _ESCAPES[found[0]], text.strip())
    return re.sub("-(?=-)", "-{}", text) if "--" in text else text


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


def _people(names: Sequence[Name]) -> str:
    return " and ".join(map(_person, names))


@lru_cache(maxsize=1 << 16)
def _person(name: Name) -> str:
    """`Family, Given` where that reads back as the same name. Braces keep any other name whole."""
    text, inverted = str(name), ", ".join(filter(None, (name.family, name.suffix, name.given)))
    if name.given and _text(text) == text and " and " not in f" {text.lower()} " and read_names(inverted) == [name]:
        # BibTeX takes a name's first byte for its initial, which is half of an `É`.
        return _ACCENTED_INITIAL.sub(lambda letter: _command(letter[0]), inverted)
    return f"{{{_text(text)}}}"


def _tag(tag: str) -> str:
    return f"{{{_text(tag)}}}" if re.search("[,;]", tag) else _text(tag)


def _verbatim(address: str | None) -> str:
    return re.sub(r"[\\{}\s\x00-\x1f]", lambda match: quote(match[0]), address or "")


def _file(path: str) -> str:
    """JabRef's form, which Zotero reads too. It has no way to hold a brace."""
    if "{" in path or "}" in path:
        return ""
    return ":" + re.sub(r"[\\:;]", r"\\\g<0>", path) + ":PDF"
