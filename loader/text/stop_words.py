"""The words that say nothing of a text's subject."""

from functools import cache
from pathlib import Path

# Any other stop word in capitals is taken for an acronym, as ALS and WHO are.
_IN_HEADINGS = (
    "AN AND ANY ARE AS AT BE BUT BY CAN DE DO DOI FIG FOR HAS HOW IF II III IN IS IT ITS IV LA LET MAX MIN NOT OF ON "
    "ONE OR OUR SEE THE TO TWO UP USE VIA VOL VS WAS WE WHY"
)


@cache
def stop_words() -> frozenset[str]:
    return frozenset(Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").split())


@cache
def acronym_stop_words() -> frozenset[str]:
    short = (word.upper() for word in stop_words() if len(word) in (2, 3) and word.isascii())
    return frozenset(short).difference(_IN_HEADINGS.split())
