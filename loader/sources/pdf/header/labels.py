"""The labels that start the parts of a first page."""

import re
from typing import NamedTuple

from kg.loader.sources.pdf.layout.rows import TextRow


def _label(words: str) -> re.Pattern[str]:
    """One of the words, perhaps letter-spaced, on a row of its own or before a mark or a capital."""
    spaced = "|".join(" ?".join(word) for word in words.split())
    return re.compile(rf"[\[【]?(?i:{spaced})(?:\s*[-–—.:：|\]】]+\s*|$|\s+(?![a-zа-я]))")


ABSTRACT = _label(
    "abstract summary résumé resumen resumo zusammenfassung kurzfassung riassunto sommario samenvatting "
    "streszczenie аннотация резюме 摘要 要旨 概要 초록"
)
KEYWORDS = _label(
    "keywordsandphrases additionalkeywordsandphrases authorkeywords keywords keyword key-words indexterms "
    "mots-clés motsclés mots-clefs palabrasclave palavras-chave schlüsselwörter schlagwörter ключевыеслова "
    "关键词 關鍵詞"
)
FIRST_HEADING = re.compile(
    r"(?:(?:1|I)\.?\s*\|?\s*)?(?i:i ?ntroduc(?:tion|ción|ção)|einleitung|введение|引言)"
    r"(?:\b.{0,30}$|[.:—]|\s[-–—])|(?:1|I)\.?\s+[A-Z][^.]{2,50}$|(?i:(?:table of )?contents)$"
)
AFTER = re.compile(
    r"©|c ?[©⃝○]|Ó \d|\S? ?c? ?(?:19|20)\d\d (?:Elsevier|Published by|The Author)|Copyright\b"
    r"|(?:\d{4} )?(?:AMS|MSC|PACS|JEL|DOI)\b|(?i:(?:\d{4} )?mathematics subject class|ccs concepts"
    r"|categories and subject|general terms|acm reference|citation:|cite this|received:? \d|author summary"
    r"|trial registration|https?://doi|doi:)"
)
_IN_CONTENTS = re.compile(r"\. ?\. ?\. ?\.|^\w+ [\divx]+$")


class Passage(NamedTuple):
    rows: list[TextRow]
    lines: list[str]  # their text without the label


def find_label(rows: list[TextRow]) -> TextRow | None:
    labels = (row for row in rows if ABSTRACT.match(row.text) and not _IN_CONTENTS.search(row.text))
    return next((row for row in labels if not (row.text[0].islower() and row.text.endswith("."))), None)


def starts_other_part(row: TextRow) -> bool:
    return bool(
        KEYWORDS.match(row.text) or AFTER.match(row.text) or FIRST_HEADING.match(row.text) or ABSTRACT.match(row.text)
    )
