"""The query language: from a text to a tree of terms. docs/search.md describes it."""

import re
from typing import NamedTuple

from kg.loader.errors import UsageError
from kg.queries.search.fields import TEXT
from kg.queries.search.lexer import Token, fault

_DEEPEST = 50
_OPERATORS = ("AND", "OR", "NOT")


class Term(NamedTuple):
    """A word, a quoted phrase or a DOI, and the fields that may hold it."""

    token: Token
    fields: tuple[str, ...]


class Group(NamedTuple):
    operator: str  # AND, OR, or NOT with one part
    parts: list["Term | Group"]


class Parser:
    """NOT binds closest, then AND, which may be left out, then OR."""

    def __init__(self, tokens: list[Token]) -> None:
        self.notes: list[str] = []
        self._tokens = [token for token in tokens if not self._is_small_operator(token, tokens)][::-1]
        self.tree = self._either(TEXT, None, 0)
        if self._tokens:
            raise fault(self._tokens[-1], "closes no bracket.")

    def _is_small_operator(self, token: Token, tokens: list[Token]) -> bool:
        """`and` is left out. Leaving out `or` or `not` would give other papers than were meant."""
        if token.kind != "word" or token.text.upper() not in _OPERATORS or len(tokens) == 1:
            return False
        if token.text.upper() != "AND":
            raise fault(
                token, f'is unclear. Write {token.text.upper()} for the operator, or "{token.text}" for the word.'
            )
        return True

    def _next_is(self, *kinds: str) -> bool:
        return bool(self._tokens) and self._tokens[-1].kind in kinds

    def _either(self, fields: tuple[str, ...], after: Token | None, depth: int) -> Term | Group:
        parts = [self._every(fields, after, depth)]
        while self._next_is("OR"):
            parts.append(self._every(fields, self._tokens.pop(), depth))
        if len(parts) > 1 and any(has_operator for _, has_operator in parts):
            self.notes.append(
                "AND and NOT bind closer than OR: `a OR b AND c` is `a OR (b AND c)`. Brackets change that."
            )
        return parts[0][0] if len(parts) == 1 else Group("OR", [part for part, _ in parts])

    def _every(self, fields: tuple[str, ...], after: Token | None, depth: int) -> tuple[Term | Group, bool]:
        """The terms up to the next OR, and whether an operator stands between them."""
        parts, has_operator = [self._one(fields, after, depth)], False
        while self._tokens and not self._next_is("OR", ")"):
            has_operator |= self._next_is("AND", "NOT")
            parts.append(self._one(fields, self._tokens.pop() if self._next_is("AND") else None, depth))
        return parts[0] if len(parts) == 1 else Group("AND", parts), has_operator

    def _one(self, fields: tuple[str, ...], after: Token | None, depth: int) -> Term | Group:
        if not self._tokens or self._next_is("AND", "OR", ")"):
            if after:
                raise fault(after, "needs a term after it.")
            if self._tokens:
                raise fault(self._tokens[-1], "needs a term before it.")
            raise UsageError("The search has no word or number to look for.")
        token = self._tokens.pop()
        if depth > _DEEPEST:
            raise fault(token, f"lies deeper than {_DEEPEST} brackets.")
        if token.kind == "NOT":
            return Group("NOT", [self._one(fields, token, depth + 1)])
        if token.kind == "field":
            return self._one(token.fields, token, depth + 1)
        if token.kind == "phrase" and re.search(r"[a-z]{2}[*?$][a-z]", token.text):
            self.notes.append(f"In {token.text}, only a * at the end of a word is a wildcard. Other signs part words.")
        if token.kind != "(":
            return Term(token, fields)
        inner = self._either(fields, token, depth + 1)
        if not self._tokens:
            raise fault(token, "is never closed.")
        self._tokens.pop()
        return inner


def is_boolean(tokens: list[Token]) -> bool:
    """Whether the query says which papers it wants. Brackets alone do not, since titles have them too."""
    is_one_identifier = [token.kind for token in tokens] == ["identifier"]
    return is_one_identifier or any(
        token.kind in (*_OPERATORS, "phrase", "field") or token.is_truncated for token in tokens
    )
