"""An awkward library, and seeded arguments for every saved query."""

import random

import polars as pl

from kg.loader.graph import schema
from kg.loader.library.folder import Folder
from tests.corpus import records

HOSTILE = "O'Neil's \"$k\" \\ \\u0027 {x}; // `y` /* 😀"
VENUES = [None, "Journal of Tests", "Testing Letters", "Études İstanbul"]
TAGS = ["read", "To Do", "Straße", HOSTILE.replace(";", "")]
WORKS = [f"Q. Absent. A study of the missing {thing} and its causes. Gaps, 1999." for thing in ("link", "mass")]


def awkward_records(count=70):
    """With gaps in every field, tied weights, mutual citations, and text that looks like Cypher."""
    rng, rows = random.Random(1), records(count, themes=4)
    for row in rows:
        row["references"] = [
            f"{', '.join(cited['authors'])}. {cited['title']}. {cited['venue']}, {cited['year']}."
            for cited in rng.sample(rows[:16], rng.randrange(6))
        ] + rng.sample(WORKS, rng.randrange(3))
    for row in rows[16:]:
        row["authors"] = rng.choice([[], row["authors"][:1], [*row["authors"], rows[0]["authors"][0]]])
        row["year"] = rng.choice([None, row["year"], row["year"]])
        row["venue"] = rng.choice(VENUES)
        row["tags"] = rng.sample(TAGS, rng.randrange(4))
    rows[1] |= {"doi": "10.1000/one"}
    rows[20] |= {"id": HOSTILE, "title": f"Zebra {HOSTILE}", "authors": ["Zoë O'Ångström"], "year": 2001}
    return [
        *rows,
        rows[1] | {"id": "p1-again"},
        {"id": "wordless", "title": "Of the and"},
        {"id": "alone", "title": "Quokka husbandry", "authors": ["Solo Writer"], "year": 1950},
    ]


def table(library, which):
    """The rows that both engines were loaded from."""
    return pl.read_parquet(schema.table_path(Folder(library).current().tables, which)).to_dicts()


def seeded_arguments(library, query, count):
    """Arguments that name things by id. Some name nothing, and those with a default are often left out."""
    rng = random.Random(query.name)
    papers = table(library, schema.PAPER)
    ids = [paper["id"] for paper in papers]
    special = [paper for paper in (HOSTILE, "wordless", "alone") if paper in ids] + ["nothing"]
    authors = [author["id"] for author in table(library, schema.AUTHOR)]
    topics = table(library, schema.TOPIC)
    words = [word["name"] for word in table(library, schema.WORD)]
    day = papers[0]["added"]
    choices = {
        "paper": lambda: rng.choice(rng.choice([ids, ids, ids[:16], special])),
        "papers": lambda: rng.sample(ids + special[-1:], min(len(ids), rng.choice([0, 1, 2, 5, 40]))),
        "author": lambda: rng.choice([*authors, "nobody"]),
        "authors": lambda: rng.sample([*authors, "nobody"], min(len(authors), rng.choice([0, 1, 1, 3, 30]))),
        "topic": lambda: rng.choice(
            [topic["id"] for topic in topics if topic["model"] == "lda" or topic["number"] < 3] + ["lda-999"]
        ),
        "word": lambda: rng.choice([*words[:40], HOSTILE]),
        "tags": lambda: rng.sample([*TAGS, "THEME1", "unused"], rng.choice([0, 1, 1, 2])),
        "words": lambda: rng.choice(["", "a", "zo", "ångström", HOSTILE, rng.choice(papers)["title"][2:12]]),
        "venue": lambda: rng.choice(["test", "LETTERS", "etudes", "İSTANBUL", "nowhere"]),
        "name": lambda: rng.choice([rng.choice(ids + authors), "10.1000/one", "p1-again", HOSTILE, ""]),
        "model": lambda: rng.choice(["combined", "tfidf", "lsi", "lda", "embedding"]),
        "k": lambda: rng.choice([0, 1, 3, 3, 25, 10**6]),
        "among": lambda: rng.choice([0, 2, 5, 12, 10**6]),
        "works": lambda: rng.choice(["all", "held", "missing", "none"]),
        "first_year": lambda: rng.choice([0, 1999, 2008, 2019, 2030]),
        "last_year": lambda: rng.choice([1990, 2008, 2012, 2019, 9999]),
        "first_added": lambda: rng.choice([day, day[:4], "9999"]),
        "last_added": lambda: rng.choice([day, "9999", "1999-01-01"]),
    }
    share = min(0.7, 2.5 / max(1, len(query.parameters)))
    return [
        {
            name: (choices.get(name) or choices[parameter.kind])()
            for name, parameter in query.parameters.items()
            if parameter.default is None or rng.random() < share
        }
        for _ in range(count * max(1, len(query.parameters) // 2) if query.parameters else 1)
    ]
