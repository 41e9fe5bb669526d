"""Tells the user's own notes from what databases put into the same fields, and takes the facts from the latter."""

import html
import re

from kg.loader.records import Record
from kg.loader.sources import reference_lists, screening_marks

_LINE_BREAK = re.compile(r"</(?:p|div|h\d|li|blockquote)>(?:; (?=<))?|<br ?/?>")
_TAG = re.compile(r"</?[a-z][^<>]*>")
_TIMES_CITED = re.compile(r"(?:Times Cited[\w ]*|[Cc]ited [Bb]y(?: \(since \d+\))?)(?: ?:\s*| (?=\d+\s*(?:;|$)))(\d+)")
_PMID = re.compile(r"(?m)(?:^|; )(?:PMID: *|(?=\d+\[pmid))(\d+)")
_DOI = re.compile(r"(?m)^DOI: *(10\.\S+)")
_REFERENCES = re.compile(r"(?m)(?:^|; )References: (?=.*\(\d{4}\))((?:.*;\n)*.*)")  # Scopus's
_DATABASE_LINE = re.compile(
    r"""(?: (?:Total\ )?Times\ Cited[\w ]* | Cited\ (?:By|References?\ Count) | Export\ Date | Query\ date | CODEN
      | Correspondence\ Address | Conference\ (?:code|name|date) | Funding\ (?:details|text)[\d ]* | Chemicals/CAS
      | Tradenames | Manufacturers | Molecular\ Sequence\ Numbers | Art\.\ No\. | Language\ of\ Original\ Document
      | Source(?=:\ Scopus) | ID(?=:\ *\S+$) | PMC?ID | doi | PT(?=:\ \w\b) | UT | M[13] | JID | LR ) \ ?:
    | cited\ by\ (?:\d+(?:;|$)|\(since) | \d+\ cites:
    | (?:Copyright|Last\ updated|Document\ feature|SubjectsTermNotLitGenreText|Name|Date\ (?:revised|created|completed)
      | Source[tT]ype|ObjectType|CODEN)\ -\  | (?:Source|Object)Type-
    | \S+\[(?:pmid|pmcid|pii)\] | \d{4}-\d\d-\d\d$ | \d\d-\d{4}/\w+$  # the last is a Chinese journal's number
    """,
    re.IGNORECASE | re.VERBOSE,
)
# From such a line on, all is the database's: Scopus's references, EBSCO's and Web of Science's whole record.
_DATABASE_REST = re.compile(r"(?ms)(?:^References: .*\(\d{4}\)|^Accession Number: |^ISI Document Delivery No).*")
_PUBMED_RECORD = re.compile(r"(?m)^(?:Journal Article|eng)$")  # as EndNote files it, below the authors' names
_LONGEST_REMARK = 200


def fill(record: Record, notes: list[str], extras: list[str]) -> None:
    """Gives the record its notes, and the fields that it lacks. `extras` are searched for those, and not kept."""
    notes, extras = screening_marks.take(record, list(map(_plain, notes)), extras)
    everything = "\n".join([*notes, *map(_plain, extras)])
    if record.times_cited is None and (count := _TIMES_CITED.search(everything)):
        record.times_cited = int(count[1][:9])
    if not record.pmid and ("PMID" in everything or "[pmid" in everything) and (pmid := _PMID.search(everything)):
        record.pmid = pmid[1]
    if not record.doi and extras and (doi := _DOI.search("\n".join(extras))):
        record.doi = doi[1]
    if not record.references and "References: " in everything and (listed := _REFERENCES.search(everything)):
        record.references = reference_lists.entries(listed[1].replace(";\n", "; "))
    record.notes, remarks = _own_and_others(notes)
    if remarks:
        record.further["database_notes"] = remarks
    if printed := record.further.get("printed_note"):
        record.further["printed_note"] = _own_and_others([screening_marks.before_marks(printed)])[0]


def _own_and_others(notes: list[str]) -> tuple[str, str]:
    """The user's lines, and the database's short remarks, without the authors' addresses."""
    own, others = [], []
    for note in notes:
        for line in () if _PUBMED_RECORD.search(note) else _DATABASE_REST.sub("", note).split("\n"):
            if not _DATABASE_LINE.match(line.strip()):
                own.append(line)
            elif len(line) <= _LONGEST_REMARK and "@" not in line and "Correspondence" not in line:
                others.append(line)
    return "\n".join(own), "\n".join(others)


def _plain(note: str) -> str:
    """Zotero's notes are HTML."""
    if not _LINE_BREAK.search(note):
        return note.replace("\r", "\n")
    lines = html.unescape(_TAG.sub("", _LINE_BREAK.sub("\n", note))).split("\n")
    return "\n".join(filter(None, map(str.strip, lines)))
