"""Which paper or identifier each entry of a reference list names."""

from collections.abc import Sequence

from kg.loader.links.citations.catalogue import Catalogue, described, other_names
from kg.loader.text.identifiers import find_arxiv, find_doi
from kg.queries.answers import PaperPage, Reference
from kg.queries.snapshot import Snapshot


def references(snapshot: Snapshot, pages: Sequence[PaperPage]) -> list[list[Reference]]:
    """The graph knows whom a paper cites, and not by which entry. So the entries are matched with just those papers."""
    cited = snapshot.in_order("records", [paper["id"] for page in pages for paper in page["cites"]])
    catalogue = Catalogue(list(map(described, cited)))
    named = {name: at for at, paper in enumerate(cited) for name in other_names(paper["aliases"], paper["pmid"])}

    def reference(entry: str, cites: set[str]) -> Reference:
        at = named.get(entry, catalogue.find(entry)) if cites else None
        paper = cited[at] if at is not None and cited[at]["id"] in cites else {"id": None, "title": None}
        doi, arxiv = find_doi(entry) or None, find_arxiv(entry) or None
        return Reference(text=entry, id=paper["id"], title=paper["title"], doi=doi, arxiv=arxiv)

    cites = ({paper["id"] for paper in page["cites"]} for page in pages)
    return [[reference(entry, own) for entry in page["references"]] for page, own in zip(pages, cites, strict=True)]
