"""A draft in Word's .docx format. Few people use its styles, so the parts are also found by their headings."""

import re
from collections.abc import Iterator
from pathlib import Path

from kg.loader.records import Name
from kg.loader.sources.documents import sections
from kg.loader.sources.documents.citation_keys import typed_keys
from kg.loader.sources.documents.draft import Cited, Draft
from kg.loader.sources.documents.word_citations import cited_works
from kg.loader.sources.documents.word_package import read_parts
from kg.loader.sources.documents.word_text import LIST_STYLE, Paragraph, Text
from kg.loader.sources.pdf.body.citation_marks import YEAR
from kg.loader.sources.pdf.body.list_starts import is_list_heading
from kg.loader.sources.pdf.header import labels
from kg.loader.sources.pdf.header.name_lists import names_in, readable
from kg.loader.text.folding import fold
from kg.loader.text.names import parse_name

_OPENING = 60  # paragraphs, which a title page with many addresses may fill
_LONGEST_ABSTRACT, _LONGEST_ENTRY, _SHORTEST_TITLE = 4000, 600, 20
_ABOVE_TITLE = re.compile(
    r"(?i)(?:\w+ ){0,2}(?:article|paper|manuscript)|original research|title(?: page)?:?|draft|running (?:head|title).*"
)
_TITLE_STYLE = re.compile(r"(?:paper|article|document|mdpi[\d._]*)?[ _]?title")
_AFTER_LIST = re.compile(r"(?i)(?:appendi|acknowledg|supplement|supporting inf|fig(?:ures?|\.)|tables?\b)(?!\w*,)")


def read(path: Path) -> Iterator[Draft]:
    parts = read_parts(path)
    text, draft = Text(parts), Draft()
    body = [each for each in text.paragraphs if not each.style.startswith("toc")]
    listed = _take_references(body)
    draft.abstract = _take_abstract(body)
    draft.title, draft.authors = _take_title_block(body)
    sections.fill(draft, [*(each.text for each in body), *text.notes])
    draft.cited, damaged = cited_works(text.codes, parts.get("Sources"), path)
    draft.cited += map(Cited, dict.fromkeys(typed_keys(draft.text)))
    if damaged:
        draft.omissions.append(f"{damaged} of its embedded citations were left out: they do not say which work")
    if not (listed or draft.cited or draft.references):  # the humanities cite in notes
        listed = list(filter(YEAR.search, text.notes))
    # The list mostly repeats the embedded citations, but people also type entries into it.
    titles = [fold(work.title) for work in draft.cited if len(work.title) >= _SHORTEST_TITLE]
    folded = {entry: fold(entry) for entry in listed}
    draft.references += [entry for entry in listed if not any(title in folded[entry] for title in titles)]
    yield draft


def _is_heading(paragraph: Paragraph) -> bool:
    return paragraph.style.startswith("heading")


def _take_references(body: list[Paragraph]) -> list[str]:
    entries = {at for at, each in enumerate(body) if each.style.endswith((LIST_STYLE, "references"))}
    headings = [at for at, each in enumerate(body) if is_list_heading(each.text)]
    for start, limit in zip(headings, [*headings[1:], len(body)], strict=False):
        ends = (at for at in range(start + 1, limit) if _is_heading(body[at]) or _AFTER_LIST.match(body[at].text))
        section = range(start + 1, next(ends, limit))
        # A chapter that is called "Literature" is prose.
        dated = [at for at in section if len(body[at].text) < _LONGEST_ENTRY and YEAR.search(body[at].text)]
        if 2 * len(dated) >= len(section):
            entries.update((start, *section))
    listed = [body[at].text for at in sorted(entries.difference(headings))]
    body[:] = [each for at, each in enumerate(body) if at not in entries]
    return [entry[number.end() :] if (number := sections.ENTRY_NUMBER.match(entry)) else entry for entry in listed]


def _take_abstract(body: list[Paragraph]) -> str:
    for start, first in enumerate(body[:_OPENING]):
        label = labels.ABSTRACT.match(first.text)
        if label and label[0].rstrip()[-1].isalpha() and label.end() < len(first.text) <= sections.LONGEST_TITLE:
            continue  # "Abstract Algebra for Bees"
        if not (label or first.style.endswith("abstract")):
            continue
        own = first.text[label.end() if label else 0 :]
        end, length = start + 1, 0
        while end < len(body) and length < _LONGEST_ABSTRACT and not _ends_abstract(body[end], body[end - 1]):
            end, length = end + 1, length + len(body[end].text)
        if length >= _LONGEST_ABSTRACT or end == len(body):  # nothing shows its end, so it is one paragraph
            end = start + (1 if own else 2)
        abstract = " ".join([own, *(each.text for each in body[start + 1 : end])])
        del body[start:end]
        return abstract
    return ""


def _ends_abstract(paragraph: Paragraph, before: Paragraph) -> bool:
    if before.style.endswith("abstract") and paragraph.style != before.style:
        return True
    is_introduction = labels.FIRST_HEADING.match(paragraph.text) and len(paragraph.text) < 60
    return _is_heading(paragraph) or bool(is_introduction or labels.KEYWORDS.match(paragraph.text))


def _take_title_block(body: list[Paragraph]) -> tuple[str, list[Name]]:
    opening = list(enumerate(body[:_OPENING]))
    styled = [at for at, each in opening if _TITLE_STYLE.fullmatch(each.style)]
    start = next(iter(styled or (at for at, each in opening if not _ABOVE_TITLE.fullmatch(each.text))), None)
    if start is None or len(body[start].text) > sections.LONGEST_TITLE:
        return "", []
    title, names = re.sub("(?i)^title: ", "", body.pop(start).text), []
    while start < len(body) and (body[start].style == "subtitle" or _ABOVE_TITLE.fullmatch(body[start].text)):
        start += 1
    start += start < len(body) and bool(re.fullmatch(r"(?i)authors?:?|by", body[start].text))
    prose = " ".join(each.text for each in body[: 2 * _OPENING])
    while start < len(body) and not _is_heading(body[start]) and (found := names_in(body[start].byline, prose)):
        names += found
        del body[start]
    return title, [parse_name(readable(name)) for name in names]
