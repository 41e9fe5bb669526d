"""Every export loads back as the same papers."""

from dataclasses import asdict

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from kg.loader.records import Description, Name, Record
from kg.loader.sources.further_fields import GENRES, SUBTYPES
from kg.loader.sources.tidying import tidy
from kg.loader.text.names import organisation
from kg.queries.exports.markdown import note_of
from kg.queries.exports.note_updates import new_text
from kg.queries.exports.writers import to_text

ENDINGS = {"bibtex": "bib", "ris": "ris", "csl": "json", "csv": "csv"}
PIECES = [
    *"{}[]\\$%&#_~^\"'`@<>|=+,;.-() aZé电\n",
    *(" and ", "--", "\\alpha", "@book{", "Jr", "Doe ", "J. ", "van ", "\nER  - ", "['a']", "3-Mar", "1E+05", "'="),
]
TEXT = st.lists(st.sampled_from(PIECES), max_size=10).map("".join)
PEOPLE = st.lists(
    TEXT.map(organisation)
    | st.sampled_from(
        [
            *(Name("van der Berg", "Ana"), Name("King", "Tom", "Jr."), Name("Ruiz Soto", "Ana Maria")),
            *(Name("de la Cruz", "J.-P.", "III"), Name("山田", "太郎"), Name("Plato"), Name("O'Neil", "Émile")),
            *(Name("Food and Drug Administration"), Name("Bees, Wasps & Co (BWC)"), Name("Open Hive")),
        ]
    ),
    max_size=3,
)
KINDS = ["article", "inproceedings", "incollection", "book", "phdthesis", "techreport", "unpublished", "misc", *GENRES]
FURTHER = st.fixed_dictionaries(
    {},
    optional={
        **dict.fromkeys(("series", "place", "short_title", "language", "rights", "event", "accession"), TEXT),
        "month": st.sampled_from(["1", "12", "Spring", "Jul-Aug"]),
        "isbn": st.just("978-3-16-148410-0"),
        "accessed": st.just("2020-03-04"),
        "translators": st.just("Roe, Bo; {Open Hive}"),
        "printed_note": TEXT,
    },
)
RECORDS = st.builds(
    Record,
    id=st.from_regex(r"[A-Za-z0-9:_./+-]{1,8}", fullmatch=True),
    **dict.fromkeys(("title", "venue", "abstract", "publisher", "volume", "issue"), TEXT),
    authors=PEOPLE,
    editors=PEOPLE,
    year=st.integers(1900, 2020),
    pages=st.sampled_from(["", "3-9", "e12", "3-9, 12-14", "S1-S4"]),
    doi=st.just("") | TEXT.map("10.1234/".__add__),
    arxiv=st.sampled_from(["", "2003.04560", "hep-th/9901001"]),
    pmid=st.sampled_from(["", "77"]),
    url=st.sampled_from(["", "https://example.org/a_b?c=1&d=%20#e"]),
    issn=st.sampled_from(["", "1234-5678, 2345-678X"]),
    times_cited=st.sampled_from([None, 0, 12]),
    notes=TEXT,
    tags=st.lists(TEXT | st.just("include"), max_size=3),
    kind=st.sampled_from(KINDS),
    further=FURTHER,
)


def full_record(record):
    """The record as the library would give it."""
    return asdict(record) | {
        "authors": list(map(str, record.authors)),
        "families": [name.family for name in record.authors],
        "editors": list(map(str, record.editors)),
        "editor_families": [name.family for name in record.editors],
        "further": [f"{name}={value}" for name, value in record.further.items()],
    }


def fields(record):
    """Formats space a note's lines differently."""
    found = {name: getattr(record, name) for name in ("id", *Description.__dataclass_fields__)}
    return found | {"notes": record.notes.split(), "tags": sorted(record.tags)}


@settings(derandomize=True, max_examples=60, deadline=None, suppress_health_check=list(HealthCheck))
@given(RECORDS)
def test_any_record_comes_back(load, record):
    assume(tidy(record) is record and record.title)
    for format, ending in ENDINGS.items():
        (loaded,) = load(f"a.{ending}", to_text(format, [full_record(record)]))
        assert fields(loaded) == fields(record), format
    page = full_record(record) | {"gist": None, "key_sentences": [], "similar": {}, "cites": [], "cited_by": []}
    (loaded,) = load("a.md", new_text(note_of(page, {})))
    assert fields(loaded) == fields(record)


@pytest.mark.parametrize("format", ENDINGS)
def test_every_subtype_comes_back(load, format):
    records = [
        Record(id=name, title="Bees", kind=subtype.kind, further={"subtype": name})
        for name, subtype in SUBTYPES.items()
    ]
    loaded = load(f"a.{ENDINGS[format]}", to_text(format, list(map(full_record, records))))
    assert list(map(fields, loaded)) == list(map(fields, records))
