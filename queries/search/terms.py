"""What each word, phrase and identifier of a query stands for."""

from collections.abc import Mapping
from functools import cache
from itertools import groupby

from kg.loader.library.builds.search_files import WHOLE_FIELDS
from kg.loader.text.identifiers import find_arxiv, find_doi
from kg.loader.text.searchable import searchable
from kg.loader.text.spellings import common_form
from kg.queries.search.fields import IDENTIFIERS, NAMES, TEXT
from kg.queries.search.index import SearchIndex
from kg.queries.search.lexer import QUOTES, Token
from kg.queries.search.readings import Reader, Reading, words_of
from kg.queries.search.wanted import Wanted

_IDENTIFIER_WEIGHT = 20  # in a pasted citation, the DOI says more than all else
_SHORTEST_IDENTIFIER, _LONGEST_SYNONYM = 6, 8


class Terms:
    def __init__(self, index: SearchIndex, text: str, tokens: list[Token], synonyms: Mapping[str, str]) -> None:
        self.index, self._text = index, text
        self.reader = cache(lambda fields: Reader(index, fields))
        self.wanted = cache(self._wanted)
        self._synonyms = _synonyms_by_place(tokens, synonyms)

    def _wanted(self, token: Token, fields: tuple[str, ...]) -> Wanted:
        name = token.text.strip(QUOTES + ".,;:?!")
        if field := self._whole_field(token, fields):
            return Wanted(self.index, name, (field,), [Reading((_value(field, name),))], _IDENTIFIER_WEIGHT)
        if fields[0] in NAMES:
            readings = [Reading(words_of(token.text))]
        elif token.kind == "word":
            spellings = [token.text, *self._synonyms.get(token.at, ())]
            readings = list(dict.fromkeys(each for text in spellings for each in self.reader(fields).word(text)))
        else:
            readings = self.reader(fields).phrase(token.text.strip(QUOTES))
        return Wanted(self.index, name, fields, readings)

    def _whole_field(self, token: Token, fields: tuple[str, ...]) -> str | None:
        """The field whose whole value the token is. An identifier that is no paper's own is looked for in the text."""
        if fields[0] in WHOLE_FIELDS:
            return fields[0]
        if token.fields and (token.is_truncated or self._text.lower().startswith(f"{token.fields[0]}:", token.at)):
            return token.fields[0]
        if fields != TEXT or len(name := token.text.strip(QUOTES + " ")) < _SHORTEST_IDENTIFIER or " " in name:
            return None
        return next((each for each in IDENTIFIERS if self.index.holders(each, _value(each, name))), None)


def _value(field: str, text: str) -> str:
    text = text.strip().lower()
    if field == "issn":
        return text.replace("-", "")
    return (find_doi(text) if field == "doi" else find_arxiv(text) if field == "arxiv" else "") or text


def _synonyms_by_place(tokens: list[Token], synonyms: Mapping[str, str]) -> dict[int, list[str]]:
    """The user's synonyms for each word, or for a run of words that it is part of."""

    def key(text: str) -> str:
        return " ".join(map(common_form, searchable(text).split()))

    groups: dict[str, list[str]] = {}
    for variant, preferred in synonyms.items():
        groups[key(variant)] = groups.setdefault(key(preferred), [preferred])
        groups[key(variant)].append(variant)
    found: dict[int, list[str]] = {}
    for is_word, run in groupby(tokens if groups else (), lambda token: token.kind == "word"):
        words = list(run) if is_word else []
        keys = [key(word.text) for word in words]
        for start in range(len(words)):
            for end in range(start + 1, min(len(words), start + _LONGEST_SYNONYM) + 1):
                for word in words[start:end]:
                    found.setdefault(word.at, []).extend(groups.get(" ".join(keys[start:end]), ()))
    return found
