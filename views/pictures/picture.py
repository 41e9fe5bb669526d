"""A finished picture, as the browser, Matplotlib and the graph formats all take it."""

from typing import Literal

from msgspec import Struct

Colouring = Literal["topic", "year"]
Kind = Literal["papers", "authors", "topics", "works", "keywords"]
Relation = Literal["similar", "cites", "coauthor", "together"]


class Node(Struct, omit_defaults=True):
    id: str
    title: str
    label: str = ""  # for where the title does not fit
    byline: str = ""
    text: str = ""
    year: int | None = None
    centrality: float = 0.0
    topic: int = -1  # in `Picture.topics`
    why: str = ""
    weight: float | None = None  # its similarity to the picture's subject
    words: list[tuple[str, float]] = []
    url: str = ""
    page: str = ""
    x: float = 0.0
    y: float = 0.0  # downwards
    radius: float = 0.0


class Link(Struct, array_like=True):
    source: int
    target: int
    weight: float
    relation: Relation = "similar"
    why: str = ""


class Shade(Struct):
    """A topic as this picture colours it."""

    id: str
    name: str
    colour: str
    key: int  # in `Picture.legend`
    papers: int = 0  # on the map of a library: all that have it as their main topic, drawn or not


class Key(Struct):
    name: str
    colour: str


class Region(Struct):
    topic: int
    names: list[str]  # the longest first
    papers: int
    x: float
    y: float
    page: str = ""


class Measures(Struct):
    """What a science map counts. Its nodes go by their labels, and its topics are its clusters."""

    size: str  # what a node's `centrality` counts, in the plural
    link: str  # what a link's weight counts, in the singular
    drawn_links: int = 0  # the first so many; all of them would hide the map


class Picture(Struct):
    kind: Kind  # what the nodes are
    title: str
    caption: str
    nodes: list[Node]
    links: list[Link]
    topics: list[Shade]
    legend: list[Key]
    years: dict[int, str]  # colours
    subject: int = -1  # the node that it is about
    regions: list[Region] = []
    dense: bool = False  # too many nodes to draw every link or name
    undrawn: int = 0  # the papers that the map of a large library leaves out
    colouring: Colouring = "topic"
    measures: Measures | None = None

    @property
    def group(self) -> str:
        return "cluster" if self.measures else "topic"
