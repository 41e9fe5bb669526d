"""The pages of a search's matches and of a draft's nearest papers."""

from collections.abc import Callable
from typing import Any

from kg.loader.errors import UsageError
from kg.queries import Filters
from kg.queries.answers import Row
from kg.views.pictures import closeups
from kg.views.web import marking, suggestions
from kg.views.web.filter_form import Form
from kg.views.web.lists import Part, page_count
from kg.views.web.pages import Pages

_RESULTS = 20


def _number(form: Form, name: str) -> int:
    typed = form.kept.get(name, "")
    return max(1, int(typed)) if typed.isdecimal() and len(typed) < 9 else 1


def paged(pages: Pages, form: Form, page: str, rows: str, length: int, ask: Callable[[Filters, int], Any]) -> Row:
    """One page of what `ask` gives for the filters and an offset, or what is wrong with the question or filters."""
    number, form = _number(form, "page"), form._replace(kept={**form.kept, "page": ""})
    failed, answer = form.attempt(lambda filters: ask(filters, (number - 1) * length))
    if answer is None:
        checked = pages.checked(form)
        return {"form": checked, "part": None, "problem": "" if checked.problem else failed.problem}
    if number > (last := page_count(answer["total"], length)):  # a tag can shorten a list
        number, answer = last, ask(form.filters(), (last - 1) * length)
    part = Part(answer[rows], answer["total"], number, lambda each: f"{page}{form.query(page=each)}#list", length)
    return {"form": form, "part": part, "problem": "", "answer": answer}


def _names(pages: Pages, query: str, form: Form) -> Part:
    """The filters narrow the full text's matches, so beside those no other papers are listed."""
    number, index = _number(form, "names"), pages.index
    if form.pairs:
        index = pages.once("index without papers", lambda: pages.index.remove(kind="papers"))
    rows, total = suggestions.suggestions(pages.atlas, index, query, _RESULTS, (number - 1) * _RESULTS)
    return Part(rows, total, number, lambda each: f"search.html{form.query(names=each)}#names", _RESULTS)


def search(pages: Pages, form: Form) -> str:
    query = form.kept["q"].strip()

    def ask(filters: Filters, offset: int) -> Any:
        if not query:
            raise UsageError("Type some words, a Boolean query or a DOI into the search box.")
        return pages.library.search_page(query, k=_RESULTS, offset=offset, filters=filters)

    names = _names(pages, query, form)
    results = paged(
        pages, form._replace(kept={"q": query, "page": form.kept["page"]}), "search.html", "matches", _RESULTS, ask
    )
    marks = results["part"] and marking.pattern_of(word for match in results["part"].rows for word in match["words"])
    return pages.render("search", root="", query=query, names=names, marks=marks, **results)


def draft(pages: Pages, text: str | None, form: Form) -> str:
    """`text` is None if none was sent, or if the explorer holds it no longer."""
    count = closeups.neighbour_count(pages.atlas)

    def ask(filters: Filters, offset: int) -> Any:
        if text is None:
            raise UsageError(form.kept["draft"] and "That draft is no longer in the explorer's memory. Paste it again.")
        if not text.strip():
            raise UsageError("Paste some text first.")
        return pages.library.similar_page(text=text, k=count, offset=offset, filters=filters)

    results = paged(pages, form, "draft.html", "hits", count, ask)
    part = results["part"]
    hits = part and part.number == 1 and part.rows  # the picture would call a later page's first hit the closest
    picture = pages.linked(closeups.around_draft(pages.atlas, hits)) if hits else None
    return pages.render("draft", root="", text=text or "", picture=picture, **results)
