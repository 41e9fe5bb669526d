"""The models' tokenizer, for papers and drafts alike.

Each distinct chunk of characters is examined once; all work per occurrence is on integers.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy import sparse

from kg.loader.arrays import Integers, Sparse, from_rows, incidence, starts_of
from kg.loader.text.sentences import split_sentences
from kg.loader.text.words import Role, classify, content_words, word_key


@dataclass(frozen=True)
class Wording:
    """The stop words and synonyms of the user's corrections."""

    stop_words: Sequence[str] = ()
    synonyms: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Tokens:
    """Some papers as sentences and terms. A term is a word, or two words side by side."""

    papers: int
    sentences: pl.DataFrame  # paper, part, sentence, length, formulas
    terms: pl.DataFrame  # key, name, is_pair
    counts: Sparse  # sentences by terms
    pieces: Sparse  # papers by words: the uses that are only part of a compound


class Lexicon(NamedTuple):
    """Some sentences as chunks, the runs of characters between spaces. A form is one spelling of a word."""

    starts: Integers  # where each sentence starts in `codes`
    codes: Integers  # each chunk's row in `chunks`
    chunks: pl.DataFrame  # as `classify` gives them
    found: pl.DataFrame  # the content words of each chunk: chunk, role, word, form
    forms: pl.DataFrame  # form, word, key, name, uses

    def whole_forms(self) -> Integers:
        """For each row of `chunks`, the form of the one content word that it is, or -1."""
        whole = self.found.filter(role=Role.WHOLE)
        form_of = np.full(self.chunks.height, -1)
        form_of[whole["chunk"].to_numpy()] = whole["form"].to_numpy()
        return form_of


def _as_pattern(phrase: str) -> str:
    """A phrase as a regular expression. An acronym must match in capitals, or `GA` would take `gas`."""
    phrase = phrase.strip()
    words = "[ -]".join(map(pl.escape_regex, re.split(r"[\s-]+", phrase)))
    # Scripts without case have no spaces between words either, or none that a pattern could rely on.
    opening, closing = (end.isdigit() or end.lower() != end.upper() for end in (phrase[0], phrase[-1]))
    return ("" if phrase.isupper() else "(?i)") + (r"\b" if opening else "") + words + (r"s?\b" if closing else "")


def _reworded(sentences: pl.Series, wording: Wording) -> pl.Series:
    stop_phrases = {phrase: "," for phrase in wording.stop_words if " " in phrase or phrase.lower() == phrase.upper()}
    for old, new in sorted({**wording.synonyms, **stop_phrases}.items(), key=lambda rule: -len(rule[0])):
        sentences = sentences.str.replace_all(_as_pattern(old), new.replace("$", "$$"))
    return sentences


def _with_names(words: pl.DataFrame) -> pl.DataFrame:
    """Add each spelling's `name`. Capitals stay on acronyms, and on proper names that always have them."""
    spelling, uses = pl.col("spelling"), pl.col("uses")
    lower = spelling.str.to_lowercase()
    lower_uses, all_uses = (uses * (spelling == lower)).sum().over("word"), uses.sum().over("word")
    is_acronym = spelling.str.contains(r"[^-]\p{Lu}|\p{Lu}[0-9]") & (lower_uses * 2 < all_uses)
    is_proper = (lower_uses * 20 < all_uses) & (all_uses >= 3)
    return words.with_columns(name=pl.when(is_acronym | is_proper).then(spelling).otherwise(lower))


def _most_used(forms: pl.DataFrame, term: str) -> pl.DataFrame:
    """Per term, in order, its most used form."""
    ranked = forms.sort(term, "uses", "form", descending=[False, True, False])
    return ranked.filter(pl.col(term).diff().fill_null(1) != 0)


def _ranks(column: pl.Expr) -> pl.Expr:
    return column.rank("dense").cast(pl.Int64) - 1


