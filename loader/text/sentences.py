"""Cutting papers into sentences."""

from enum import IntEnum

import polars as pl

from kg.loader.text.spellings import ABBREVIATIONS


class Part(IntEnum):
    TITLE = 0
    ABSTRACT = 1
    BODY = 2


_HOLD = "\x1f"  # stands for a space at which no sentence ends; cleaned text holds no control characters
_AFTER_OPEN_HYPHEN = "and and/or as but nor or to versus vs vs. bzw. oder und"  # as in `pre- and post-test`
_REPLACEMENTS = {
    **{f"{before}{word} ": f"{before}{word}{_HOLD}" for word in ABBREVIATIONS.split() for before in " ("},
    **{f"- {word} ": f"-{_HOLD}{word} " for word in _AFTER_OPEN_HYPHEN.split()},
    **{end: f"{end}\n" for end in "。！？।؟"},
    "\t": " ",
    "\xa0": " ",
}
# Within an abstract, exports put `;` or `[Results]` between its sections, and a copyright line after them.
_SECTION_END = r"((?:\p{L}{3}|[\d)%])\.)(?:; (\p{Lu})| (\[\p{Lu}\p{Ll}+\]|©|\([cC]\) ?\d{4}))"
_OPENERS = (
    "A|Also|Although|An|As|Assume|Because|But|By|Consider|Each|Finally|For|From|Furthermore|Given|Hence|Here|"
    "However|If|In|It|Let|Moreover|Note|Now|Observe|On|One|Our|Since|So|Such|Suppose|That|The|Then|There|"
    "Therefore|These|They|This|Thus|To|Using|We|When|While|With"
)


def _with_line_per_sentence(text: pl.Expr) -> pl.Expr:
    return (
        text.str.replace_many(_REPLACEMENTS)
        # A word that an earlier extraction left broken, such as `equiv- alence`.
        .str.replace_all(r"(\p{Ll}{2})- (\p{Ll})", "$1$2")
        # `i.i.d.`, `U.S.` and initials end a sentence only before a word that usually opens one.
        .str.replace_all(rf"\. ((?:{_OPENERS}),? )", ".\n$1")
        .str.replace_all(r"([ (.][A-Z]\.) ([A-Z]\.) ", f"$1{_HOLD}$2{_HOLD}")
        .str.replace_all(r"([ (.\x1f][A-Z]\.|\.[a-z]\.) ", f"$1{_HOLD}")
        .str.replace_all(r"""([.!?]["”’)]?) +(["“]?[\p{Lu}\p{Lo}])""", "$1\n$2")
        .str.replace_all(_HOLD, " ", literal=True)
    )


def split_sentences(papers: pl.DataFrame) -> pl.DataFrame:
    """From `title`, `abstract` and `text` to rows of `paper`, `part` and `sentence`, in reading order."""
    title = pl.col("title")
    # Capitals mark an acronym, except in a title that is all capitals.
    title = pl.when(title == title.str.to_uppercase()).then(title.str.to_lowercase()).otherwise(title)
    parts = {
        Part.TITLE: title,
        Part.ABSTRACT: _with_line_per_sentence(pl.col("abstract").str.replace_all(_SECTION_END, "$1\n$2$3")),
        Part.BODY: _with_line_per_sentence(pl.col("text")),
    }
    numbered = papers.lazy().with_row_index("paper")
    return (
        pl.concat(
            numbered.select("paper", part=pl.lit(part.value, pl.UInt8), sentence=text.str.split("\n"))
            for part, text in parts.items()
        )
        .sort("paper", "part")
        .explode("sentence")
        .with_columns(pl.col("sentence").str.strip_chars())
        .filter(pl.col("sentence") != "")
        # A body often repeats the abstract.
        .filter((pl.col("sentence").hash() + pl.col("paper")).is_first_distinct())
        .collect()
    )
