"""Picks the picture for the library, its topics, or a named paper, topic or author."""

from kg.loader.errors import UsageError
from kg.queries import Library
from kg.views.pictures import closeups
from kg.views.pictures.atlas import Atlas
from kg.views.pictures.picture import Picture

_MOST_IN_CLOSEUP = 300


def picture_of(library: Library, kind: str, name: str, count: int | None, explain: bool) -> Picture:
    """The picture of the `kind` library or topics, or of the paper, topic or author called `name`.

    The reasons for a whole library's links take seconds, so they wait for `explain`.
    """
    atlas = Atlas(library)
    if kind in ("library", "topics"):
        from kg.views.pictures.library_maps import MOST_PAPERS, library_map, topic_bubbles
        from kg.views.pictures.topic_fields import topic_fields

        if kind == "topics":
            return topic_bubbles(atlas, topic_fields(atlas))
        picture = library_map(atlas, topic_fields(atlas), count or MOST_PAPERS)
        return atlas.explained(picture) if explain else picture
    if count and count > _MOST_IN_CLOSEUP:
        raise UsageError(f"-k is {count}, and a picture of one {kind} holds {_MOST_IN_CLOSEUP} at most.")
    if kind == "paper":
        return closeups.neighbourhoods(atlas, [library.run("cards", paper=name)[0]["id"]], count)[0]
    if kind == "topic":
        return closeups.topic_papers(atlas, library.topic(name, k=count or closeups.TOPIC_PAPERS))
    return closeups.circle(atlas, library.author(name, k=count or closeups.PEOPLE))
