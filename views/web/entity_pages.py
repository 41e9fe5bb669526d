"""The pages of papers and of authors."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from kg.queries import Library
from kg.queries.answers import PaperPage
from kg.views.pictures import closeups

if TYPE_CHECKING:
    from kg.views.web.pages import Pages

_EVERY_ROW = 1_000_000


def _whys(library: Library, papers: list[PaperPage]) -> dict[tuple[str, str], dict[str, str]]:
    """By paper and model, the reasons for each neighbour."""
    whys: dict[tuple[str, str], dict[str, str]] = {}
    for model in papers[0]["similar"] if papers else ():
        pairs = [(paper["id"], row["id"]) for paper in papers for row in paper["similar"][model]]
        for (paper, other), reasons in zip(pairs, library.why_each(pairs, model), strict=True):
            whys.setdefault((paper, model), {})[other] = reasons["why"]
    return whys


def papers(pages: "Pages", ids: list[str]) -> Iterator[str]:
    found, is_published = pages.library.paper_pages(ids), pages.edition.is_published
    whys, pictures = _whys(pages.library, found), closeups.neighbourhoods(pages.atlas, ids)
    for paper, picture, references in zip(found, pictures, pages.library.references(found), strict=True):
        yield pages.render(
            "paper",
            paper=pages.edition.shown(paper),
            author_ids=pages.atlas.paper(pages.atlas.rows[paper["id"]])["author_ids"],
            picture=pages.linked(picture),
            whys={model: whys.get((paper["id"], model)) for model in paper["similar"]},
            references=references,
            has_file=not is_published and Path(paper["file"] or "").is_file(),
        )


def authors(pages: "Pages", ids: list[str]) -> Iterator[str]:
    for author in pages.library.author_pages(ids, k=_EVERY_ROW):
        drawn = author | {
            "coauthors": author["coauthors"][: closeups.PEOPLE],
            "kindred": author["kindred"][: closeups.PEOPLE],
        }
        picture = pages.linked(closeups.circle(pages.atlas, drawn))
        yield pages.render("author", author=author, kindred=drawn["kindred"], picture=picture)
