"""Applies the fields of the user's corrections to papers."""

from collections.abc import Container, Iterable, Mapping
from typing import Any

from kg.loader.records import Corrections, Paper
from kg.loader.text.identifiers import find_arxiv, find_doi
from kg.loader.text.names import parse_name

_SHOWN_IDS = 5


def unknown_ids(corrections: Corrections, known: Container[str]) -> list[str]:
    """A note for each setting that names papers which the library never had."""
    named: dict[str, Iterable[Iterable[str]]] = {
        "papers": [corrections.papers],
        "same_papers": corrections.same_papers,
        "different_papers": corrections.different_papers,
        "removed": [corrections.removed],
        "tags": [*corrections.tags_added.values(), *corrections.tags_removed.values()],
    }
    notes = []
    for setting, groups in named.items():
        if unknown := list(dict.fromkeys(name for group in groups for name in group if name not in known)):
            more = f" and {len(unknown) - _SHOWN_IDS} more" if len(unknown) > _SHOWN_IDS else ""
            shown = ", ".join(unknown[:_SHOWN_IDS])
            notes.append(f"The corrections name no paper in `{setting}`: {shown}{more}. `kg papers` lists the ids.")
    return notes


def correct_papers(papers: Mapping[str, Paper], corrections: Corrections) -> None:
    """`papers` holds each paper under all its aliases."""
    for alias, fields in corrections.papers.items():
        if alias in papers:
            for name, value in fields.items():
                setattr(papers[alias], name, _field_value(name, value))
            if "venue" in fields:
                papers[alias].edition = ""


def _field_value(name: str, value: Any) -> object:
    if name in ("authors", "editors"):
        return [author for author in map(parse_name, value) if author.family]
    if name == "doi":
        return find_doi(value) or value.lower()
    return (find_arxiv(value) or value) if name == "arxiv" else value
