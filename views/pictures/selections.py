"""Fits a picture that was made from the selected papers alone to what it shows."""

from msgspec.structs import replace

from kg.views.pictures.picture import Picture


def _reworded(text: str) -> str:
    return text.replace("the library", "the selection")


def as_selection(picture: Picture, kind: str, empty_topics: set[str]) -> Picture:
    """A selection keeps all the library's topics, so those without a paper are taken out here."""
    picture.caption = f"Of the selected papers only. {_reworded(picture.caption)}"
    if kind == "library":
        picture.title = _reworded(picture.title)
    if kind == "topics":
        kept = [at for at, node in enumerate(picture.nodes) if node.id not in empty_topics]
        places = {old: new for new, old in enumerate(kept)}
        picture.nodes = [replace(picture.nodes[at], byline=_reworded(picture.nodes[at].byline)) for at in kept]
        picture.links = [
            replace(link, source=places[link.source], target=places[link.target])
            for link in picture.links
            if link.source in places and link.target in places
        ]
    keys = sorted({picture.topics[node.topic].key for node in picture.nodes if node.topic >= 0})
    picture.legend = [picture.legend[key] for key in keys]
    for shade in picture.topics:
        shade.key = keys.index(shade.key) if shade.key in keys else -1
    return picture
