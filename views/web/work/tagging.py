"""Reading and changing tags."""

from typing import Annotated, TypedDict

from fastapi import Body

from kg.loader.errors import UsageError
from kg.loader.text.cleaning import clean
from kg.queries import Id
from kg.views.web.api import Exact
from kg.views.web.work.routes import PaperIds, Routes

_LONGEST = 200
Names = Annotated[tuple[str, ...], Body(max_length=50)]


class OwnTag(TypedDict):
    tag: str
    ids: list[str]  # of those asked about, as they were named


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

    @routes.question("/own-tags", "POST")
    def own_tags(ids: PaperIds) -> list[OwnTag]:
        """The decisions and all tags given in kg, each with those of some papers that have it. Send {"ids": […]}."""
        aliases, tags = library.aliases(), library.own_tags()
        return [OwnTag(tag=tag, ids=[id for id in ids if aliases.get(id) in held]) for tag, held in tags.items()]

    @routes.question("/tags")
    def tags(id: Exact) -> list[str]:
        """All tags of a paper, with its sources' keywords."""
        return library.records([routes.present_id(id)])[0]["tags"]

    @routes.write("/tag")
    def tag(ids: PaperIds, add: Names = (), remove: Names = ()) -> Tagged:
        """Give papers some tags and take others away. Send {"ids": […], "add": […], "remove": […]}."""
        if not (add or remove) or not all(map(str.strip, remove)):
            raise UsageError("Name a tag to add or to remove.")
        return Tagged(papers=len(library.tag([*map(Id, ids)], [*map(_new_tag, add)], remove)))
