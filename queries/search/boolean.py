"""The papers that satisfy a tree of terms."""

import re
from collections.abc import Iterator

from tantivy import FieldType, Occur, Query

from kg.loader.errors import UsageError
from kg.queries.filters import year_range
from kg.queries.search.lexer import QUOTES, Token, fault
from kg.queries.search.syntax import Group, Term
from kg.queries.search.terms import Terms
from kg.queries.search.wanted import Wanted, all_of, any_of

_YEAR = ("year",)


def satisfying(terms: Terms, node: Term | Group) -> Query:
    if isinstance(node, Term):
        if node.fields == _YEAR:
            return Query.range_query(terms.index.schema, "year", FieldType.Integer, *_years(node.token))
        return terms.wanted(*node).query
    parts = [satisfying(terms, part) for part in node.parts]
    if node.operator == "NOT":
        return Query.boolean_query([(Occur.Must, Query.all_query()), (Occur.MustNot, parts[0])])
    return all_of(parts) if node.operator == "AND" else any_of(parts)


def wanted_in(terms: Terms, node: Term | Group, is_wanted: bool = True) -> Iterator[Wanted]:
    """The terms that count for a paper, and not against it."""
    if isinstance(node, Group):
        for part in node.parts:
            yield from wanted_in(terms, part, is_wanted != (node.operator == "NOT"))
    elif is_wanted and node.fields != _YEAR:
        yield terms.wanted(*node)


def _years(token: Token) -> tuple[int, int]:
    text = token.text.strip(QUOTES + "[]").replace(" TO ", "..")
    if bound := re.fullmatch(r"([<>])(=?)(\d{4})", text):
        step = 0 if bound[2] else 1
        return (int(bound[3]) + step, 9999) if bound[1] == ">" else (0, int(bound[3]) - step)
    if start := re.fullmatch(r"(\d{2,3})\*", text):
        return int(start[1].ljust(4, "0")), int(start[1].ljust(4, "9"))
    try:
        first, last = year_range(text)
    except UsageError:
        raise fault(token, "is no year or range. Write it like 2007, 2005..2010 or >2015.") from None
    return first, last or 9999
