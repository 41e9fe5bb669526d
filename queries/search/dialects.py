"""Other databases' syntax is refused by name, since reading it as words would quietly give other papers."""

import re

from kg.queries.search.fields import FIELDS, MAIN_FIELDS
from kg.queries.search.lexer import Token, fault

_PUBMED_TAGS = (
    r"ti|ab|tiab|tw|au|1au|lastau|ad|dp|pdat|edat|mh|majr|sh|nm|pt|ta|la|ot|sb|all|uid|pmid|doi|filter|mesh[\w ]*"
    r"|title(?:/abstract)?|text words?|all fields|author[\w -]*|journal|language|affiliation|other term|subheading"
    r"|publication (?:type|date)|date - \w+|supplementary concept"
)
_SCOPUS_FIELDS = (
    r"TITLE(?:-ABS(?:-KEY(?:-AUTH)?)?)?|ABS|AUTH(?:KEY|OR-NAME|LASTNAME)?|AU-ID|KEY|INDEXTERMS|(?:EXACT)?SRCTITLE"
    r"|LIMIT-TO|EXCLUDE|DOCTYPE|LANGUAGE|SUBJAREA|AFFIL\w*|ALL|DOI|REF"
)
_OVID_FIELD = "(?:ti|ab|tw|mp|kw|kf|sh|pt|af|au|de|fs)"
_OTHER_FIELDS = "affiliation|mesh|language|lang|date|pubyear|reference|references|source|topic|subject|note|notes|file"
_USE_FIELDS = "Here a field comes first: title:word, tiab:(one OR other), author:name, keyword:word, year:2015..2020."
_USE_STAR = "The only wildcard is a * at the end of a word: write `behavio*`, or `woman OR women`."
_USE_OPERATORS = "is not understood. The operators are AND, OR and NOT."
# These are refused in any query.
_CLEAR = [
    (rf"(?i)\[(?:{_PUBMED_TAGS})(?::[^\]]*)?\]", f"is a PubMed tag, which is not understood. {_USE_FIELDS}"),
    (
        rf"(?<![\w:-])(?:(?:{_SCOPUS_FIELDS})\(|TITLE-ABS\S*|PUBYEAR\b)",
        f"is Scopus syntax, which is not understood. {_USE_FIELDS} TITLE-ABS-KEY(…) is tiabkw:(…).",
    ),
    (
        r"\b(?:TS|TI|AB|AU|AK|SO|PY|DO|ALL) ?= ?(?![\d.]+\b(?<!\d{4}))",
        f"is Web of Science syntax, which is not understood. {_USE_FIELDS} TS=(…) is tiabkw:(…).",
    ),
    (
        rf"(?<=\S)(?:\.{_OVID_FIELD}(?:,{_OVID_FIELD})*\.|:{_OVID_FIELD}(?:,{_OVID_FIELD})*)(?![^\s)])|/exp\b",
        f"is Ovid, Embase or Cochrane syntax, which is not understood. {_USE_FIELDS}",
    ),
    (
        r"(?<!\S)(?:(?i:(?:W|PRE|NEAR|NEXT)/\d+|adj\d+))(?!\S)|(?<=\")~\d+",
        "asks for words near each other, which is not understood. Use AND, or a phrase in quotes.",
    ),
    (r"(?<!\S)(?:&&|\|\|)(?!\S)", _USE_OPERATORS),
    (r"(?<![^\s(:])(?:\*[a-zA-Z]{2,}|[a-zA-Z]{2,}[*?][a-z]+)(?![^\s)])", f"is not understood. {_USE_STAR}"),
    (r"(?i)(?<![^\s(])tags?:(?=\S)", "is no field. Use --tag for your own tags, and keyword: for the papers'."),
    (rf"(?i)(?<![^\s(])(?:{_OTHER_FIELDS}):(?=\S)", ""),
    (r"^(?:\S+ ){1,5}?(?P<part>-[a-zA-Z\"]{3,})(?: \S+){0,3}$", _USE_OPERATORS),
]
# These could be part of a title, and are refused only where the query has operators, fields or phrases.
_DOUBTFUL = [
    (rf"(?<![\w:-])(?:{_SCOPUS_FIELDS}) \(", _CLEAR[1][1]),
    (r"(?<!\S)(?:NEAR|ADJ|NEXT|SAME)(?!\S)", _CLEAR[4][1]),
    (r"(?<![^\s(])(?:[-!](?=[a-zA-Z\"(])\w*|\|(?!\S)|#\d+)", _USE_OPERATORS),
    (r"[a-zA-Z]{2,}\$\d?(?![^\s)])", f"is not understood. {_USE_STAR}"),
    (r"(?<![^\s(:])[a-zA-Z]?\*(?=\s(?!\s)|$)(?<![A-Z]\*)", "needs two letters or more before the *."),
    (r"\{[^{}]* [^{}]*\}", "is not understood. Put a phrase in double quotes."),
    (r"(?<![^\s(:])['‘][^'‘’]* [^'‘’]*['’](?![^\s)])", "is in single quotes. Put a phrase in double quotes."),
]
_UNKNOWN_FIELD = re.compile(r"(?<![^\s(])([A-Za-z]{3,}):(?=[\w\"(])")


def refuse_other_syntax(query: str, tokens: list[Token], is_boolean: bool) -> None:
    # Whatever a phrase or a DOI holds is text.
    for token in tokens:
        if token.kind == "phrase":
            query = query[: token.at] + '"' * len(token.text) + query[token.at + len(token.text) :]
        elif token.kind == "identifier":
            query = query[: token.at] + re.sub(r"^\S+", lambda doi: "0" * len(doi[0]), query[token.at :])
    for pattern, problem in _CLEAR + (_DOUBTFUL if is_boolean else []):
        if found := re.search(pattern, query):
            part = found.lastgroup or 0
            raise fault(Token("word", found[part].strip(), found.start(part)), problem or _no_field())
    for found in _UNKNOWN_FIELD.finditer(query):
        if (name := found[1].lower()) not in FIELDS and (is_boolean or _is_mistyped_field(name)):
            raise fault(Token("word", found[0], found.start()), _no_field())
    for token in tokens:
        if token.kind == "quote":
            raise fault(token, "opens a phrase that is never closed.")


def _no_field() -> str:
    return f"is no field. Put it in quotes to search for it. The fields are {', '.join(MAIN_FIELDS)}."


def _is_mistyped_field(name: str) -> bool:
    from difflib import get_close_matches

    return bool(get_close_matches(name, FIELDS, cutoff=0.75))