def _coded(sentences: pl.Series) -> tuple[Integers, Integers, pl.Series]:
    """Where each sentence's chunks start, each chunk's code, and the chunk behind each code."""
    split = sentences.str.split(" ")
    categories = pl.Categories.random()
    coded = split.explode(empty_as_null=False).cast(pl.Categorical(categories))
    codes = coded.to_physical().to_numpy().view(np.int32)
    return starts_of(split.list.len().to_numpy()), codes, categories.to_series().fill_null("")


def _pairs(lexicon: Lexicon) -> tuple[pl.DataFrame, Sparse]:
    """The pairs of whole words with no punctuation between them, and their counts per sentence."""
    (starts, codes, chunks, _, forms), form_of = lexicon, lexicon.whole_forms()
    opens = ((form_of >= 0) & chunks["joins_right"].to_numpy())[codes]
    closes = ((form_of >= 0) & chunks["joins_left"].to_numpy())[codes]
    opens[starts[1:] - 1] = False
    at = np.flatnonzero(opens[:-1] & closes[1:])
    left, right, word_of = form_of[codes[at]], form_of[codes[at + 1]], forms["word"].to_numpy()
    occurrences = pl.DataFrame({"form": left << 32 | right, "pair": word_of[left] << 32 | word_of[right]})
    occurrences = occurrences.with_columns(_ranks(pl.col("pair")))
    usual = _most_used(occurrences.group_by("form").agg(pl.first("pair"), uses=pl.len()), "pair")
    first, second = (forms.select("key", "name")[side] for side in np.divmod(usual["form"].to_numpy(), 1 << 32))
    pairs = pl.DataFrame({column: first[column] + " " + second[column] for column in ("key", "name")})
    ones = np.ones(len(at), np.float32)
    return pairs, from_rows(ones, occurrences["pair"].to_numpy(), np.searchsorted(at, starts), pairs.height)


def lexicon_of(sentences: pl.Series, wording: Wording) -> Lexicon:
    starts, codes, chunk_texts = _coded(_reworded(sentences, wording))
    chunks = classify(chunk_texts)
    own_stop_words = pl.select(word_key(pl.lit(pl.Series(wording.stop_words, dtype=pl.String)))).to_series()
    found = content_words(chunks, own_stop_words)
    uses = np.bincount(codes, minlength=chunks.height)[found["chunk"].to_numpy()]
    found = _with_names(found.with_columns(word=_ranks(pl.col("key")), uses=uses))
    found = found.with_columns(form=_ranks(pl.col("name")))
    forms = found.group_by("form").agg(pl.first("word", "key", "name"), pl.sum("uses")).sort("form")
    return Lexicon(starts, codes, chunks, found, forms)


def tokenize(papers: pl.DataFrame, wording: Wording) -> Tokens:
    """`papers` has the columns `title`, `abstract` and `text`."""
    sentences = split_sentences(papers)
    starts, codes, chunks, found, forms = lexicon = lexicon_of(sentences["sentence"], wording)
    words = _most_used(forms, "word").select("key", "name", is_pair=False)

    in_sentences = from_rows(np.ones(len(codes), np.float32), codes, starts, chunks.height)
    shape = (chunks.height, words.height)
    in_chunks, pieces = (
        incidence(each["chunk"].to_numpy(), each["word"].to_numpy(), shape)
        for each in (found, found.filter(role=Role.PIECE))
    )
    first_sentences = np.searchsorted(sentences["paper"].to_numpy(), np.arange(papers.height + 1))
    in_papers = from_rows(in_sentences.data, codes, starts[first_sentences], chunks.height)
    formulas = in_sentences @ chunks["is_formula"].to_numpy().astype(np.float32)
    pairs, pair_counts = _pairs(lexicon)
    return Tokens(
        papers.height,
        sentences.with_columns(length=np.diff(starts), formulas=formulas),
        pl.concat([words, pairs.with_columns(is_pair=pl.lit(True))]),
        sparse.hstack([in_sentences @ in_chunks, pair_counts], format="csr"),
        in_papers @ pieces,
    )
