"""What a run of characters between two spaces is: a word, a number or a piece of a formula."""

from collections.abc import Iterable
from enum import IntEnum

import polars as pl

from kg.loader.text.spellings import BRITISH_SPELLINGS, PLURALS
from kg.loader.text.stop_words import acronym_stop_words, stop_words

_IDEOGRAPHS = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}ー]"
_OPENING, _CLOSING = "([{\"'“‘«„¿¡*_", ")]}\"'”“’».,;:!?*_।॥،؛؟۔։።፣"
# Without modifier letters, since `Gˆm` is a symbol with a hat.
_LETTERS = r"[\p{Lu}\p{Ll}\p{Lt}\p{Lo}\p{M}0-9]+"
_JOINERS = "[-‐–—/'’\u200c\u200d־]"  # Persian and Indian scripts have invisible ones
_WORD = rf"^{_LETTERS}(?:{_JOINERS}{_LETTERS})*$"
_PIECE = rf"\p{{Hangul}}+|[{_LETTERS[:-1]}--\p{{Hangul}}]+"  # Korean glues its particles to `DNA`


class Role(IntEnum):
    WHOLE = 0
    PIECE = 1  # of a compound
    IDEOGRAPHS = 2


def word_key(spelling: pl.Expr) -> pl.Expr:
    """One key whatever the case, hyphens, accents and spelling, and for a noun and its plural. It is never shown."""
    key = spelling.str.to_lowercase().str.normalize("NFD").str.replace_all(_JOINERS, "")
    key = key.str.replace_all(r"([a-z])[\u0300-\u036f]+", "$1")
    for plural, ending in PLURALS:
        key = key.str.replace(plural, f"${{1}}{ending}")
    return spelt_american(key)


def spelt_american(key: pl.Expr) -> pl.Expr:
    for british, american in BRITISH_SPELLINGS:
        key = key.str.replace_all(british, f"${{1}}{american}${{2}}")
    return key


def _is_content(spelling: pl.Expr, own_stop_words: Iterable[str]) -> pl.Expr:
    is_long_enough = spelling.str.contains(r"\p{L}{3}|^\p{Lu}{2}|\p{Lu}[0-9]+\p{Lu}|\p{L}[0-9]{2}|^[2-6][DG]$|\p{Lo}")
    return (
        is_long_enough
        & (spelling.str.len_chars() <= 40)
        & (spelling.is_in(acronym_stop_words()) | ~spelling.str.to_lowercase().is_in(stop_words()))
        & ~pl.col("key").is_in(list(own_stop_words))
    )


def classify(chunks: pl.Series) -> pl.DataFrame:
    """Per chunk: its `core` without punctuation, and whether it is a word or formula and joins its neighbours."""
    chunk, core = pl.col("chunk"), pl.col("core")
    bare = chunk.str.strip_chars_start(_OPENING).str.strip_chars_end(_CLOSING)
    is_number = core.str.contains(r"^[-–—&$€£~±]?[0-9.,–:/%\-\[\]]*[a-e]?$|^\p{L}{3,}[.,]?\[[0-9,–-]+$")
    return (
        chunks.alias("chunk")
        .to_frame()
        .lazy()
        .with_columns(core=bare.str.replace(r"['’]s$|^[dlDL]['’]|[.,]?\[[0-9,–-]+$", ""))
        .with_columns(
            is_word=core.str.contains(_WORD) & core.str.contains(r"\p{L}[\p{L}\p{M}0-9]|^(?:[aAI가-힣]|[2-6][DG])$"),
            is_ideographic=core.str.contains(_IDEOGRAPHS),
            is_abbreviation=core.str.contains(r"^(?:\p{L}\.)+\p{L}$"),
        )
        .select(
            "core",
            "is_ideographic",
            is_word=pl.col("is_word") & ~pl.col("is_ideographic"),
            is_formula=~(pl.any_horizontal("is_word", "is_ideographic", "is_abbreviation") | is_number),
            joins_left=chunk.str.starts_with(core),
            joins_right=chunk.str.ends_with(core),
        )
        .collect()
    )


def _ideographic_words(text: str) -> list[str]:
    """Overlapping pairs of characters, which stand in for words in scripts without spaces."""
    return [text[at : at + 2] for at in range(max(1, len(text) - 1))]


def content_words(chunks: pl.DataFrame, own_stop_words: Iterable[str]) -> pl.DataFrame:
    """Rows of `chunk`, `spelling`, `key` and `role`: each word, and the parts of each compound."""
    core = pl.col("core")
    numbered = chunks.with_row_index("chunk")
    words = numbered.filter("is_word")
    whole = words.filter(~core.str.contains("[—/]")).select("chunk", spelling=core, role=Role.WHOLE)
    parts = words.filter(core.str.contains(rf"{_JOINERS}|[A-Za-z]\p{{Hangul}}")).select(
        "chunk", spelling=core.str.extract_all(_PIECE), role=Role.PIECE
    )
    runs = numbered.filter("is_ideographic").select(
        "chunk", spelling=core.str.extract_all(rf"{_IDEOGRAPHS}+|[A-Za-z][A-Za-z0-9]+"), role=Role.IDEOGRAPHS
    )
    runs = runs.explode("spelling").drop_nulls()
    pieces = [[run] if run.isascii() else _ideographic_words(run) for run in runs["spelling"]]
    runs = runs.with_columns(spelling=pl.Series(pieces, dtype=pl.List(pl.String)))
    return (
        pl.concat([whole, parts.explode("spelling"), runs.explode("spelling")])
        .lazy()
        .with_columns(key=word_key(pl.col("spelling")))
        .filter(_is_content(pl.col("spelling"), own_stop_words))
        .sort("chunk", maintain_order=True)
        .collect()
    )
