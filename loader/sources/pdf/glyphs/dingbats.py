"""Old TeX files name the glyphs of bitmap fonts by code, as `a101` for e. Those names also mean dingbats."""

from functools import cache

_E, _A = "❡", "❛"
_FEWEST = 3


def without_dingbats(text: str) -> str:
    """The letters that such a font meant, one for each dingbat."""
    if _E in text and _A in text and text.count(_E) >= _FEWEST:
        return text.translate(_letters())
    return text


@cache
def _letters() -> dict[int, str]:
    from fontTools.agl import toUnicode  # slow to import, and seldom needed

    meant = {code: chr(code) for code in range(27, 256)} | {16: "“", 17: "”", 21: "–", 22: "—"}
    dingbats = {toUnicode(f"a{code}", isZapfDingbats=True): letter for code, letter in meant.items()}
    return {ord(dingbat): letter for dingbat, letter in dingbats.items() if dingbat}
