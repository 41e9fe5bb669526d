"""What the databases' JSON nests, or names in its own way. `paths.py` explains how `fields` is written.

The keys that `field_names.py` knows are read as well. A path with a dot is also the name of a column in a table.
"""

from typing import NamedTuple

from kg.loader.sources.further_fields import FURTHER


class JsonFormat(NamedTuple):
    sign: str  # keys that only this format has
    fields: dict[str, str]


# Where the answer of an API keeps its records, and where each of those keeps the paper.
WRAPPERS = (
    "items papers records results data works publications message.items message response.docs resultList.result "
    "articles citedPaper citingPaper"
)

OPENALEX = JsonFormat(
    sign="authorships primary_location abstract_inverted_index biblio ids",
    fields={
        "id": "id ids.openalex",
        "authors": "authorships.author.display_name authorships.raw_author_name",
        "venue": "primary_location.source.display_name primary_location.display_name host_venue.display_name "
        "primary_location.raw_source_name",
        "volume": "biblio.volume",
        "issue": "biblio.issue",
        "first_page": "biblio.first_page",
        "last_page": "biblio.last_page",
        "doi": "doi ids.doi",
        "pmid": "ids.pmid",
        "url": "primary_location.landing_page_url",
        "issn": "primary_location.source.issn primary_location.source.issn_l host_venue.issn",
        "publisher": "primary_location.source.host_organization_name host_venue.publisher",
        "abstract": "abstract abstract_inverted_index",
        "tags": "keywords.display_name mesh.descriptor_name",
    },
)
SEMANTIC_SCHOLAR = JsonFormat(
    sign="paperId externalIds externalids",
    fields={
        "kind": "publicationTypes~(Conference|Book.*) publicationTypes",
        "venue": "venue journal.name publicationVenue.name",
        "volume": "journal.volume",
        "pages": "journal.pages",
        "doi": "externalIds.DOI externalids.DOI",
        "arxiv": "externalIds.ArXiv externalids.ArXiv arxivId",
        "pmid": "externalIds.PubMed externalids.PubMed",
        "issn": "publicationVenue.issn",
    },
)
LENS = JsonFormat(
    sign="lens_id",
    fields={
        "venue": "source.title conference.name",
        "doi": "external_ids[type=doi].value",
        "pmid": "external_ids[type=pmid].value",
        "url": "source_urls.url",
        "issn": "source.issn.value",
        "publisher": "source.publisher",
        "tags": "mesh_terms.mesh_heading",
    },
)
ERIC = JsonFormat(
    sign="publicationdateyear peerreviewed",
    fields={
        "year": "publicationdateyear",
        "venue": "source",
        # The place reads `v12 n3 p101-109 Feb 2021`.
        "volume": r"sourceid~\bv(\d+)",
        "issue": r"sourceid~\bn(\d[\d-]*)",
        "pages": r"sourceid~\bp(\d[\d-]*)",
        "abstract": "description",
        "tags": "subject",
    },
)
EUROPE_PMC = JsonFormat(
    sign="authorString",
    fields={
        "authors": "authorList.author",
        "venue": "journalInfo.journal.title",
        "volume": "journalInfo.volume",
        "issue": "journalInfo.issue",
        "pages": "pageInfo",
        "issn": "journalInfo.journal.issn journalIssn",
        "tags": "keywordList.keyword",
    },
)
PUBLISH_OR_PERISH = JsonFormat(sign="ecc", fields={"venue": "source", "url": "article_url"})
ZOTERO = JsonFormat(  # its API, and Better BibTeX
    sign="itemType",
    fields={
        "authors": "creators[creatorType=^(author|presenter|inventor|programmer|$)]",
        "editors": "creators[creatorType=^editor]",
        "attachments": "attachments.path",
    },
)
CSL = JsonFormat(
    sign="citation-key issued container-title",
    fields={
        **{name: f"custom.{name}" for name in ("arxiv", "times_cited", "attachments")},
        **{name: f"custom.{name}" for name, each in FURTHER.items() if not each.csl},
        "month": r"issued.season~^(\D.*)",
        "printed_note": "note",
        "library_catalog": "source",
    },
)
FORMATS = (OPENALEX, SEMANTIC_SCHOLAR, LENS, ERIC, EUROPE_PMC, PUBLISH_OR_PERISH, ZOTERO, CSL)
