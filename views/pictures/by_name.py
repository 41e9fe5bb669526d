"""From what a user names to its picture."""

from kg.loader.errors import UsageError
from kg.queries import lookup, pages
from kg.queries.snapshot import Snapshot
from kg.views.pictures import closeups
from kg.views.pictures.atlas import Atlas
from kg.views.pictures.picture import Picture

_MOST_IN_CLOSEUP = 300


def picture_of(snapshot: Snapshot, kind: str, name: str, count: int | None, explain: bool) -> Picture:
    """`kind` is paper, topic or author, which take a `name`; or topics, or library.

    The reasons for a whole library's links take seconds, so they wait for `explain`.
    """
    atlas = Atlas(snapshot)
    if kind in ("library", "topics"):
        from kg.views.pictures.overviews import MOST_PAPERS, library_map, topic_bubbles
        from kg.views.pictures.topic_fields import fields

        if kind == "topics":
            return topic_bubbles(atlas, fields(atlas))
        picture = library_map(atlas, fields(atlas), count or MOST_PAPERS)
        return atlas.explained(picture) if explain else picture
    if count and count > _MOST_IN_CLOSEUP:
        raise UsageError(f"-k is {count}, and a picture of one {kind} holds {_MOST_IN_CLOSEUP} at most.")
    if kind == "paper":
        return closeups.neighbourhood(atlas, lookup.paper_id(snapshot, name), count)
    if kind == "topic":
        topic = pages.topic(snapshot, lookup.topic_id(snapshot, name), count or closeups.TOPIC_PAPERS)
        return closeups.topic_papers(atlas, topic)
    author = pages.author(snapshot, lookup.author_id(snapshot, name), count or closeups.PEOPLE)
    return closeups.circle(atlas, author)
