"""Other spellings of a word: plural, British or American, and abbreviated."""

import re
from itertools import combinations

# Each pattern's group stays, and the letters follow it.
PLURALS = [
    (r"([a-z]{3})ies?$", "y"),
    (r"([a-z](?:ss|[aeiou]?[^aeiou]us|ias|ch|sh|x))es?$", ""),
    (r"([a-z]{2}[^s])s$", ""),
]
# Each pattern's two groups stay, and the letters go between them. Both spellings pass through all, so a word that is
# no variant, such as `precise`, only gets an odd form. They are for the singular, in lower case.
BRITISH_SPELLINGS = [
    (r"([a-z]{2}[^cft]|[a-z]t)our(|ed|ing|able|al|ite|hood|ful|less)\b", "or"),
    (r"([a-z]{3}[iy])s(e[dr]?|ing|ation|ational|able|ability)\b", "z"),
    (r"([a-z]{2}[bt])re()\b", "er"),
    (r"(\bh|\ban|\bp|\bg[iy]n|\bc|\bf|\borthop|[a-z]{3})[ao]e([mdsct][a-z]{2})", "e"),
    (r"()\boe([ds][a-z]{3})", "e"),
    (r"([a-z]{2}[aeu])ll(ed|er|ing|or)\b", "l"),
    (r"([a-z]{3}og)ue()\b", ""),
    (r"(gram)me()\b", ""),
    (r"(def|off|lic)ence()\b", "ense"),
    (r"(sul)ph()", "f"),
]
# What those rules may have taken away.
_RESTORED = [
    *(("or", "our"), ("z", "s"), ("er", "re"), ("e", "ae"), ("e", "oe"), ("l", "ll")),
    *(("og", "ogue"), ("gram", "gramme"), ("ense", "ence"), ("sulf", "sulph")),
]
_LONGEST_WORD = 40
ABBREVIATIONS = (
    "al. approx. ca. cf. Cf. Ch. Chap. Def. Dr. e.g. E.g. eg. Eq. eq. Eqn. eqn. Eqs. eqs. Fig. fig. Figs. i.e. I.e. "
    "ie. Mr. Mrs. Ms. No. pp. Prof. Prop. Ref. ref. Refs. resp. Sec. Sect. St. Tab. Thm. viz. Vol. vol. vs. w.r.t."
)


def common_form(word: str) -> str:
    """As `word_key` without Polars, for a word of plain small letters."""
    for plural, ending in PLURALS:
        word = re.sub(plural, rf"\g<1>{ending}", word)
    for british, american in BRITISH_SPELLINGS:
        word = re.sub(british, rf"\g<1>{american}\g<2>", word)
    return word


def possible_spellings(word: str) -> list[str]:
    """The word, and guesses that include all others of its `common_form`. Most are no words, or other words."""
    if len(word) > _LONGEST_WORD:
        return [word]
    form = common_form(word)
    changes = sorted((at.start(), at.end(), new) for old, new in _RESTORED for at in re.finditer(old, form))
    stems = [form, *(form[:start] + new + form[end:] for start, end, new in changes)]
    stems += (form[:a] + one + form[b:c] + two + form[d:] for (a, b, one), (c, d, two) in combinations(changes, 2))
    endings = (stem + ending for stem in stems for ending in ("", "s", "e", "es"))
    other_endings = (stem[:-1] + ending for stem in stems if stem.endswith("y") for ending in ("ie", "ies"))
    return list(dict.fromkeys([word, *endings, *other_endings]))


def shortens(piece: str, word: str) -> bool:
    """Whether `piece` can abbreviate `word`, as `jpn` does `japanese`."""
    letters = iter(word)
    return piece[0] == word[0] and all(letter in letters for letter in piece)
