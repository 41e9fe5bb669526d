"""A picture as SVG or PNG, as wide as a journal's page. All lengths are points, from the top left."""

import io
import warnings
from collections.abc import Iterable
from itertools import islice
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke

from kg.views.pictures import fonts
from kg.views.pictures.label_places import Box, Space, beside
from kg.views.pictures.palette import GREY, colour_of
from kg.views.pictures.picture import Key, Picture

_WIDTH, _HEIGHT, _TOP, _SIDE = 720, 470, 50, 16
_INK, _MUTED = "#1d2733", "#5d6b7b"
_LEGEND_COLUMNS, _LEGEND_ROW = 3, 13
_CENTRED: dict[str, Any] = {"ha": "center", "va": "center", "linespacing": 1.1, "zorder": 4}
_MOST_YEARS, _MOST_TITLES = 12, 50
_MOST_STRETCH = 1.35


def _legend(picture: Picture) -> list[Key]:
    if picture.colouring == "topic":
        return picture.legend
    years = list(picture.years)
    shown = dict.fromkeys([*years[:: 1 + len(years) // _MOST_YEARS], *years[-1:]])
    unknown = [Key("no year", GREY)] if any(node.year is None for node in picture.nodes) else []
    return [Key(str(year), picture.years[year]) for year in shown] + unknown


def _paler(colours: list[str], white: float) -> Any:
    return (1 - white) * np.array([to_rgb(colour) for colour in colours]) + white


class _Sheet:
    def __init__(self, picture: Picture, is_vector: bool) -> None:
        self.picture, self.is_vector, self.legend = picture, is_vector, _legend(picture)
        self.columns = _LEGEND_COLUMNS if picture.colouring == "topic" else _MOST_YEARS + 2
        height = _HEIGHT + 22 + _LEGEND_ROW * -(-len(self.legend) // self.columns)
        self.figure = Figure(figsize=(_WIDTH / 72, height / 72))
        self.axes = self.figure.add_axes((0, 0, 1, 1), xlim=(0, _WIDTH), ylim=(height, 0))
        self.axes.set_axis_off()
        rims = [(node.x + reach, node.y + reach) for node in picture.nodes for reach in (node.radius, -node.radius)]
        is_overview = picture.dense or picture.kind == "topics"
        points, margin = np.array(rims or [(0, 0)]), (30, 10) if is_overview else (56, 24)
        self.middle = (points.max(0) + points.min(0)) / 2
        room = np.array([_WIDTH, _HEIGHT - _TOP]) - 2 * np.array(margin)
        scales = room / np.maximum(np.ptp(points, axis=0), 1)
        self.scales = np.minimum(scales, scales.min() * _MOST_STRETCH)
        self.spots = self.on_sheet([(node.x, node.y) for node in picture.nodes])
        self.radii = np.array([node.radius for node in picture.nodes]) * min(scales.min(), 260)
        circles = [] if is_overview else np.column_stack([self.spots, self.radii]).tolist()
        self.space = Space(_WIDTH, _HEIGHT, circles)
        self.space.take(Box(_WIDTH / 2, _TOP / 2 - 3, _WIDTH, _TOP - 6))

    def on_sheet(self, points: list[tuple[float, float]]) -> Any:
        return (np.reshape(points, (-1, 2)) - self.middle) * self.scales + (_WIDTH / 2, (_HEIGHT + _TOP) / 2)

    def draw_links(self) -> None:
        links = [] if self.picture.dense else self.picture.links
        if self.picture.measures:
            links = links[: self.picture.measures.drawn_links]
        heaviest = max((link.weight for link in links if link.relation != "cites"), default=1) or 1
        for link in links:
            ends = self.spots[[link.source, link.target]]
            if link.relation == "cites":
                arrow = {"arrowstyle": "-|>", "color": _MUTED, "lw": 0.5, "alpha": 0.6, "mutation_scale": 7}
                arrow |= {"shrinkB": self.radii[link.target], "connectionstyle": "arc3,rad=0.15"}
                self.axes.annotate("", ends[1], ends[0], arrowprops=arrow, zorder=1)
                continue
            is_kindred = self.picture.kind == "authors" and link.relation == "similar"
            strength, style = (0.3, "dashed") if is_kindred else (link.weight / heaviest, "solid")
            line = LineCollection([ends], colors=_MUTED, linewidths=0.35 + 1.3 * strength, linestyles=style)
            line.set(alpha=0.16 + 0.3 * strength, zorder=1)
            self.axes.add_collection(line, autolim=False)

    def _discs(self, spots: Any, radii: Any, **style: Any) -> None:
        self.axes.scatter(spots[:, 0], spots[:, 1], np.square(2 * radii), **style)

    def draw_nodes(self) -> None:
        colours = [colour_of(self.picture, node) for node in self.picture.nodes]
        if self.picture.dense:
            self._discs(self.spots, self.radii + 4, c=_paler(colours, 0.9), lw=0, zorder=0)
            self._discs(self.spots, self.radii, c=_paler(colours, 0.2), lw=0, zorder=2)
        elif self.picture.kind == "topics":
            self._discs(self.spots, self.radii, c=_paler(colours, 0.62), ec=colours, lw=0.7, zorder=2)
        else:
            self._discs(self.spots, self.radii, c=colours, ec="white", lw=0.7, zorder=2)
        if (subject := self.picture.subject) >= 0:
            self.radii[subject] += 2.5
            self._discs(self.spots[[subject]], self.radii[subject], c="none", ec=_INK, lw=1.3, zorder=3)

    def _label(self, text: str, places: Iterable[Box], **style: Any) -> bool:
        if not (box := next(filter(self.space.take, places), None)):
            return False
        # An outline would turn the letters of an SVG into shapes.
        if self.is_vector:
            style["bbox"] = {"boxstyle": "round,pad=0.1", "fc": "white", "lw": 0, "alpha": 0.7}
        else:
            style["path_effects"] = [withStroke(linewidth=2.2, foreground="white", alpha=0.9)]
        self.axes.text(box.x, box.y, text, **_CENTRED, **style)
        return True

    def name_regions(self) -> None:
        regions = self.picture.regions
        smallest = 5 if len(regions) > 40 else 7.5
        for region, (x, y) in zip(regions, self.on_sheet([(each.x, each.y) for each in regions]), strict=True):
            size = smallest + (9 - smallest) * (region.papers / regions[0].papers) ** 0.8
            colour = tuple(0.45 * channel for channel in to_rgb(self.picture.topics[region.topic].colour))
            names = region.names[-1:] if len(region.names[0]) > 22 else region.names
            for text in (fonts.wrapped(name, columns, 4) for name in names for columns in (17, 9)):
                extent = fonts.extent(text, size, "bold")
                places = [Box(x, y, *extent), *islice(beside(x, y, -3, *extent), 2)]
                if not self.picture.dense:  # among a few large dots, a name must look further for room
                    places += [box for radius in (8, 18, 30) for box in beside(x, y, radius, *extent)]
                if self._label(text, places, size=size, weight="bold", color=colour):
                    break

    def name_bubbles(self) -> None:
        for node, (x, y), radius in zip(self.picture.nodes, self.spots, self.radii, strict=True):
            size = min(9, 3.2 + radius / 7.5)
            text = fonts.wrapped(node.title if radius > 30 else node.label, int(3.4 * radius / size), 4)
            if self.space.take(Box(x, y, *fonts.extent(text, size))):
                self.axes.text(x, y, text, size=size, color=_INK, **_CENTRED)

    def name_nodes(self) -> None:
        nodes, subject = self.picture.nodes, self.picture.subject
        largest = max((node.centrality for node in nodes), default=0) or 1
        for at in sorted(range(len(nodes)), key=lambda at: (at != subject, -nodes[at].radius)):
            x, y = self.spots[at]
            size, weight = (8.0, "bold") if at == subject else (7.0, "normal")
            forms = [(nodes[at].title, 28, 2), (nodes[at].title, 18, 2), (nodes[at].label, 24, 1)]
            is_brief = len(nodes) > _MOST_TITLES and at != subject and nodes[at].label
            forms = forms[2:] if is_brief else forms
            if self.picture.measures:
                size += 2.5 * (nodes[at].centrality / largest) ** 0.5 - 1
                forms = [(nodes[at].label, 26, 2), (nodes[at].label, 13, 3)]
            for text in filter(None, (fonts.wrapped(*form) for form in forms)):
                places = beside(x, y, self.radii[at], *fonts.extent(text, size, weight))
                if self._label(text, places, size=size, weight=weight, color=_INK):
                    break

    def explain(self) -> None:
        self.axes.text(_SIDE, 24, fonts.wrapped(self.picture.title, 95, 1), size=12.5, weight="bold", c=_INK)
        coloured = "year" if self.picture.colouring == "year" else self.picture.group
        caption = f"{self.picture.caption} Colour shows the {coloured}."
        self.axes.text(_SIDE, 38, caption, size=7.5, color=_MUTED)
        for at, key in enumerate(self.legend):
            row, column = divmod(at, self.columns)
            x, y = _SIDE + 4 + column * (_WIDTH - 2 * _SIDE) / self.columns, _HEIGHT + 14 + row * _LEGEND_ROW
            self.axes.scatter(x, y, 45, key.colour, linewidths=0)
            self.axes.text(x + 8, y, fonts.wrapped(key.name, 60, 1), size=7.2, va="center", color=_INK)


def drawn(picture: Picture, format: str) -> tuple[bytes, set[str]]:
    """The file, and the characters in it that no installed font has."""
    settings: Any = {"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "kg"}
    file = io.BytesIO()
    with mpl.rc_context(), warnings.catch_warnings():
        mpl.rcdefaults()
        mpl.rcParams.update(settings | {"font.family": [*fonts.families(), "sans-serif"]})
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        sheet = _Sheet(picture, is_vector=format == "svg")
        if picture.nodes:
            sheet.draw_links()
            sheet.draw_nodes()
        sheet.name_regions()
        if picture.kind == "topics":
            sheet.name_bubbles()
        elif not picture.dense:
            sheet.name_nodes()
        sheet.explain()
        sheet.figure.savefig(file, format=format, dpi=240, metadata={"Date": None} if format == "svg" else None)
        missing = fonts.missing_characters("".join(text.get_text() for text in sheet.axes.texts))
    return file.getvalue(), missing
