"""Finds where reference lists start: under a heading, or else by the look of their first entries."""

import re
from collections.abc import Iterator
from itertools import pairwise

from kg.loader.sources.pdf.body.citation_marks import AUTHOR_FIRST, NUMBER, YEAR, cites, is_prose, number_of
from kg.loader.sources.pdf.layout.rows import TextRow
from kg.loader.text.folding import fold

# For text without spaces or accents.
_NAMES = (
    r"(?:supplementa(?:ry|l)|additional|selected|select|methods(?:only)?|cited|listof|notesand|lista?de)?"
    r"(?:refer[ea]n[cszt][a-z]{0,5}?|bibliogra(?:ph|f)[a-z]{1,3}|literatur[ea]?)"
    r"(?:and(?:foot)?notes|andlinks|andrecommendedreading|andfurtherreading|cite[de]s?|citadas?|consultada|list[ae]?"
    r"|bibliogra\w+|verzeichnis|hinweise|lijst|continued)?"
    r"|(?:works|sources)(?:cited|consulted)|(?:obras|trabajos)citad[ao]s|ouvragescites|(?:primary|secondary)sources"
    r"|quellen(?:undliteratur)?(?:verzeichnis)?|schrifttum|riferimenti(?:bibliografici)?|litteratur\w*|kallor|lahteet"
    r"|kirjallisuus|pismiennictwo|irodalom\w*|hivatkozasok|kaynak(?:lar|ca)|daftar(?:pustaka|rujukan)|rujukan"
    r"|tailieuthamkhao|viri|(?:seznam|popis)\w*literatur[ye]|βιβλιογραφια|αναφορεσ|(?:\w*список\w*)?л[иі]тератур[аыи]"
    rf"|список\w*(?:источников|джерел)|библиографи\w+|(?:主要)?(?:参考|參考|引用)?文[献獻]|{fold('참고문헌')}|المراجع|منابع"
)
_SECTION_NUMBER = r"(?:\d{1,2}|[ivx]{1,4}|[a-z])?"  # a letter may also be an ornament from a symbol font
_HEADING = re.compile(rf"{_SECTION_NUMBER}(?:{_NAMES}){{1,2}}")  # some journals print it in two languages
_NOTES = re.compile(rf"{_SECTION_NUMBER}(?:(?:end|foot)?not[ae]s?|anmerkungen|noten|примечания|注释)")
_LONGEST_HEADING = 50
_WORDS_ALONE = re.compile(r"[\W\d]{0,8}+[^\d=+<>,;{}\[\]−∈≤]{2,}+")  # a quick test that formulas fail
_FUSED = ("Ref", "REF", "Réf", "RÉF", "Lit", "LIT", "Bib", "BIB", "Wor", "WOR", "Лит", "ЛИТ", "Спи", "СПИ", "参考")
_INITIALS = re.compile(r"^(?:\w\.[ -]?)+")
_GIVEN_NAME_FIRST = re.compile(r"[A-ZÀ-Þ][\w-]+(?: [A-Z]\.?)* ([A-ZÀ-Þ][\w’-]+)(?:,| and|\.) [A-ZÀ-Þ]")
_JOINT = re.compile(r"[\s.:：—–]+|(?=[\[1])")
_LOOK_AHEAD = 36  # rows
_FEWEST_SORTED = 4


def is_list_heading(text: str) -> bool:
    return len(text) < _LONGEST_HEADING and bool(_WORDS_ALONE.fullmatch(text)) and _is_named(text, _HEADING)


def headings(rows: list[TextRow]) -> Iterator[tuple[int, str]]:
    """The position of each list's heading, and the start of the first entry if that shares its row."""
    for at, row in enumerate(rows):
        text = row.text
        if is_list_heading(text):
            yield at, ""
        elif text.startswith(_FUSED) and (entry := _after_heading(text)):
            yield at, entry


def endnotes_start(rows: list[TextRow]) -> int | None:
    """The position of the first note under a heading such as Notes."""
    firsts = (at for at in range(len(rows) - 1, 0, -1) if number_of(rows[at].text) == 1)
    return next((at for at in firsts if _is_named(rows[at - 1].text, _NOTES)), None)


def _is_named(text: str, names: re.Pattern[str]) -> bool:
    is_sentence_end = text[0].islower() and text[-1] in ".)"
    return not is_sentence_end and bool(names.fullmatch(fold(text).replace(" ", "")))


def _after_heading(text: str) -> str:
    for joint in reversed(list(_JOINT.finditer(text, 2, 30))):
        rest = text[joint.end() :]
        if (number_of(rest) == 1 or AUTHOR_FIRST.match(rest)) and _is_named(text[: joint.start()], _HEADING):
            return rest
    return ""


def numbered_start(rows: list[TextRow], number: int) -> int | None:
    """Where a list without a heading starts from this number, as physics journals print it."""
    labels = (str(number), f"[{number}]", f"({number})")
    for at in range(len(rows) - 1, len(rows) // 4 if number == 1 else -1, -1):
        if rows[at].text.startswith(labels) and number_of(rows[at].text) == number:
            ahead = [row.text for row in rows[at : at + _LOOK_AHEAD]]
            labelled = [text for text in ahead if 0 <= number_of(text) - number < 3]
            entries = ahead[: ahead.index(labelled[-1]) + 5]
            is_named = rows[at].text[0] == "[" or any(_family_name(NUMBER.sub("", text, 1)) for text in labelled)
            is_dated = sum(bool(YEAR.search(text)) for text in entries) >= 2
            if len(set(map(number_of, labelled))) == 3 and is_named and is_dated and not is_prose(" ".join(entries)):
                return at
    return None


def alphabetical_start(rows: list[TextRow]) -> int | None:
    """Where an author-year list without a heading starts: at the first of several authors who follow in order."""
    signed = [
        (at, name)
        for at, (above, row) in enumerate(pairwise(rows), 1)
        if not above.text.endswith((",", "-", " and", "&", ";")) and (name := _family_name(row.text))
    ]
    for count, (at, _) in enumerate(signed[: 1 - _FEWEST_SORTED]):
        near = {other: name for other, name in signed[count : count + 8] if other < at + _LOOK_AHEAD}
        ordered = sum(one <= other for one, other in pairwise(near.values()))
        if ordered >= max(_FEWEST_SORTED - 1, 0.7 * (len(near) - 1)) and (second := list(near)[1]) < at + 8:
            first, several = ([row.text for row in rows[at:stop]] for stop in (second, max(near) + 2))
            years = [text for text in several if YEAR.search(text)]
            if len(years) >= ordered and years[0] in first and not is_prose(" ".join(first)) and cites(several):
                return at
    return None


def _family_name(text: str) -> str:
    if AUTHOR_FIRST.match(text):
        return fold(_INITIALS.sub("", text))
    return fold(name[1]) if (name := _GIVEN_NAME_FIRST.match(text)) else ""
