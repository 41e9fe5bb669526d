"""Resolves a typed name to the id of a paper, author or topic."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from kg.loader.errors import NotFoundError
from kg.loader.text.folding import fold
from kg.queries.answers import Row
from kg.queries.catalog import saved_query
from kg.queries.snapshot import Snapshot

_SHOWN = 10
_MANY = 20


class Id(str):
    """A name that is taken as an exact id, and never as part of a title or as a file to read."""


class Key(str):
    """A paper's id, DOI, arXiv id or file, which is never taken for part of a title."""


def _refuse_id(kind: str, name: str) -> None:
    if isinstance(name, Id):
        raise NotFoundError(f"No {kind} has the id {name!r}.")


def _listing(rows: list[Row]) -> str:
    lines = [
        f"  {row['id']}  {row.get('title') or row['name']}" + (f" ({row['year']})" if row.get("year") else "")
        for row in rows[:_SHOWN]
    ]
    return "\n".join(["", *lines, *(["  and more"] if len(rows) > _SHOWN else [])])


def _one(kind: str, name: str, found: list[Row], everything: Callable[[], list[Row]]) -> str:
    """The one row that the name fits best: whole, then as a run of whole words, then by its words in any order."""
    words = fold(name)

    def holding_words(rows: list[Row]) -> list[Row]:
        rough = [row for row in rows if max(words.split(), key=len) in row["folded"]]
        return [row for row in rough if all(f" {word}" in f" {row['folded']}" for word in words.split())]

    fitting = words and (
        [row for row in found if words in row["folded"].split(" | ")]
        or [row for row in found if f" {words} " in f" {row['folded']} "]
        or [row for row in found if f" {words}" in f" {row['folded']}" or not words.isascii()]
        or holding_words(rows := everything())
    )
    if not fitting:
        raise NotFoundError(f"No {kind} matches {name!r}.{_suggestions(words, rows) if words else ''}")
    if len(fitting) > 1:
        raise NotFoundError(f"Several {kind}s match {name!r}. Name one by its id:{_listing(list(fitting))}")
    return str(fitting[0]["id"])


def _suggestions(words: str, rows: list[Row]) -> str:
    from rapidfuzz import fuzz, process

    by_name = process.extract(
        words, [row["folded"] for row in rows], scorer=fuzz.partial_ratio, score_cutoff=70, limit=20
    )
    by_id = process.extract(words, [row["id"] for row in rows], scorer=fuzz.ratio, score_cutoff=80, limit=3)
    # A short title scores well against any part of a long name, so it is marked down by its length.
    scored = [(score * min(1, len(text) / len(words)), at) for text, score, at in (*by_name, *by_id)]
    nearest = list(dict.fromkeys(at for score, at in sorted(scored, key=lambda each: -each[0]) if score >= 60))
    return f" Did you mean:{_listing([rows[at] for at in nearest[:3]])}" if nearest else ""


def as_file(name: str | Path) -> Path | None:
    try:
        path = Path(name).expanduser()
        return path.resolve() if path.suffix and not isinstance(name, Id) and path.is_file() else None
    except (OSError, ValueError, RuntimeError):
        return None


def paper_of_file(snapshot: Snapshot, path: Path) -> str | None:
    """The paper that was read from this file, even if a copy of it became the paper's `file`."""
    from kg.loader.library.builds.model_files import ModelFiles

    return dict[str, str](ModelFiles(snapshot.build).read_list("documents")).get(str(path))


def paper_id(snapshot: Snapshot, name: str) -> str:
    """`name` is an id, DOI, arXiv id, file, or part of a title."""
    if snapshot.graph.rows("MATCH (p:Paper {id: $id}) RETURN p.id", {"id": str(name)}):
        return str(name)
    _refuse_id("paper", name)
    if (path := as_file(name)) and (held := paper_of_file(snapshot, path)):
        return held
    found = snapshot.ask("find_paper", name=name, words=name)
    if not found and any(character.isdigit() for character in name):
        from kg.loader.text.identifiers import find_arxiv, find_doi

        found = snapshot.ask("find_paper", name=find_doi(name) or find_arxiv(name), words="")
    if named := [row for row in found if row["is_named"]]:
        found = [row | {"folded": fold(name)} for row in named]
    elif isinstance(name, Key):
        raise NotFoundError(f"No paper has the id, DOI or file {name!r}.")
    return _one("paper", name, found, lambda: snapshot.ask("titles"))


