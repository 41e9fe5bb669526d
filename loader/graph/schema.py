"""The graph's schema as data. Each table is one Parquet file of a build, from which both engines load."""

from pathlib import Path
from typing import Literal, NamedTuple

Kind = Literal["string", "integer", "float", "strings", "integers", "floats"]


class Nodes(NamedTuple):
    """A table of nodes. The first column is the key, a string."""

    label: str
    columns: dict[str, Kind]
    is_shared: bool = False  # whether a user's own nodes in Neo4j may have the label too

    @property
    def own_label(self) -> str:
        """A label in Neo4j that only the library's nodes have. See `neo4j/shared_labels.py`."""
        return f"Kg{self.label}" if self.is_shared else self.label

    @property
    def labels(self) -> list[str]:
        """In Neo4j, each node has one of these."""
        return list(dict.fromkeys([self.label, self.own_label]))

    @property
    def any_label(self) -> str:
        return "|".join(self.labels)

    @property
    def key(self) -> str:
        return next(iter(self.columns))

    @property
    def name(self) -> str:
        return self.label


class Edges(NamedTuple):
    """A table of relationships: `source` and `target` hold node keys, then come `properties`."""

    type: str
    source: Nodes
    target: Nodes
    properties: dict[str, Kind]
    identity: tuple[str, ...] = ()  # the properties that tell parallel edges apart

    @property
    def columns(self) -> dict[str, Kind]:
        return {"source": "string", "target": "string", **self.properties}

    @property
    def name(self) -> str:
        return f"{self.source.label}-{self.type}-{self.target.label}"


PAPER = Nodes(
    "Paper",
    {
        "id": "string",
        "aliases": "strings",
        "title": "string",
        "folded": "string",
        "authors": "strings",
        "abstract": "string",
        "gist": "string",
        "year": "integer",
        "venue": "string",
        "volume": "string",
        "issue": "string",
        "pages": "string",
        "kind": "string",
        "doi": "string",
        "arxiv": "string",
        "url": "string",
        "pmid": "string",
        "issn": "string",
        "publisher": "string",
        "editors": "strings",
        "times_cited": "integer",
        "file": "string",
        "tags": "strings",
        "added": "string",
        "folded_venue": "string",
        "folded_tags": "strings",
        "topic": "string",
        "centrality": "float",
        "community": "integer",
    },
)
DETAILS = Nodes(
    "PaperDetails",
    {
        "id": "string",
        "sentences": "strings",
        "positions": "integers",
        "scores": "floats",
        "reference_list": "strings",
        "lsi": "floats",
        "merges": "strings",
        "families": "strings",
        "editor_families": "strings",
        "edition": "string",
        "notes": "string",
        "further": "strings",
    },
)
AUTHOR = Nodes(
    "Author", {"id": "string", "name": "string", "family": "string", "folded": "string", "spellings": "strings"}
)
WORD = Nodes("Word", {"name": "string"})
TOPIC = Nodes(
    "Topic",
    {
        "id": "string",
        "model": "string",
        "number": "integer",
        "name": "string",
        "words": "strings",
        "weights": "floats",
        "papers": "integer",
        "share": "float",
        "coherence": "float",
        "field": "integer",
        "field_name": "string",
    },
)
WORK = Nodes("CitedWork", {"id": "string", "title": "string", "year": "integer", "reference": "string"})
# No user's node or relationship has a property that starts with `kg_`, so these tell ours from theirs on both engines.
VENUE = Nodes("Venue", {"kg_id": "string", "name": "string"}, is_shared=True)
KEYWORD = Nodes("Keyword", {"kg_id": "string", "name": "string"}, is_shared=True)

SIMILAR_TO = Edges(
    "SIMILAR_TO", PAPER, PAPER, {"model": "string", "weight": "float", "rank": "integer"}, identity=("model",)
)
PAPER_WORDS = Edges("HAS_WORD", PAPER, WORD, {"weight": "float"})
TOPIC_WORDS = Edges("HAS_WORD", TOPIC, WORD, {"weight": "float"})
HAS_TOPIC = Edges("HAS_TOPIC", PAPER, TOPIC, {"weight": "float"})
WRITTEN_BY = Edges("WRITTEN_BY", PAPER, AUTHOR, {"position": "integer"})
CITES = Edges("CITES", PAPER, PAPER, {})
REFERS_TO = Edges("REFERS_TO", PAPER, WORK, {})
HAS_DETAILS = Edges("HAS_DETAILS", PAPER, DETAILS, {})
PUBLISHED_IN = Edges("PUBLISHED_IN", PAPER, VENUE, {})
HAS_KEYWORD = Edges("HAS_KEYWORD", PAPER, KEYWORD, {"kg_position": "integer"})

NODES = (PAPER, DETAILS, AUTHOR, WORD, TOPIC, WORK, VENUE, KEYWORD)
SHARED = tuple(nodes for nodes in NODES if nodes.is_shared)
EDGES = (
    *(SIMILAR_TO, PAPER_WORDS, TOPIC_WORDS, HAS_TOPIC, WRITTEN_BY),
    *(CITES, REFERS_TO, HAS_DETAILS, PUBLISHED_IN, HAS_KEYWORD),
)
Table = Nodes | Edges


def table_path(tables: Path, table: Table) -> Path:
    """The file of `table` in a folder of tables."""
    return tables / f"{table.name}.parquet"
