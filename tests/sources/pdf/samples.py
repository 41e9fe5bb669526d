"""Text for the generated papers, and a way to read them back."""

from kg.loader.sources.pdf.reader import read

TITLE = "Seasonal Movement of Mountain Bees Along Abandoned Railway Lines"
AUTHORS = ["Maren Okafor", "Luis de Almeida", "Wei-Ting Zhao"]
ABSTRACT = (
    "We followed marked bees along three disused railway lines over four summers. The insects kept to the "
    "embankments even where richer meadows lay within easy reach, and they moved uphill as the season "
    "went on. Old transport routes therefore deserve a place in plans to connect mountain habitats."
)
_SUBJECTS = [
    "The northern colony",
    "Each marked worker",
    "A second survey",
    "The oldest embankment",
    "Our model",
]
_CLAIMS = [
    "shows a steady shift towards higher ground during the warmest weeks of the year",
    "gives little support to the idea that flowers alone explain the observed routes",
    "points to shelter from the wind as the main reason for staying near the track",
    "agrees with earlier counts that were made by hand in the same valleys",
]


def paragraph(number, sentences=6):
    return " ".join(
        f"{_SUBJECTS[(number + at) % 5]} {_CLAIMS[(number * 3 + at) % 4]} in plot {number * 10 + at + 10} as well."
        for at in range(sentences)
    )


BODY = [paragraph(number) for number in range(16)]


def read_one(path):
    (record,) = read(path)
    return record


def header_of(record):
    return record.title, [str(name) for name in record.authors], record.abstract
