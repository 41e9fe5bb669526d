"""Ligatures that a font maps to no letters."""

import re

# Without a character map, TeX's fonts give their own codes: five in the old encoding and four in the new.
_TEX = dict(zip("\x0b\x0c\r\x0e\x0f\x1b\x1c\x1d\x1e", ["ff", "fi", "fl", "ffi", "ffl"] * 2, strict=False))
_IN_WORD = {code: re.compile(rf"{code}(?:(?<=[A-Za-z].)(?=[a-z]{{2}})|(?<![^\s(-].)(?=[a-z]{{2}}))") for code in _TEX}
_UNKNOWN = re.compile(r"\0")
# Which ligature a gap (_) stands for in common English words, tried in this order.
_WORDS = {
    "ffi": r"(?:e|su)_c|di_cul|\bo_c[ei]|tra_c|\ba_(?:n|li|rm)|su_x",
    "ffl": r"\bo_ine|shu_|\bba_",
    "ff": r"di_[eur]|[ea]_(?:ect|or)|\bo_(?:er|s|(?!\w))|[sb]u_er|st[aiu]_|(?:cut|trade|pay)o_",
    "fl": r"in_(?:u|a|ec|ow)|re_e[cx]|con_ic|brie_y"
    r"|(?:(?<!\w)|over|work)_(?:o[waou]|u[cixoe]|ex|a[tgwmv]|ip|igh)",
    "fi": r"(?<!\w)_(?:r[sme]|n[daie]|eld|gu|l[telm]|x[ei]|t[tsn]|ve|b[er]|sh|ft|del)|[a-z]i_(?:c|e|ab|ni)"
    r"|(?:de|con|re|in)_(?:n|de|gu|rm|ci)|(?:bene|pro|over)_[tlc]|satis_",
}
_GUESSES = [(letters, re.compile(pattern.replace("_", "\0"))) for letters, pattern in _WORDS.items()]


def restore_ligatures(text: str) -> str:
    for code, letters in _TEX.items():
        if code in text:
            text = _IN_WORD[code].sub(letters, text).replace(code, "")
    text = text.replace("\ufffd", "\0")
    return _UNKNOWN.sub(_guess, text) if "\0" in text else text


def _guess(gap: re.Match[str]) -> str:
    before = gap.string[max(gap.start() - 6, 0) : gap.start()].rpartition("\0")[2]
    after = gap.string[gap.end() : gap.end() + 4].partition("\0")[0]
    word = f"{before}\0{after}".lower()
    return next((letters for letters, pattern in _GUESSES if pattern.search(word)), "")
