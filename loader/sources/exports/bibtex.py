"""BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bibtexparser.entrypoint import parse_string
from bibtexparser.model import Block, Entry, ImplicitComment, ParsingFailedBlock, String

from kg.loader.records import Name, Problem, Record
from kg.loader.sources import values
from kg.loader.sources.decoding import read_text
from kg.loader.sources.exports.journal_macros import JOURNALS
from kg.loader.sources.exports.latex import to_text
from kg.loader.sources.field_names import field_of
from kg.loader.sources.fields import to_record
from kg.loader.sources.tidying import one_line
from kg.loader.text.names import has_foreign_separator, organisation, parse_name, split_names

# Broken entries are reported as problems, so the parser's own warnings would repeat them.
for _library in ("bibtexparser", "pylatexenc"):
    logging.getLogger(_library).setLevel(logging.CRITICAL)

_COMMENT_LINE = re.compile(r"\n[ \t]*%++[ \t]*+(?:@.*|[\w-]+[ \t]*=.*|[^{}\n]*(?=\n\s*(?:[\w-]+\s*=|[%}])))")
_KEYLESS = re.compile(r"@(?!string)\w+\{(?=\s*\w+\s*=\s*[{\"])", re.IGNORECASE)  # as EndNote writes
_LOST_ENTRY = re.compile(r"(?im)^[ \t]*title\s*=\s*[{\"]")
_SWALLOWED_FIELD = re.compile(r"[}\"\d]\s+[\w-]+\s*=\s*[{\"\d]")
_VERBATIM = ("doi", "url", "attachments", "arxiv")
_INHERITED = ("booktitle", "journal", "journaltitle", "year", "date", "volume", "number", "editor", "publisher")
_NAME_PART = re.compile(r"\s*(family|given|prefix|suffix)\s*=(.*)")
_NOTES = ("annote", "annotation", "comment", "review")  # the last two are JabRef's
_RENAMED = {"address": "place", "location": "place", "type": "genre", "note": "printed_note", "copyright": "rights"}


def read(path: Path) -> Iterator[Record | Problem]:
    return parse(read_text(path), path)


def parse(text: str, path: Path) -> Iterator[Record | Problem]:
    text = _COMMENT_LINE.sub("\n", "\n" + text)[1:]
    library = parse_string(_KEYLESS.sub(r"\g<0>,", text), parse_stack=[])
    strings: dict[str, str] = {}
    entries: list[tuple[Entry, dict[str, str]]] = []
    for block in map(_recovered, library.blocks):
        line = (block.start_line or 0) + 1
        if isinstance(block, String):
            strings[block.key.lower()] = _expanded(block.value, strings)
        elif isinstance(block, Entry) and (name := _lacks_comma(block)):
            yield Problem(f"entry {block.key!r} lacks a comma after its field {name!r}", line)
        elif isinstance(block, Entry):
            entries.append((block, _fields(block, strings)))
        elif isinstance(block, ParsingFailedBlock):
            cause = one_line(getattr(block.error, "abort_reason", str(block.error)))
            yield Problem(f"broken BibTeX entry: {cause:.200}", line)
        elif isinstance(block, ImplicitComment) and _LOST_ENTRY.search(block.comment):
            yield Problem("fields outside any entry: an `@` is missing, or a brace closes too early", line)
    by_key = {entry.key.lower(): fields for entry, fields in entries}
    for entry, fields in entries:
        if entry.entry_type != "xdata":
            parent = by_key.get((fields.get("crossref") or fields.get("xdata", "")).lower(), {})
            yield _record(entry, _inherited(parent) | fields, path)


def _recovered(block: Block) -> Block:
    """The entry that the parser set aside for a repeated key or field, since it is still a good one."""
    while isinstance(block, ParsingFailedBlock) and block.ignore_error_block is not None:
        block = block.ignore_error_block
    return block


def _lacks_comma(entry: Entry) -> str:
    """The field that ran into the next one, if any."""
    for field in entry.fields:
        if "=" in field.value and _SWALLOWED_FIELD.search(field.value) and len(_split(field.value, "=")) > 1:
            return field.key
    return ""


def _fields(entry: Entry, strings: dict[str, str]) -> dict[str, str]:
    fields: dict[str, str] = {}
    for field in entry.fields:
        # The parser counts a remark after the previous comma as part of the name.
        name = field.key.lower().rpartition("\n")[2].strip()
        value = _expanded(field.value, strings)
        if name in fields and field_of(name) == "tags":
            fields[name] += f"; {value}"
        elif name in fields and name in _NOTES:
            fields[name] += f"\0{value}"
        elif value:
            fields.setdefault(name, value)
    return fields


def _expanded(value: str, strings: dict[str, str]) -> str:
    """Joins the parts of `name # "text" # {text}`. The cap stops strings that double each other."""
    parts = [part.strip() for part in _split(value, "#")] if "#" in value else [value]
    return "".join(
        part[1:-1] if part[:1] + part[-1:] in ("{}", '""') else strings.get(part.lower(), part)[:10_000]
        for part in parts
    )


def _split(value: str, separator: str, *, quotes: bool = True) -> list[str]:
    """Splits at a pattern, but not within braces or quotes."""
    if not re.search(r'[\\{}"]', value):
        return re.split(separator, value)
    parts, start, depth, quoted = [], 0, 0, False
    for match in re.finditer(rf'\\.|[{{}}"]|({separator})', value):
        depth += (match[0] == "{") - (match[0] == "}")
        quoted ^= quotes and match[0] == '"' and depth == 0
        if match[1] and depth <= 0 and not quoted:
            parts.append(value[start : match.start()])
            start = match.end()
    return [*parts, value[start:]]


def _inherited(parent: dict[str, str]) -> dict[str, str]:
    fields = {name: parent[name] for name in _INHERITED if name in parent}
    return {"booktitle": parent["title"], **fields} if "title" in parent else fields


def _record(entry: Entry, fields: dict[str, str], path: Path) -> Record:
    if fields.get("year", "").startswith("{"):  # Web of Science's older exports have a second pair around each value
        fields |= {name: value[1:-1] for name, value in fields.items() if field_of(name) == "tags" and value[0] == "{"}
    for name in fields.keys() & {"note", *_NOTES}:
        if "RAYYAN-" in fields[name]:  # its quotes may be escaped, and are no umlauts
            fields[name] = fields[name].replace('\\"', '"')
    notes = [to_text(note) for name in _NOTES if name in fields for note in fields.pop(name).split("\0")]
    named: dict[str, Any] = {
        name: _decoded(field, value)
        for written, value in fields.items()
        if (field := field_of(name := _RENAMED.get(written, written))) or name in ("subtitle", "eprinttype")
    }
    named["annote"] = list(map(_unwrapped, notes))
    if "subtitle" in named:
        named["title"] = f"{named.get('title', '')}: {named['subtitle']}"
    if named.get("eprinttype", "").lower() in ("pubmed", "pmid"):
        named["pmid"] = named.pop("eprint", "")
    named.pop("key", None)  # BibTeX's sort key
    return to_record({**named, "citationkey": entry.key, "kind": entry.entry_type}, (entry.start_line or 0) + 1, path)


def _unwrapped(note: str) -> str:
    """Indented lines are wrapped ones."""
    return re.sub(r"\n[ \t]+", " ", note)


def _decoded(field: str, value: str) -> str | list[str] | list[Name]:
    if field == "venue" and value.strip("{} ") in JOURNALS:
        return JOURNALS[value.strip("{} ")]
    if field in ("authors", "editors", "translators"):
        people = _split(" ".join(value.split()), "(?i: and )", quotes=False)
        return [name for person in people for name in read_names(person.strip())]
    if field == "tags":
        tags = _split(value, ";", quotes=False)
        return [to_text(tag) for tag in (tags if len(tags) > 1 else _split(value, ",", quotes=False))]
    if field == "attachments":
        return re.sub(r"\{\\[^A-Za-z_&%#$]\{?\w\}?\}", lambda accent: to_text(accent[0]), value)
    if field == "printed_note":
        return _unwrapped(to_text(value))
    if field in _VERBATIM:
        return re.sub(r"\\url|\\(?=[_%&#$~])|[{}]", "", value)
    return to_text(value)


def _name_parts(latex: str) -> dict[str, str]:
    """The parts of BibLaTeX's extended format: `family=Berg, given=Ana, prefix=van, useprefix=true`."""
    matches = filter(None, map(_NAME_PART.fullmatch, _split(latex, ",", quotes=False)))
    return {match[1].replace("prefix", "non-dropping-particle"): to_text(match[2]).strip() for match in matches}


def read_names(latex: str) -> list[Name]:
    if "family" in latex and (parts := _name_parts(latex)):
        return values.names(parts)
    *given, last = _split(latex, " ", quotes=False)
    person = one_line(to_text(latex))
    if last.startswith("{") and last.endswith("}") and len(_split(last, ",", quotes=False)) == 1:
        if not given:
            return [organisation(person)]
        if "," not in person:  # `Ana {Ruiz Soto}`
            return [parse_name(to_text(f"{last}, {' '.join(given)}"))]
    if re.fullmatch(r"\{[^{},]+\},[^,;]+", latex):  # the braces hold the family name
        return [parse_name(person)]
    # People also type whole lists without "and".
    if ";" in person or person.count(",") > 1 or "." in person.partition(",")[0] or has_foreign_separator(person):
        return split_names(person)
    return [parse_name(person)]
