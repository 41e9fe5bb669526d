"""Cuts a query into words, phrases, identifiers, fields, operators and brackets."""

import re
from typing import NamedTuple

from kg.loader.errors import UsageError
from kg.loader.text.identifiers import find_arxiv, find_doi
from kg.loader.text.searchable import searchable
from kg.queries.search.fields import FIELDS

QUOTES = '"“”„‟«»＂「」『』'
# A star after a single letter is part of a name, as in `A*`.
TRUNCATION = re.compile(r"(?:(?<=[^\W_]{2})|(?<=[^\x00-\u036f]))\*+(?!\w)")
_TOKEN = re.compile(
    rf"""(?P<phrase> "[^"]*" | [{QUOTES}][^{QUOTES}]*[{QUOTES}] )
       | (?P<quote> [{QUOTES}] )
       | (?P<bracket> [()（）] )
       | (?P<doi> (?i: (?:https?://)? (?:dx\.|www\.)? doi\.org/ | doi:?\s* )?
                  10\.\d{{4,9}}(?:\.\d+)*(?:/|%2[fF])[^\s{QUOTES}]+ )
       | (?P<arxiv> (?i: (?:https?://)? arxiv(?:\.org/\w+/|:\s*) )
                    (?:[a-zA-Z.-]+/)? \d[\d.v]+\d (?![\d*]|\.\*) (?:\.pdf)? )
       | (?P<field> (?i:{"|".join(FIELDS)}) ) : (?P<gap>\s*)
       | \[\d{{4}}\ TO\ \d{{4}}\] | [^\s()（）{QUOTES}]+""",
    re.VERBOSE,
)
# After another word and before a space, any other name with a colon is taken for part of a title.
_PLAIN_FIELDS = ("title", "abstract", "author", "keyword", "venue", "journal", "year", "pmid")


class Token(NamedTuple):
    kind: str  # word, phrase, identifier, field, quote (one that is not closed), AND, OR, NOT or a bracket
    text: str
    at: int
    fields: tuple[str, ...] = ()  # those that it names, or the one that an identifier belongs to

    @property
    def is_truncated(self) -> bool:
        return bool(TRUNCATION.search(self.text))


def fault(token: Token, problem: str) -> UsageError:
    return UsageError(f"`{token.text[:60]}` at character {token.at + 1} of the search {problem}")


def tokens_of(query: str) -> list[Token]:
    tokens: list[Token] = []
    at = 0
    while found := _TOKEN.search(query, at):
        token, at = _token(found, tokens[-1].kind if tokens else "")
        if token.kind not in ("word", "phrase") or searchable(token.text).strip():
            tokens.append(token)
    return tokens


def _token(found: re.Match[str], kind_before: str) -> tuple[Token, int]:
    """The token, and where the next one may start."""
    text, (at, end) = found[0], found.span()
    if found["doi"] and (doi := find_doi(text)):
        # The brackets that a DOI did not open itself are the query's.
        closers = min(len(text) - len(text.rstrip(")")), max(0, text.count(")") - text.count("(")))
        return Token("identifier", doi, at, ("doi",)), end - closers
    if found["arxiv"] and (arxiv := find_arxiv(text)):
        return Token("identifier", arxiv, at, ("arxiv",)), end
    if name := found["field"]:
        is_value_next = not found["gap"] or found.string.startswith((*QUOTES, "("), end)
        is_usual = name in _PLAIN_FIELDS and (name != "year" or found.string[end : end + 1] in "12<>")
        if is_value_next or is_usual or kind_before != "word":
            return Token("field", text.strip(), at, FIELDS[name.lower()]), end
    if found["phrase"]:
        return Token("phrase", text, at), end
    if found["quote"]:
        return Token("quote", text, at), end
    if found["bracket"]:
        return Token("(" if text in "(（" else ")", text, at), end
    return Token(text if text in ("AND", "OR", "NOT") else "word", text.strip(), at), end
