"""What a paper's note says, in Obsidian's Markdown. The paper's own text stays text."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from kg.loader.records import Name
from kg.loader.sources import values
from kg.loader.sources.exports.vault import ID_KEY, obsidian_tag, words_of
from kg.loader.text.folding import distinct_tags
from kg.queries.exports.cells import printable
from kg.queries.exports.works import work_of

Row = Mapping[str, Any]
Value = str | list[str]
_NEIGHBOURS, _SENTENCES = 10, 5
_FIELDS = ("year", "venue", "volume", "issue", "pages", "kind", "publisher", "doi", "arxiv", "pmid", "issn", "url")
# Markdown's marks, then Obsidian's comments, highlights and bare links, Dataview's `key:: value`, and a line's opening.
_MARKUP = re.compile(
    r"[\\`*_\[\]{}#|~$^@]|&(?=#?\w+;)|%(?=%)|(?<=%)%|=(?==)|(?<==)=|(?<=:):|:(?=//)|(?<=www)\.|^[>+=-]"
)
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")
_LONGEST_NAME = 120  # bytes, which leaves room for the folders in Windows's 260 characters
_DEVICE = re.compile(r"(?i)con|prn|aux|nul|(?:com|lpt)[\d¹²³]")  # of Windows


class Note(NamedTuple):
    id: str
    properties: dict[str, Value]
    body: str


def note_of(page: Row, targets: Mapping[str, str]) -> Note:
    """`page` is one of `Library.paper_pages`, and `targets` has what links to each paper that has a note."""
    sentences = sorted(page["key_sentences"][:_SENTENCES], key=lambda sentence: sentence["position"])
    sections = {
        "Abstract": _text(page["abstract"] or ""),
        "Key sentences": "\n".join(f"- {_text(sentence['text'])}" for sentence in sentences),
        "Similar papers": _links(page["similar"].get("combined", [])[:_NEIGHBOURS], targets),
        "Cites": _links(page["cites"], targets),
        "Cited by": _links(page["cited_by"], targets),
    }
    parts = [f"# {_text(page['title'] or page['id'])}", page["gist"] and f"> {_text(page['gist'])}"]
    parts += [f"## {heading}\n\n{text}" for heading, text in sections.items() if text]
    return Note(page["id"], properties_of(page), "\n" + "\n\n".join(filter(None, parts)) + "\n\n")


def file_stem(record: Row) -> str:
    """`Doe 2020 Bees in town`, in characters that every system and a link allow."""
    family = record["families"][0][:30] if record["families"] else ""
    stem = words_of(f"{family} {record['year'] or ''} {record['title'] or record['id']}", "-'")
    if len(stem.encode()) > _LONGEST_NAME:
        cut = stem.encode()[:_LONGEST_NAME].decode(errors="ignore")
        stem = cut.rpartition(" ")[0] if " " in cut[len(cut) // 2 :] else cut
    stem = stem.strip("-' ")
    return stem if stem and not _DEVICE.fullmatch(stem) else f"Paper {stem}".strip()


def properties_of(record: Row) -> dict[str, Value]:
    work = work_of(record)
    tags = distinct_tags(filter(None, map(obsidian_tag, work.tags)))
    properties: dict[str, Value] = {
        ID_KEY: work.id,
        "title": work.title,
        "authors": list(map(_person, work.authors)),
        "editors": list(map(_person, work.editors)),
        **{name: str(getattr(work, name) or "") for name in _FIELDS},
        **{name: value for name, value in work.further.items() if name != "database_notes"},
        "times_cited": "" if work.times_cited is None else str(work.times_cited),
        "notes": work.notes,
        "abstract": work.abstract if work.title in ("", work.abstract) else "",  # where the text would pass for a title
        "tags": tags,
        "keywords": work.tags if tags != work.tags else [],
        "aliases": list(filter(None, (work.title, work.id))),
    }
    return {
        name: list(map(_no_link, value)) if isinstance(value, list) else _no_link(value)
        for name, value in properties.items()
        if value
    }


def _no_link(value: str) -> str:
    """Obsidian follows a property that is a link as a whole. An invisible space, which `kg load` drops, stops that."""
    return "\u200b" * (value.startswith(("[", "![")) and value.endswith(("]", ")"))) + printable(value)


def _person(name: Name) -> str:
    return str(name) if values.names([str(name)]) == [name] else values.inverted(name)


def _text(text: str) -> str:
    """`<` opens both HTML and Templater's code, which heeds no backslash."""
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(printable(text).split()))
    return _NUMBERED.sub(r"\1\\\2", escaped.replace("<", "&lt;"))


def _links(papers: Iterable[Row], targets: Mapping[str, str]) -> str:
    return "\n".join(
        _link(paper["title"] or paper["id"], targets.get(paper["id"]), *paper["authors"][:1], paper["year"])
        for paper in papers
    )


@lru_cache(maxsize=1 << 17)
def _link(title: str, target: str | None, *byline: object) -> str:
    """Nothing can be escaped within a link, so its label leaves out what is more than text."""
    label = re.sub(":+", ":", words_of(title, "-'’,.:;?!()+–—"))
    shown = f"[[{target}|{label or target}]]" if target else _text(title)
    known = ", ".join(str(each) for each in byline if each)
    return f"- {shown} ({_text(known)})" if known else f"- {shown}"
