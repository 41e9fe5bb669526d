"""A query of plain words: a paper needs only one of them, and ranks by how many it holds, and how close together."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, product

from kg.loader.errors import UsageError
from kg.loader.text.inflection import without_particles
from kg.loader.text.searchable import is_unspaced, searchable
from kg.loader.text.stop_words import acronym_stop_words, stop_words
from kg.queries.search.fields import TEXT
from kg.queries.search.lexer import Token
from kg.queries.search.readings import Reading
from kg.queries.search.terms import Terms
from kg.queries.search.wanted import Wanted

_PAIR_WEIGHT = 0.5
_MOST_PAIRS, _PAIRED_READINGS, _LONGEST_PHRASE = 30, 3, 60


def plain_terms(terms: Terms, tokens: list[Token], own_stop_words: Sequence[str]) -> dict[Token, Wanted]:
    """The words that say something, and the parts of each compound."""
    common = stop_words().union(word.lower() for word in own_stop_words)

    def is_common(text: str) -> bool:
        word = text.strip(".,;:?!'‘’[]")
        return word.lower() in common and word not in acronym_stop_words()

    parts = [part for token in tokens for part in _with_parts(token)]
    telling = [part for part in parts if not is_common(part.text)]
    # People type `als` and `who` for acronyms.
    telling = telling or [each for part in parts if not is_common((each := part._replace(text=part.text.upper())).text)]
    if not telling:
        raise UsageError("The search has no word to look for. Put very common words in quotes to find them.")
    first_uses = {token.text.lower(): token for token in reversed(telling)}
    return {token: terms.wanted(token, TEXT) for token in reversed(first_uses.values())}


def _with_parts(token: Token) -> Iterator[Token]:
    """In scripts without spaces, overlapping pairs of characters stand in for words."""
    words = searchable(without_particles(token.text)).split()
    if token.kind != "word" or len(words) == 1:
        yield token
        return
    if not any(is_unspaced(word[0]) for word in words):
        yield token
        yield from (Token("word", word, -1) for word in words if len(word) > 2 and word.isalpha())
        return
    for are_characters, run in groupby(words, lambda word: is_unspaced(word[0])):
        own = list(run)
        parts = [*map("".join, pairwise(own))] or own if are_characters else [" ".join(own)]
        yield from (Token("word", part, -1) for part in parts)


def word_order(terms: Terms, tokens: list[Token], wanted: dict[Token, Wanted]) -> list[Wanted]:
    """The query word for word, and then each two words that stand side by side in it."""
    text = " ".join(token.text for token in tokens[:_LONGEST_PHRASE])
    if len(searchable(text).split()) < 2:
        return []
    found = [Wanted(terms.index, text, TEXT, terms.reader(TEXT).phrase(text), _PAIR_WEIGHT)]
    for one, other in pairwise(tokens[: _MOST_PAIRS + 1]):
        if one in wanted and other in wanted:
            both = product(wanted[one].readings[:_PAIRED_READINGS], wanted[other].readings[:_PAIRED_READINGS])
            found.append(Wanted(terms.index, "", TEXT, [Reading.then(*pair) for pair in both], _PAIR_WEIGHT))
    return found
