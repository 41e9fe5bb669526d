"""The works in the citations that Zotero, Mendeley, EndNote and Word itself embed in a document."""

import json
import re
from base64 import b64decode
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, fromstring

from kg.loader.records import Name, Problem, Record
from kg.loader.sources.documents.draft import Cited, cited_work
from kg.loader.sources.exports import json_records
from kg.loader.sources.exports.paths import Picker
from kg.loader.sources.exports.xml_formats import ENDNOTE
from kg.loader.sources.fields import to_record
from kg.loader.sources.tidying import tidy

_ENCODED = re.compile(r"(?s)(?:MENDELEY_CITATION_v3_|fldData )(.+)")
_WORD_TAGS = re.compile(r"(?:^\s*CITATION|\\m)\s+(\S+)")
_ENDNOTE = Picker(ENDNOTE.fields)
_WORD = Picker(
    {
        "title": "Title",
        "year": "Year",
        "venue": "JournalName ConferenceName BookTitle",
        "volume": "Volume",
        "pages": "Pages",
        "doi": "DOI StandardNumber",
        "url": "URL",
    }
)


def cited_works(codes: list[str], sources: Element | None, path: Path) -> tuple[list[Cited], int]:
    """Each work once, and the number of citations that are damaged. `sources` is Word's own list."""
    by_tag = {source.findtext("Tag", ""): source for source in (() if sources is None else sources)}
    found: list[Record | Problem] = []
    damaged = 0
    for code in dict.fromkeys(codes):
        try:
            found += _works(code, by_tag, path)
        except (ValueError, ParseError, LookupError, TypeError):
            damaged += 1
    tidied = (tidy(work) for work in found if isinstance(work, Record))
    return list(dict.fromkeys(cited_work("", work) for work in tidied if isinstance(work, Record))), damaged


def _works(code: str, by_tag: dict[str, Element], path: Path) -> Iterator[Record | Problem]:
    if encoded := _ENCODED.match(code):
        code = b64decode(f"{encoded[1]}==").decode(errors="replace")
    if "<EndNote>" in code:
        for record in fromstring(code[code.index("<EndNote>") : code.rindex(">") + 1]).iter("record"):
            yield to_record(_ENDNOTE(record), 1, path)
    elif '"citationItems"' in code:
        citation = json.JSONDecoder(strict=False).raw_decode(code, code.index("{", max(0, code.find("CSL_"))))[0]
        for item in citation["citationItems"]:
            yield from json_records.records(item["itemData"], 1, path)
    elif code.lstrip().startswith("CITATION"):
        for source in (by_tag[tag] for tag in _WORD_TAGS.findall(code)):
            people = source.iterfind("Author/Author/NameList/Person")
            names = [Name(person.findtext("Last", ""), person.findtext("First", "")) for person in people]
            yield to_record(_WORD(source) | {"authors": names}, 1, path)
