"""Colours for topics and years."""

import colorsys
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache

from kg.views.pictures.picture import Key, Node, Picture, Shade

COLOURS = (
    *("#3b7dd8", "#f08a24", "#2fa573", "#de4f63", "#8f63d2", "#1fb0c4"),
    *("#d4b106", "#e070bd", "#82ad2b", "#a9714b", "#4b54b5", "#5d8a94"),
)
GREY = "#a5adb8"
_YEARS = ("#f2d16b", "#8fcf8a", "#35a7a8", "#2f6fb0", "#3b2f86")
_NAMED_TOPICS = 7


def _channels(colour: str) -> list[float]:
    return [byte / 255 for byte in bytes.fromhex(colour[1:])]


def _written(channels: Iterable[float]) -> str:
    return "#" + bytes(round(255 * channel) for channel in channels).hex()


def variant(colour: str, number: int) -> str:
    """A relative of `colour`, for the topics of one field. Successive numbers differ clearly."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(colour))
    turn, lift = ((number * step + 0.5) % 1 - 0.5 for step in (0.618, 0.382 + 0.045))
    return _written(colorsys.hls_to_rgb((hue + 0.05 * turn) % 1, lightness + 0.22 * lift, saturation - 0.3 * abs(lift)))


@cache
def _between(share: float) -> str:
    step = min(int(share * (len(_YEARS) - 1)), len(_YEARS) - 2)
    rest = share * (len(_YEARS) - 1) - step
    ends = zip(_channels(_YEARS[step]), _channels(_YEARS[step + 1]), strict=True)
    return _written(first + rest * (last - first) for first, last in ends)


def year_colours(years: Iterable[int | None]) -> dict[int, str]:
    """A colour per year, by rank so that one old classic does not squeeze all the rest into one colour."""
    known = sorted({year for year in years if year})
    return {year: _between(at / (len(known) - 1) if len(known) > 1 else 0.6) for at, year in enumerate(known)}


def local_shades(topics: list[str | None], names: Mapping[str, str]) -> tuple[list[Shade], list[Key]]:
    """Colours and legend for a close-up. The map's own colours would be too alike among neighbours."""
    common = [topic for topic, _ in Counter(filter(None, topics)).most_common()]
    named = common if len(common) <= _NAMED_TOPICS + 1 else common[:_NAMED_TOPICS]
    legend = [Key(names[topic], colour) for topic, colour in zip(named, COLOURS, strict=False)]
    if len(common) > len(named):
        legend.append(Key("other topics", GREY))
    keys = [min(at, len(named)) for at in range(len(common))]
    shades = [Shade(t, names[t], legend[key].colour, key) for t, key in zip(common, keys, strict=True)]
    return shades, legend


def cluster_shades(names: list[str]) -> tuple[list[Shade], list[Key]]:
    """Colours and legend for a science map's clusters, which come largest first."""
    legend = [Key(name, colour) for name, colour in zip(names, COLOURS, strict=False)]
    if len(names) > len(legend):
        legend.append(Key("smaller clusters", GREY))
    keys = [min(at, len(COLOURS)) for at in range(len(names))]
    return [Shade(str(at + 1), names[at], legend[key].colour, key) for at, key in enumerate(keys)], legend


def colour_of(picture: Picture, node: Node) -> str:
    if picture.colouring == "year":
        return picture.years.get(node.year or 0, GREY)
    return picture.topics[node.topic].colour if node.topic >= 0 else GREY