def paper_ids(snapshot: Snapshot, names: Sequence[str]) -> list[str]:
    """`paper_id` for any number of names."""
    present = snapshot.build.aliases() if len(names) > _MANY else {}
    return [str(name) if present.get(name) == name else paper_id(snapshot, name) for name in names]


def author_id(snapshot: Snapshot, name: str) -> str:
    """`name` is an id or part of a name. A single word may be an id, and yet fit several people."""
    if (isinstance(name, Id) or not name.isalpha()) and snapshot.ask("author", authors=[str(name)]):
        return str(name)
    _refuse_id("author", name)
    family, _, given = name.partition(",")
    found = snapshot.ask("find_author", name=name, words=f"{given} {family}")
    return _one("author", f"{given} {family}".strip(), found, lambda: snapshot.ask("find_author"))


def topic_id(snapshot: Snapshot, topic: str | int) -> str:
    """`topic` is an id, the number of an LDA topic, or part of its name."""
    name = topic if isinstance(topic, str) else str(topic)
    wanted = str(name) if isinstance(name, Id) else f"lda-{name}" if name.isdigit() else name.lower()
    if snapshot.ask("topic", topic=wanted):
        return wanted
    _refuse_id("topic", name)
    topics = [row | {"folded": fold(row["name"])} for row in snapshot.ask("topics")]
    words = fold(name)
    found = [row for row in topics if words in row["folded"]]
    found = found or [row for row in topics if words in map(fold, row["words"][:10])]
    return _one("topic", name, found, lambda: topics)


def _most_prominent(snapshot: Snapshot, kind: str, with_neighbour: bool = False) -> Any:
    """What a parameter stands for when it is not given."""
    if kind == "word":
        return next((row["word"] for row in snapshot.ask("words", papers=_most_prominent(snapshot, "papers"))), "")
    listing = {"paper": "central", "author": "authors", "topic": "topics"}[kind.removesuffix("s")]
    ids = [row["id"] for row in snapshot.ask(listing)[:1]] or [""]
    if with_neighbour:
        ids += [row["id"] for row in snapshot.ask("similar", paper=ids[0], k=1)]
    return ids if kind.endswith("s") else ids[-1]


def resolved(snapshot: Snapshot, query: str, arguments: Mapping[str, Any]) -> Row:
    """A saved query's arguments with names turned into ids, and with those filled in that have no default."""
    finders: dict[str, Callable[[Snapshot, str], str]] = {"paper": paper_id, "author": author_id, "topic": topic_id}
    values = {name: str(value) if isinstance(value, int | Path) else value for name, value in arguments.items()}
    for name, parameter in saved_query(query).parameters.items():
        kind = parameter.kind.removesuffix("s")
        is_list = kind in finders and kind != parameter.kind
        # `papers=` is split at commas, so `paper=` is the way to give one whose title has any.
        if is_list and name not in values and kind in values:
            values[name] = [values.pop(kind)]
        if name not in values and parameter.default is None:
            values[name] = _most_prominent(snapshot, parameter.kind, name == "other" or query == "shared_neighbours")
        elif is_list:
            names = [values[name]] if isinstance(values[name], Id) else parameter.converted(values[name])
            is_papers = kind == "paper"
            values[name] = paper_ids(snapshot, names) if is_papers else [author_id(snapshot, each) for each in names]
        elif values.setdefault(name, parameter.default) != parameter.default and kind in finders:
            values[name] = finders[kind](snapshot, values[name])
    return values
