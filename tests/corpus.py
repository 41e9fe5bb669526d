"""Seeded records in made-up words, each on one of a few themes."""

import json
import random
from itertools import accumulate

SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aeiou"]


def _words(rng, count):
    return ["".join(rng.choices(SYLLABLES, k=3)) + "n" for _ in range(count)]


def records(count, themes=5, seed=0, sentences=8):
    """Record `p7` has the theme 7 % themes, as its tag says. A longer list starts with the shorter one."""
    rng = random.Random(seed)
    general, special = _words(rng, 150), [_words(rng, 80) for _ in range(themes)]
    people = [
        [f"{given.title()} {family.title()}" for given, family in zip(_words(rng, 8), _words(rng, 8), strict=True)]
        for _ in range(themes)
    ]
    zipf = list(accumulate(1 / (rank + 3) for rank in range(80)))

    def sentence(theme):
        own, other = rng.choices(special[theme], cum_weights=zipf, k=6), rng.choices(general, k=3)
        return "We find that the {} {} of {} is a {} for {} {} in the {} and {} {}.".format(*rng.sample(own + other, 9))

    return [
        {
            "id": f"p{number}",
            "title": " ".join(rng.sample(special[number % themes], 5)).capitalize(),
            "authors": rng.sample(people[number % themes], 2),
            "year": rng.randrange(2000, 2020),
            "venue": rng.choice(["Journal of Tests", "Testing Letters"]),
            "abstract": " ".join(sentence(number % themes) for _ in range(3)),
            "text": " ".join(sentence(number % themes) for _ in range(sentences)),
            "tags": [f"theme{number % themes}"],
        }
        for number in range(count)
    ]


def with_references(rows, seed=0):
    """Each record cites up to four earlier ones, and two of twenty works that are not among them."""
    rng = random.Random(seed)
    works = [f"A. {word.title()}. The {word} problem and its many causes. Gaps, 1990." for word in _words(rng, 20)]
    for number, row in enumerate(rows):
        earlier = [other for other in rows[:number] if other["year"] <= row["year"]]
        row["references"] = rng.sample(works, 2) + [
            f"{' and '.join(cited['authors'])}. {cited['title']}. {cited['venue']}, {cited['year']}."
            for cited in rng.sample(earlier, min(len(earlier), rng.randrange(5)))
        ]
    return rows


def write_records(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path
