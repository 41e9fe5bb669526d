"""The pages of papers and of authors."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from kg.views.pictures import closeups

if TYPE_CHECKING:
    from kg.views.web.pages import Pages


def papers(pages: "Pages", ids: list[str]) -> Iterator[str]:
    for page, picture in zip(pages.library.paper_pages(ids), closeups.neighbourhoods(pages.atlas, ids), strict=True):
        whys = {node.id: node.why for node in picture.nodes}
        undrawn = [row["id"] for row in page["similar"]["combined"] if row["id"] not in whys]
        whys |= zip(undrawn, pages.atlas.whys([(page["id"], other) for other in undrawn]), strict=True)
        author_ids = pages.atlas.paper(pages.atlas.rows[page["id"]])["author_ids"]
        yield pages.render(
            "paper", paper=pages.edition.shown(page), author_ids=author_ids, picture=pages.linked(picture), whys=whys
        )


def authors(pages: "Pages", ids: list[str]) -> Iterator[str]:
    for page in pages.library.author_pages(ids, k=closeups.PEOPLE):
        yield pages.render("author", author=page, picture=pages.linked(closeups.circle(pages.atlas, page)))
