"""Tells the kind of a work from what BibTeX, RIS, CSL, Zotero or a database calls it."""

import re
from functools import lru_cache

from kg.loader.records import Record
from kg.loader.sources.further_fields import GENRES, SUBTYPES

# The first pattern that a type matches decides.
_KINDS = {
    "inproceedings": "inproceedings|conf|cpaper|proceedings.(?:paper|article)|^proceeding$|会议",
    "incollection": "incollection|inbook|chap|section",
    "mastersthesis": "master|硕士",
    "phdthesis": "thes|dissertation|博士",
    "techreport": "report$|rprt|^reports -",
    "article": "article|jour|review|letter|editorial|mgzn|magazine|^j$|期刊",
    "book": "book|^b$|monograph|图书",
    "proceedings": "proceedings",
    "unpublished": "unp[bu]|manu?scr?i?pt",
    "misc": "misc|online|web|elec|blog|preprint|posted|software|data|^gen$|^document$",
}
_SUBTYPE_OF = {
    label: name
    for name, each in SUBTYPES.items()
    for label in (re.sub("[-_]", "", name), each.ris.lower(), *each.labels.split())
}
_PARTS = ("article", "inproceedings", "incollection")


def fill(record: Record, label: str) -> None:
    """Sets the record's kind, and keeps the subtype and genre that say more than that."""
    further = record.further
    record.kind, subtype = _kind(label)
    if "subtype" in further:
        subtype = _kind(further.pop("subtype"))[1] or subtype
    if subtype:
        record.kind, further["subtype"] = SUBTYPES[subtype].kind, subtype
    if genre := further.get("genre"):
        if record.kind == "phdthesis" != label.lower() and _kind(genre)[0] == "mastersthesis":
            record.kind = "mastersthesis"
        elif record.kind == "book" and genre == GENRES["proceedings"]:
            record.kind = "proceedings"
        # Databases put `Article` or a DOI there, which some styles would print.
        if record.kind in _PARTS or "10." in genre or genre == GENRES.get(record.kind):
            del further["genre"]


@lru_cache(maxsize=256)
def _kind(label: str) -> tuple[str, str]:
    label = label.strip().lower()
    kind = next((kind for kind, pattern in _KINDS.items() if re.search(pattern, label)), "")
    return kind, _SUBTYPE_OF.get(re.sub("[-_ ]", "", label), "")
