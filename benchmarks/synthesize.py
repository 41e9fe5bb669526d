"""Make any number of synthetic papers by recombining the sentences of real ones.

python -m benchmarks.synthesize papers.jsonl 100000 synthetic.jsonl
"""

import json
import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
import typer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.neighbors import NearestNeighbors

from kg.loader.records import Name
from kg.loader.text.folding import fold
from kg.loader.text.names import parse_name

_SENTENCE_END = re.compile(r"(?<=[a-z)]{2}[.?!])\s+(?=[A-Z])|\n+")
_RELATIVES = 12
_MIXED_RELATIVES = 3
_NEWCOMER_SHARE = 0.4  # of authorships; about 1.2 people a paper, as in real collections
_VENUES = 20


class Source(NamedTuple):
    title: list[str]
    abstract: list[str]
    text: list[str]
    authors: list[Name]
    year: int


def read_sources(path: Path) -> list[Source]:
    with path.open(encoding="utf-8-sig") as lines:
        records = (json.loads(line) for line in lines if line.strip())
        return [
            Source(
                record["title"].split(),
                _sentences(record.get("abstract") or ""),
                _sentences(record.get("text") or ""),
                [name for name in map(parse_name, record.get("authors") or []) if name.given],
                int(record.get("year") or 2020),
            )
            for record in records
            if (record.get("title") or "").strip() and (record.get("abstract") or record.get("text"))
        ]


def _sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text) if sentence.strip()]


def find_relatives(sources: Sequence[Source]) -> list[list[int]]:
    """For each source, those nearest to it by title and opening sentences."""
    openings = (" ".join([*source.title, *(source.abstract or source.text)[:10]]) for source in sources)
    vectors = TfidfVectorizer(stop_words="english", sublinear_tf=True, dtype=np.float32).fit_transform(openings)
    nearest = NearestNeighbors(n_neighbors=min(_RELATIVES, len(sources) - 1), metric="cosine").fit(vectors)
    return list(nearest.kneighbors(return_distance=False).tolist())


class Synthesizer:
    """Each paper has the length of one source, and sentences from it and a few of its relatives."""

    def __init__(self, sources: Sequence[Source], seed: int) -> None:
        self._sources, self._relatives = sources, find_relatives(sources)
        self._random = random.Random(seed)
        self._names = [name for source in sources for name in source.authors] or [Name("Author", "Synthetic")]
        self._titles: set[str] = set()
        self._authorships: list[list[str]] = [[] for _ in sources]  # by the source that a paper followed

    def papers(self, count: int) -> Iterator[dict[str, Any]]:
        for number in range(1, count + 1):
            at = self._random.randrange(len(self._sources))
            relatives = self._random.sample(self._relatives[at], min(_MIXED_RELATIVES, len(self._relatives[at])))
            model, *_ = family = [self._sources[member] for member in (at, *relatives)]
            yield {
                "id": f"synthetic-{number}",
                "title": self._title(family, number),
                "authors": self._authors(at, relatives),
                "year": model.year + self._random.randint(-2, 2),
                "venue": f"Synthetic Journal {chr(ord('A') + self._random.randrange(_VENUES))}",
                "tags": ["synthetic"],
                "abstract": self._mix([source.abstract for source in family], len(model.abstract)),
                "text": self._mix([source.text for source in family], len(model.text)),
            }

    def _mix(self, texts: list[list[str]], length: int) -> str:
        pool = [sentence for text in texts for sentence in text]
        return " ".join(self._random.sample(pool, length))

    def _title(self, family: list[Source], number: int) -> str:
        """Pieces of three titles. Where a small corpus runs out of new ones, a number tells them apart."""
        for _ in range(10):
            first, middle, last = (source.title for source in self._random.choices(family, k=3))
            start = self._random.randrange(len(middle))
            words = [*first[: self._random.randint(2, 4)], *middle[start : start + 2], *last[-3:]]
            title = " ".join(dict.fromkeys(words))
            if (key := fold(title)) not in self._titles:
                self._titles.add(key)
                return title
        return f"{title} {number}"

    def _authors(self, at: int, relatives: list[int]) -> list[str]:
        """Newcomers, and people who wrote on the subject before, the prolific ones more often."""
        authors = []
        for _ in range(len(self._sources[at].authors) or 2):
            earlier = self._authorships[self._random.choice([at, at, *relatives])]
            is_new = not earlier or self._random.random() < _NEWCOMER_SHARE
            authors.append(self._new_name() if is_new else self._random.choice(earlier))
        authors = list(dict.fromkeys(authors))
        self._authorships[at] += authors
        return authors

    def _new_name(self) -> str:
        one, other, third = self._random.choices(self._names, k=3)
        # Half of the family names are spliced, so that their number grows with the corpus too.
        spliced = other.family[:4].strip() + third.family[-4:].strip().lower()
        return f"{self._random.choice([other.family, spliced])}, {one.given}"


def main(
    source: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="Real papers, as JSON Lines.")],
    count: Annotated[int, typer.Argument(min=1, help="How many papers to make.")],
    output: Annotated[Path, typer.Argument(dir_okay=False, help="The JSON Lines file to write.")],
    seed: int = 0,
) -> None:
    """Write COUNT papers, labelled synthetic, that are recombined from those in SOURCE."""
    if output.exists() and output.samefile(source):
        raise typer.BadParameter("OUTPUT would overwrite SOURCE.")
    sources = read_sources(source)
    if len(sources) < 2:
        raise typer.BadParameter(f"{source} needs two or more records with a title and an abstract or text.")
    with output.open("w", encoding="utf-8", errors="replace") as lines:
        lines.writelines(
            json.dumps(paper, ensure_ascii=False) + "\n" for paper in Synthesizer(sources, seed).papers(count)
        )


if __name__ == "__main__":
    typer.run(main)
