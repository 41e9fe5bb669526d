"""The XML formats. `paths.py` explains how `fields` is written. Names are without their namespaces."""

from typing import NamedTuple


class XmlFormat(NamedTuple):
    sign: str  # matches an opening tag that only this format has
    records: str  # the elements that are records; without any, those below the root, which may refer to each other
    fields: dict[str, str]
    is_paper: str = "."  # a path that finds something in each record that is a paper


PUBMED = XmlFormat(
    sign="<Pubmed(?:Book)?Article",
    records="PubmedArticle PubmedBookArticle",
    fields={
        "kind": "=article",
        "title": r".//ArticleTitle~^(.*[^.\s]) .//VernacularTitle .//BookTitle",
        "authors": "*/Article/AuthorList/Author .//AuthorList[@Type='authors']/Author",
        "editors": ".//AuthorList[@Type='editors']/Author",
        "year": ".//PubDate/Year .//PubDate/MedlineDate",
        "venue": ".//Journal/Title .//BookTitle",
        "volume": ".//JournalIssue/Volume",
        "issue": ".//JournalIssue/Issue",
        "pages": ".//MedlinePgn",
        "doi": "*/ArticleIdList/ArticleId[@IdType='doi'] .//ELocationID[@EIdType='doi']",
        "pmid": "*/PMID",
        "issn": "*/Article/Journal/ISSN */MedlineJournalInfo/ISSNLinking",
        "publisher": "*/Book/Publisher/PublisherName",
        "abstract": ".//Abstract/AbstractText",
        "tags": ".//Keyword .//DescriptorName",
        "references": ".//Reference",
    },
)
ENDNOTE = XmlFormat(  # also from Mendeley and Zotero
    sign="<(?:ref-type|rec-number|source-app|titles)",
    records="record",
    fields={
        "kind": "ref-type/@name",
        "title": "titles/title titles/translated-title titles/short-title",
        "authors": "contributors/authors/author",
        "editors": "contributors/secondary-authors/author",
        "year": "dates/year dates/pub-dates/date",
        "venue": "titles/secondary-title periodical/full-title titles/alt-title",
        "volume": "volume",
        "issue": "number issue",
        "pages": "pages",
        "doi": "electronic-resource-num",
        "pmid": ".[remote-database-provider='NLM']/accession-num .[remote-database-name='PubMed']/accession-num",
        "url": "urls/related-urls/url urls/web-urls/url",
        "issn": "isbn",
        "publisher": "publisher",
        "abstract": "abstract",
        "tags": "keywords/keyword",
        "attachments": "urls/pdf-urls/url",
        "notes": "research-notes",
        "extra": "notes",
        "language": "language",
        "book_edition": "edition",
        "place": "pub-location",
        "short_title": "titles/short-title",
        "accession": "accession-num",
    },
)
ZOTERO_RDF = XmlFormat(
    sign="<z:itemType",
    records="",
    is_paper=".[itemType][itemType!='attachment'][itemType!='note']",
    fields={
        "kind": "itemType",
        "id": "citationKey",
        "title": "title",
        "authors": "authors//Person presenters//Person inventors//Person programmers//Person",
        "editors": "editors//Person",
        "year": "date",
        "venue": "isPartOf/Journal/title isPartOf/Book/title isPartOf/*/title presentedAt/*/title",
        "volume": "isPartOf/*/volume volume",
        "issue": "isPartOf/*/number number",
        "pages": "pages",
        "doi": r"identifier~^DOI\s(.+) isPartOf/*/identifier~^DOI\s(.+)",
        "url": "identifier/URI/value",
        "issn": r"identifier~^ISSN\s(.+) isPartOf/*/identifier~^ISSN\s(.+)",
        "publisher": "publisher/*/name",
        "abstract": "abstract",
        "tags": "subject subject/AutomaticTag/value",
        "attachments": "link/Attachment/path/@resource link/Attachment/resource/@resource",
        "notes": "isReferencedBy/Memo/value",
        "extra": "description",
        "isbn": r"identifier~^ISBN\s(.+) isPartOf/*/identifier~^ISBN\s(.+)",
        "language": "language",
        "series": ".//isPartOf/Series/title",
        "book_edition": "edition",
        "place": "publisher/*/adr/Address/locality",
        "short_title": "shortTitle",
        "accessed": "dateSubmitted",
    },
)
FORMATS = (PUBMED, ENDNOTE, ZOTERO_RDF)
