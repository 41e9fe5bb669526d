"""From a query's text to the papers that it asks for, and to what they are ranked by."""

import re
from typing import NamedTuple

from tantivy import Query

from kg.loader.errors import UsageError
from kg.loader.text.cleaning import clean
from kg.loader.text.searchable import title_mark
from kg.queries.search.boolean import satisfying, wanted_in
from kg.queries.search.dialects import refuse_other_syntax
from kg.queries.search.index import index_of
from kg.queries.search.lexer import Token, tokens_of
from kg.queries.search.plain import plain_terms, word_order
from kg.queries.search.readings import words_of
from kg.queries.search.syntax import Parser, is_boolean
from kg.queries.search.terms import Terms
from kg.queries.search.wanted import Wanted, any_of
from kg.queries.snapshot import Snapshot

_MOST_CHARACTERS = 10_000


class Plan(NamedTuple):
    is_boolean: bool
    query: Query  # finds the papers
    terms: list[Wanted]  # what they should hold
    extras: list[Wanted]  # the terms side by side, which only help to rank
    notes: list[str]  # where the query may not say what was meant


def plan_of(snapshot: Snapshot, text: str, needs_all_words: bool = False) -> Plan:
    if len(text) > _MOST_CHARACTERS:
        raise UsageError(
            f"A search may have {_MOST_CHARACTERS:,} characters. For a longer text, use `kg similar --text`."
        )
    index, text = index_of(snapshot), re.sub(r"\s", " ", clean(text))
    if index.holders("marks", title_mark(text)):
        tokens = [Token("word", word[0], word.start()) for word in re.finditer(r"[^\s*]+", text) if words_of(word[0])]
        tokens = [token for token in tokens if token.text.lower() not in ("or", "not")] or tokens
    else:
        tokens = tokens_of(text)
        refuse_other_syntax(text, tokens, is_boolean(tokens))
    wording = snapshot.build.manifest()["model_inputs"]
    terms = Terms(index, text, tokens, wording["synonyms"])
    if not (asks_exactly := is_boolean(tokens)) and not needs_all_words:
        tokens = [token for token in tokens if token.kind in ("word", "identifier")]
        wanted = plain_terms(terms, tokens, wording["stop_words"])
        query = any_of(each.query for each in wanted.values())
        return Plan(False, query, list(wanted.values()), word_order(terms, tokens, wanted), [])
    parser = Parser([token for token in tokens if asks_exactly or token.kind not in ("(", ")")])
    notes = list(dict.fromkeys(parser.notes))
    return Plan(asks_exactly, satisfying(terms, parser.tree), list(wanted_in(terms, parser.tree)), [], notes)
