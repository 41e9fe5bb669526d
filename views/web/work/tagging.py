"""Reading and changing tags."""

from collections import defaultdict
from typing import Annotated, TypedDict

from fastapi import Body

from kg.loader.errors import UsageError
from kg.loader.records import EXCLUDE, INCLUDE
from kg.loader.text.cleaning import clean
from kg.queries import Id
from kg.views.web.work.routes import PaperIds, Routes

_LONGEST = 200
Names = Annotated[tuple[str, ...], Body(max_length=50)]


class PaperTags(TypedDict):
    id: str  # as it was asked for
    own: list[str]  # given in kg, and decisions from anywhere
    keywords: list[str]


class OwnTag(TypedDict):
    tag: str
    papers: int


class Tagged(TypedDict):
    papers: int


def _new_tag(typed: str) -> str:
    if not (tag := " ".join(clean(typed).split())):
        raise UsageError("A tag cannot be empty.")
    if len(tag) > _LONGEST:
        raise UsageError(f"That tag is too long. The limit is {_LONGEST} characters.")
    return tag


def add_to(routes: Routes) -> None:
    library = routes.live.library

    @routes.question("/own-tags")
    def own_tags() -> list[OwnTag]:
        """The tags that were given in kg, the commonest first."""
        counted = (OwnTag(tag=tag, papers=len(ids)) for tag, ids in library.own_tags().items())
        return sorted(counted, key=lambda each: -each["papers"])

    @routes.question("/tags", "POST")
    def tags(ids: PaperIds) -> list[PaperTags]:
        """Some papers' own tags and their sources' keywords. Send {"ids": […]}. It changes nothing."""
        aliases = library.aliases()
        held = {record["id"]: record["tags"] for record in library.records([aliases.get(id, "") for id in ids])}
        own = defaultdict[str, set[str]](lambda: {INCLUDE, EXCLUDE})
        for tag, papers in library.own_tags().items():
            for paper in held.keys() & papers:
                own[paper].add(tag.casefold())
        return [
            PaperTags(
                id=id,
                own=[tag for tag in held[paper] if tag.casefold() in own[paper]],
                keywords=[tag for tag in held[paper] if tag.casefold() not in own[paper]],
            )
            for id in ids
            if (paper := aliases.get(id, "")) in held
        ]

    @routes.write("/tag")
    def tag(ids: PaperIds, add: Names = (), remove: Names = ()) -> Tagged:
        """Give papers some tags and take others away. Send {"ids": […], "add": […], "remove": […]}."""
        if not (add or remove) or not all(map(str.strip, remove)):
            raise UsageError("Name a tag to add or to remove.")
        return Tagged(papers=len(library.tag([*map(Id, ids)], [*map(_new_tag, add)], remove)))
