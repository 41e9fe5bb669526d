"""Papers and cited works as nodes that are labelled "Author year"."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import count, product
from string import ascii_lowercase
from textwrap import shorten

from kg.loader.links.citations.references import parse_reference
from kg.loader.links.fields import family_word
from kg.loader.text.identifiers import find_arxiv, find_doi
from kg.queries.answers import FullRecord, Row
from kg.views.pictures.atlas import public_address
from kg.views.pictures.picture import Node
from kg.views.wording import byline

_NAME = re.compile(r"(?:\b(?i:v[ao]n|de[nrl]?|d[aiu]|l[ae]) )*([^\s,;.:()]+)")


def _label(family: str, title: str, year: int | None) -> str:
    """As in a citation, a work without an author goes by the start of its title."""
    return f"{family or shorten(title, 24, placeholder='…').lstrip('…') or title[:24]} {year or 'n.d.'}"


def _first_family(reference: str) -> str:
    """The first author's family name as the reference prints it, but not in Web of Science's capitals."""
    lead = parse_reference(reference).lead
    family = next((name[0] for name in _NAME.finditer(reference) if lead and family_word(name[1]) == lead), lead)
    return family.title() if family.isupper() or family.islower() else family


def work_node(work: Row) -> Node:
    title, reference = work["title"] or work["reference"], work["reference"]
    return Node(
        work["id"],
        title,
        label=_label(_first_family(reference), title, work["year"]),
        text="" if title == reference else reference,
        year=work["year"],
        url=public_address({"doi": find_doi(reference), "arxiv": find_arxiv(reference), "url": None}),
    )


def paper_nodes(records: Sequence[FullRecord]) -> dict[str, Node]:
    return {
        paper["id"]: Node(
            paper["id"],
            paper["title"],
            label=_label(next(iter(paper["families"]), ""), paper["title"], paper["year"]),
            byline=byline(paper),
            text=paper["gist"] or "",
            year=paper["year"],
            url=public_address(paper),
        )
        for paper in records
    }


def tell_apart(nodes: list[Node]) -> list[Node]:
    """Equal labels become `Smith 2010a` and `Smith 2010b`, in the order of their titles."""
    namesakes = defaultdict(list)
    for node in sorted(nodes, key=lambda node: (node.title.casefold(), node.id)):
        namesakes[node.label.casefold()].append(node)
    for group in (group for group in namesakes.values() if len(group) > 1):
        suffixes = (letters for size in count(1) for letters in product(ascii_lowercase, repeat=size))
        for node, letters in zip(group, suffixes, strict=False):
            node.label += "".join(letters)
    return nodes
