"""The step that every record passes, so that a paper comes out the same from every format."""

import html
import re
from datetime import date

from kg.loader.records import Problem, Record
from kg.loader.sources.further_fields import ISSUED_BY_VENUE
from kg.loader.text.cleaning import clean
from kg.loader.text.folding import distinct_tags
from kg.loader.text.identifiers import find_arxiv, find_doi

_YEARS = range(1400, date.today().year + 6)
_PLACEHOLDER = re.compile(
    r"[\[(]?(?:no (?:abstract|title|source|keywords?)(?: (?:is|available|provided|found|for|this|article))*"
    r"|(?:abstract |title )?(?:not |un)available|n/a|na|nan|null|none|undefined|-+|\?"
    r"|#n/a|#name\?|#value!|#ref!)\.?[\])]?\.?",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&(?:amp;)*(#?\w{2,8};)")
_ATTRIBUTES = r"""(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s<>"']+))*\s*/?"""
_INLINE = "i|em|italic|sub|sup|inf|sc|scp|span"
_INLINE_TAG = re.compile(rf"</?(?:(?:jats:)?(?:{_INLINE})|mml:\w+){_ATTRIBUTES}>", re.IGNORECASE)
_STYLE_TAG = re.compile(rf"</?(?:jats:)?(?:a|b|u|bold|strong|underline|ext-link){_ATTRIBUTES}>", re.IGNORECASE)
_BLOCK_TAG = re.compile(
    rf"</?(?:p|br|div|h[1-6]|ul|ol|li|sec|title|abstract\w*|jats:[\w-]+){_ATTRIBUTES}>", re.IGNORECASE
)
_ANY_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_ABSTRACT_HEADING = re.compile(r"^(?:(?:Abstract|ABSTRACT)(?: ?[:.—–] ?| (?=[A-Z][a-z]* )))+")
_COPYRIGHT = re.compile(
    r"(?:(?:Crown )?Copyright:? ?)?(?:©|Ⓒ|\([cC]\)(?= ?(?:(?:19|20)\d\d\b|The Author|Author)))"
    r"|(?:(?<=[.?!] )|^)(?:(?:Crown )?Copyright:? (?:\([cC]\)|(?:19|20)\d\d\b)"
    r"|Published by (?:the )?[A-Z]|This article is protected by copyright|All rights reserved"
    r"|\(Psyc(?:INFO|Info) Database Record)"
)
# Scopus put the notice first for some years, often with no space behind it.
_OPENING_COPYRIGHT = re.compile(
    r"\A(?:Copyright )?© ?.{0,120}?(?:\b(?:Ltd\.?|B\.V\.)|(?<=[\w)]{2})\.)"
    r"(?: ?(?:Published by|All rights).{0,80}?(?:Ltd\.?|B\.V\.|(?<=\w\w)\.))* ?"
)
_COPYRIGHT_HINTS = ("©", "Ⓒ", "(c)", "(C)", "opyright", "Published by", "rights reserved")
_LONGEST_COPYRIGHT = 400
# The notices of EBSCO and ERIC, and PubMed's as Lens passes it on. They may be of any length.
_CLOSING_NOTICE = re.compile(
    r"\[(?:ABSTRACT FROM|PUBLICATION ABSTRACT)[A-Z ]*\]|Copyright of .{1,300}? is the property of "
    r"|<CopyrightInformation>|\(As Provided\)\s*$"
)
_NOTICE_HINTS = ("ABSTRACT", "Copyright", "(As Provided)")
_ISSN = re.compile(r"(?<!\d)(?<!\d-)(\d{4})[-‐– ]?(\d{3}[\dXx])(?!-?\d)")
_ISBN = re.compile(r"(?<![\d-])(?:97[89][- ]?)?\d(?:-?\d){8}-?[\dXx](?![\d-])")
_ONLINE_DATE = re.compile(r"\d{4}[/-]?\d\d[/-]?\d\d")  # which EndNote files as an article's edition
_PMID = re.compile(
    r"(?i)(?:(?:pubmed|pmid|medline)[: ]*|\S*(?:pubmed\.ncbi\.nlm\.nih\.gov|/pubmed)/)?([1-9]\d{0,8})/?(?:[?,].*)?"
)
_POSTAL_ADDRESS = re.compile(
    r"[.,;] (?:Available from|\d+ [A-Z]\w* |P\.? ?O\.? Box|Tel:|e-mail:|Web site:).*"
)  # ERIC's
_NEXT_ADDRESS = re.compile(r"[;,]? (?=https?://|[A-Z][A-Z\d] - )")
_RANGE_DASH = re.compile(r" ?[-‐‑–—]+ ?")


def tidy(record: Record, *, text_is_clean: bool = False) -> Record | Problem:
    """Normalises `record` in place. Tidying twice changes nothing more, so exports load back the same."""
    record.line = record.line or 1
    record.id = one_line(record.id)
    record.title = _heading(record.title)
    record.abstract = _abstract(record.abstract)
    record.text = (record.text if text_is_clean else clean(record.text)).strip()
    if not (record.title or record.abstract or record.text):
        return Problem("the record has no title, abstract or text", record.line)
    record.authors = [name for name in record.authors if name.family]
    record.editors = [name for name in record.editors if name.family]
    record.publisher = _heading(_POSTAL_ADDRESS.sub("", record.publisher))
    record.notes = clean(record.notes).strip()
    record.year = record.year if record.year and record.year in _YEARS else None
    record.venue = _heading(record.venue)
    record.volume = _value(record.volume)
    record.issue = _value(record.issue)
    record.pages = _RANGE_DASH.sub("-", _value(record.pages)).strip("-")
    record.references = [entry for entry in map(_value, record.references) if entry]
    record.tags = distinct_tags(filter(None, map(_tag, record.tags)))
    if record.kind in ("book", "techreport") and _heading(record.further.get("series", "")) == record.venue:
        record.venue = ""  # RIS has one tag for both
    if not record.venue and record.kind in ISSUED_BY_VENUE:
        record.venue, record.publisher = record.publisher, ""
    _tidy_further(record)
    _tidy_identifiers(record)
    return record


def one_line(text: str) -> str:
    """Clean text with single spaces."""
    if not (text.isascii() and text.isprintable()) or "`" in text:
        text = clean(text)
    if "\n" in text or "\t" in text or "  " in text:
        return " ".join(text.split())
    return text.strip()


def _value(text: str) -> str:
    if not text:
        return ""
    text = one_line(text)
    return "" if len(text) < 60 and _PLACEHOLDER.fullmatch(text) else text


def _tag(text: str) -> str:
    """Medical databases put a star before a paper's main subjects."""
    tag = _value(text)
    return _value(tag[1:]) if tag[:1] == "*" and tag[1:2].isalpha() else tag


def _unescaped(text: str) -> str:
    """Decode the HTML entities that end in a semicolon. `html.unescape` alone would change `R&D&notes`."""
    return _ENTITY.sub(lambda match: html.unescape(f"&{match[1]}"), text) if "&" in text else text


def _heading(text: str) -> str:
    """Drops a publisher's italics and subscripts. A title with any other tag is about markup, and stays."""
    plain = _unescaped(text)
    if "<" in plain:
        plain = _INLINE_TAG.sub("", plain) if "</" in plain else plain
        if _ANY_TAG.search(plain):
            return _value(text)
    return _value(plain)


def _abstract(text: str) -> str:
    text = _unescaped(text)
    if any(hint in text for hint in _NOTICE_HINTS):
        text = _CLOSING_NOTICE.split(text, maxsplit=1)[0]
    if "</" in text or "<br" in text or text.startswith("<p>"):
        text = re.sub(r"(?<=</AbstractText>);", "", text)
        text = _BLOCK_TAG.sub(" ", _STYLE_TAG.sub("", _INLINE_TAG.sub("", text)))
    text = _ABSTRACT_HEADING.sub("", _OPENING_COPYRIGHT.sub("", one_line(text), count=1))
    return _value(_without_copyright(text))


def _without_copyright(abstract: str) -> str:
    ending = abstract[-_LONGEST_COPYRIGHT:]
    if not any(hint in ending for hint in _COPYRIGHT_HINTS):
        return abstract
    for match in _COPYRIGHT.finditer(abstract, len(abstract) - len(ending)):
        before, notice = abstract[: match.start()].rstrip(), abstract[match.start() :]
        # A sign within a sentence marks a product's name.
        closes = before.endswith((".", "?", "!", ")", "]", '"', "”")) or re.match(r"\D{0,20}\d{4}\b", notice)
        if closes if before else len(notice) < 80:
            return before
    return abstract


def _tidy_further(record: Record) -> None:
    further = record.further
    numbers = f"{further['isbn']} {record.issn}" if "isbn" in further else record.issn  # RIS has one tag for both
    if len(numbers) > 9:
        further["isbn"] = " ".join(dict.fromkeys(_ISBN.findall(numbers))) or further.get("isbn", "")
    if further.get("second_venue") and _heading(further["second_venue"]) == record.venue:
        del further["second_venue"]
    if "book_edition" in further and _ONLINE_DATE.match(further["book_edition"]):
        del further["book_edition"]
    record.further = {name: tidied for name in sorted(further) if (tidied := _further_value(name, further[name]))}


def _further_value(name: str, text: str) -> str:
    return "\n".join(filter(None, map(_value, text.split("\n")))) if "note" in name else _value(text)


def _tidy_identifiers(record: Record) -> None:
    record.url = _value(record.url)
    if " " in record.url:
        record.url = "" if record.url.startswith("<Go to ISI>") else _NEXT_ADDRESS.split(record.url)[0]
    if record.issn:
        record.issn = ", ".join(dict.fromkeys("-".join(halves).upper() for halves in _ISSN.findall(record.issn)))
    # Other addresses hold DOIs too, but with paths behind them that cannot be told from the DOI.
    record.doi = find_doi(clean(record.doi)) or (find_doi(record.url) if "doi.org/" in record.url else "")
    record.arxiv = find_arxiv(record.arxiv)
    elsewhere = f"{record.url} {record.doi} {record.venue} {record.volume}"
    if not record.arxiv and ("arxiv" in elsewhere.lower() or record.venue == "CoRR"):
        record.arxiv = find_arxiv(elsewhere)
    pmid = _PMID.fullmatch(record.pmid.strip() or (record.url if "pubmed" in record.url else ""))
    record.pmid = pmid[1] if pmid else ""
