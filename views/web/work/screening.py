"""Screening. Each tab has a session, which the server keeps so that a reload loses no step."""

import threading
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Literal, TypedDict

from fastapi import Body, Query, Request, Response

from kg.queries import Filters
from kg.queries.answers import Candidate, ScreeningProgress
from kg.views.web.addresses import address
from kg.views.web.narrowing import Narrowing, form_of
from kg.views.web.work.routes import PaperId, Routes
from kg.views.wording import byline

if TYPE_CHECKING:
    from kg.queries.screening.session import Session

Action = Literal["show", "include", "exclude", "skip", "undo"]
Words = Annotated[str, Query(max_length=2000, description="What the review is about, to find a first paper.")]
_MOST_SESSIONS = 50


class Offer(Candidate):
    byline: str
    page: str


class Turn(TypedDict):
    outcome: str  # of the action, in words
    paper: Offer | None
    progress: ScreeningProgress
    can_undo: bool


def _turn(session: "Session", outcome: str) -> Turn:
    paper = session.next()
    offer = Offer(**paper, byline=byline(paper), page=address("papers", paper["id"])) if paper else None
    return Turn(outcome=outcome, paper=offer, progress=session.progress(), can_undo=session.can_undo)


def add_to(routes: Routes) -> None:
    library, deciding = routes.live.library, threading.Lock()

    @lru_cache(_MOST_SESSIONS)
    def session_of(name: str, filters: Filters, words: str) -> tuple["Session", threading.Lock]:
        return library.screening(filters, text=words), threading.Lock()

    def act(session: "Session", action: Action, id: str) -> str:
        if action == "show":
            return ""
        if action == "undo":
            return "Took back the last step." if session.undo() else "This session has no step to undo."
        if library.aliases().get(id) == "":
            return "That paper has been removed meanwhile."
        (paper,) = library.records([routes.present_id(id)])
        if action == "skip":
            session.skip(paper["id"])
            return f"Skipped: {paper['title']}"
        with deciding:  # two tabs are offered the same paper
            if held := session.decision_on(id):
                return f"Already {held}d elsewhere, and left so: {paper['title']}"
            session.decide(id, action)
        return f"{action.capitalize()}d: {paper['title']}"

    @routes.write("/screen")
    def screen(
        filters: Narrowing,
        session: Annotated[str, Body(max_length=100)],
        action: Annotated[Action, Body()] = "show",
        id: PaperId = "",
        words: Words = "",
    ) -> Turn:
        """Take a step, and get the next paper. Send {"session": any name, "action": …, "id": …}.

        The actions are show, include, exclude, skip and undo. A paper that is decided already stays so.
        """
        hashable = filters._replace(tags=tuple(filters.tags), without_tags=tuple(filters.without_tags))
        sitting, lock = session_of(session, hashable, words.strip())
        with lock:
            return _turn(sitting, act(sitting, action, id))

    @routes.pages.get("/screen.html")
    def screen_page(request: Request) -> Response:
        return routes.page("screen", form=form_of(request, "words"))

    @routes.pages.get("/prisma.html")
    def prisma() -> Response:
        return routes.page("prisma", status=library.status())
