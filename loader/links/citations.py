"""Match references to papers."""

from collections.abc import Sequence

from kg.loader.records import Description
from kg.loader.text.folding import fold


def cited_papers(references: list[str], papers: Sequence[Description]) -> set[int]:
    text = fold(" ".join(references))
    return {at for at, paper in enumerate(papers) if len(paper.title) > 20 and fold(paper.title) in text}


def work_keys(references: list[str]) -> list[str]:
    return [fold(reference) for reference in references]
