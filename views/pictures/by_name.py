"""Picks the picture for the library, its topics, a science map, or a named paper, topic or author."""

from kg.loader.errors import NotFoundError, UsageError
from kg.queries import Filters, Id, Library
from kg.queries.answers import Row
from kg.views.pictures import closeups
from kg.views.pictures.atlas import Atlas
from kg.views.pictures.picture import Picture
from kg.views.pictures.selections import as_selection

_MOST_IN_CLOSEUP = 300
_NO_FILTERS = Filters()


def picture_of(
    library: Library, kind: str, name: str, count: int | None, explain: bool, filters: Filters = _NO_FILTERS
) -> Picture:
    """The picture of the `kind` library or topics, or of the map, paper, topic or author called `name`.

    The reasons for links between papers can take seconds, so they wait for `explain`.
    """
    if count and count > _MOST_IN_CLOSEUP and kind not in ("library", "topics"):
        raise UsageError(f"-k is {count}, and a picture of one {kind} holds {_MOST_IN_CLOSEUP} at most.")
    if kind == "map":
        from kg.views.pictures.science_maps import science_map

        return science_map(library, name, filters, count)
    if filters == _NO_FILTERS:
        return _whole(library, kind, name, count, explain)
    # A name is looked up in the whole library, so that it means the same with any filters.
    name = _id(library, kind, name)
    with library.within(filters, also=[str(name)] if kind == "paper" else []) as part:
        if kind == "author":
            name = _same_author(library, part, name, filters)
        picture = _whole(part, kind, name, count, explain)
        if kind == "topic" and not picture.nodes:
            raise NotFoundError(f"No paper of the topic {name} passes the filters.")
        return as_selection(picture, kind, {topic["id"] for topic in part.topics() if not topic["papers"]})


def _id(library: Library, kind: str, name: str) -> str:
    query = {"paper": "cards", "topic": "topic", "author": "author"}.get(kind)
    arguments: Row = {kind: name}
    return Id(library.run(query, **arguments)[0]["id"]) if query else name


def _same_author(library: Library, part: Library, author: str, filters: Filters) -> Id:
    """A selection numbers its namesakes anew, so the person is found by their place on one of their papers."""
    if not (papers := library.papers(filters._replace(author=author), k=1)):
        raise NotFoundError(f"No paper of the author {author} passes the filters.")
    overviews = library.overview(), part.overview()
    before, after = (each.papers["author_ids"][each.rows[papers[0]["id"]]].to_list() for each in overviews)
    return Id(after[before.index(author)])


def _whole(library: Library, kind: str, name: str, count: int | None, explain: bool) -> Picture:
    atlas = Atlas(library)
    picture = _unexplained(atlas, kind, name, count)
    return atlas.explained(picture) if explain else picture


def _unexplained(atlas: Atlas, kind: str, name: str, count: int | None) -> Picture:
    library = atlas.library
    if kind in ("library", "topics"):
        from kg.views.pictures.library_maps import library_map, topic_bubbles
        from kg.views.pictures.topic_fields import topic_fields

        if kind == "topics":
            return topic_bubbles(atlas, topic_fields(atlas))
        return library_map(atlas, topic_fields(atlas), count)
    if kind == "paper":
        return closeups.neighbourhoods(atlas, [_id(library, kind, name)], count)[0]
    if kind == "topic":
        return closeups.topic_papers(atlas, library.topic(name, k=count or closeups.TOPIC_PAPERS))
    return closeups.circle(atlas, library.author(name, k=count or closeups.PEOPLE))
