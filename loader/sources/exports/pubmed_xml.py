"""PubMed's XML."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from kg.loader.errors import UnreadableError
from kg.loader.records import Problem, Record
from kg.loader.sources.exports.medline import as_article
from kg.loader.sources.fields import to_record

_ARTICLES = ("PubmedArticle", "PubmedBookArticle")
_PLACES = {
    "pmid": ["*/PMID"],
    "title": [".//ArticleTitle", ".//BookTitle"],
    "year": [".//PubDate/Year", ".//PubDate/MedlineDate"],
    "venue": [".//Journal/Title", ".//BookTitle"],
    "volume": [".//JournalIssue/Volume"],
    "issue": [".//JournalIssue/Issue"],
    "pages": [".//MedlinePgn"],
    "doi": ["*/ArticleIdList/ArticleId[@IdType='doi']", ".//ELocationID[@EIdType='doi']"],
    "tags": [".//Keyword", ".//DescriptorName"],
}


def read(path: Path) -> Iterator[Record | Problem]:
    parser: XMLPullParser[Element] = XMLPullParser(["start", "end"])
    start = 0
    with path.open("rb") as file:
        try:
            for number, line in enumerate(file, 1):
                parser.feed(line)
                for event in parser.read_events():
                    element = event[-1]
                    if not isinstance(element, Element) or element.tag not in _ARTICLES:
                        continue
                    if event[0] == "start":
                        start = number
                    else:
                        yield _record(element, start, path)
                        element.clear()
            parser.close()
        except ParseError as error:
            if not start:
                raise UnreadableError(f"the file is not valid XML: {error}") from error
            yield Problem(f"the XML is broken, and nothing after it was read: {error}", error.position[0])
    if not start:
        raise UnreadableError("the only XML that is read is PubMed's; export as RIS or BibTeX instead")


def _record(article: Element, line: int, path: Path) -> Record:
    named: dict[str, object] = {
        field: [_text(element) for place in places for element in article.iterfind(place)]
        for field, places in _PLACES.items()
    }
    named["abstract"] = [
        f"{part.get('Label')}: {_text(part)}" if part.get("Label") else _text(part)
        for part in article.iterfind(".//Abstract/AbstractText")
    ]
    named["authors"] = [
        {
            "family": author.findtext("LastName") or author.findtext("CollectiveName"),
            "given": author.findtext("ForeName") or author.findtext("Initials"),
            "suffix": author.findtext("Suffix"),
        }
        for author in article.iterfind(".//AuthorList/Author")
    ]
    named["references"] = [
        " ".join(map(_text, [*entry.iterfind("Citation"), *entry.iterfind(".//ArticleId[@IdType='doi']")]))
        for entry in article.iterfind(".//Reference")
    ]
    return as_article(to_record(named, line, path))


def _text(element: Element) -> str:
    return "".join(element.itertext())
