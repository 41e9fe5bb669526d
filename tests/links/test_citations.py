import random

import polars as pl
import pytest

from kg.loader.graph.frames import frame_schema
from kg.loader.graph.schema import PAPER
from kg.loader.links.citations.catalogue import Catalogue, find_cited
from kg.loader.links.citations.references import parse_reference
from kg.loader.links.citations.works import work_keys
from kg.loader.text.folding import fold
from tests.links.builders import TITLE, linked, record

JOURNAL = record(year=2019, venue="Journal of Field Acoustics", volume="12", pages="101-118", doi="10.1000/ab")
CONFERENCE = record(year=2018, venue="Conference on Animal Sound", arxiv="1801.00001")
WITH_TITLES = [
    f"J. Doe and B. Roe. {TITLE}. Journal of Field Acoustics, 12(3):101–118, 2019.",
    f"Jane A. Doe and Ben Roe. {TITLE}. Journal of Field Acoustics, 12:101–118, 2019.",
    f"Jane A. Doe. {TITLE}. JFA, 2019.",
    f"Doe, J., & Roe, B. (2019). {TITLE.title()}. Journal of Field Acoustics, 12(3), 101-118.",
    f"[7] J. Doe and B. Roe, “{TITLE},” J. Field Acoust., vol. 12, no. 3, pp. 101–118, 2019.",
    f"7. Doe JA, Roe B, et al. {TITLE}. J Field Acoust. 2019;12(3):101-18.",
    f"Doe, J., Roe, B.: {TITLE}. J. Field Acoust. 12, 101–118 (2019)",
    f"Doe, J., Roe, B., {TITLE} (2019) Journal of Field Acoustics, 12 (3), pp. 101-118",
    f"Doe J.A., Roe B., {TITLE}, Journal of Field Acoustics, 12, 3, pp. 101-118, (2019)",
    f"J. Doe, B. Roe, {TITLE}, J. Field Acoust. 12 (2019) 101–118.",
    f'Doe, Jane, and Ben Roe. "{TITLE}." Journal of Field Acoustics 12.3 (2019): 101-118.',
    f"Doe, Jane A., and Ben Roe. 2019. {TITLE}. Journal of Field Acoustics 12: 101-118.",
]
WITHOUT_TITLES = [
    "DOE J, 2019, J FIELD ACOUST, V12, P101",
    "Doe, J., Roe, B., (2019) J Field Acoust, 12, p. 101",
    "J. Doe and B. Roe, J. Field Acoust. 12, 101 (2019).",
]


def cited(reference, *entries):
    """The positions of the papers that the reference names, which a load and a draft must agree on."""
    papers = [entry.record for entry in entries]
    fields = ("title", "year", "venue", "volume", "pages", "kind", "doi", "arxiv")
    table = pl.LazyFrame(
        [
            {name: getattr(paper, name) or None for name in fields}
            | {"folded": fold(paper.title), "authors": list(map(str, paper.authors))}
            for paper in papers
        ],
        frame_schema(PAPER),
    )
    found = Catalogue(papers).find(reference)
    assert find_cited([reference], table).get(reference) == found
    return set() if found is None else {found}


@pytest.mark.parametrize("reference", WITH_TITLES)
def test_first_author_and_title_in_each_style(reference):
    lead, title, _ = parse_reference(reference)
    assert (lead, title.lower()) == ("doe", TITLE.lower())


@pytest.mark.parametrize(
    "reference",
    [
        *WITH_TITLES,
        *WITHOUT_TITLES,
        "See https://doi.org/10.1000/AB.",
        "J. Doe. Sparse codnig of birdsong in noisy forests. J. Field Acoust., 12:101-118, 2019.",
        "J. Doe. Sparse cod- ing of bird-song in noisy forests. Journal of Field Acoustics, to appear.",
    ],
)
def test_each_style_finds_the_journal_version(reference):
    assert cited(reference, CONFERENCE, JOURNAL) == {1}


@pytest.mark.parametrize(
    "reference",
    [
        f"J. Doe. {TITLE}. In A. Poe, editor, Proc. Conf. on Animal Sound, 2019.",
        f"J. Doe. {TITLE}. 2018.",
        "J. Doe. An earlier title. arXiv preprint arXiv:1801.00001v2, 2018.",
    ],
)
def test_the_conference_version_is_found_when_it_is_meant(reference):
    assert cited(reference, JOURNAL, CONFERENCE) == {1}


@pytest.mark.parametrize(
    "reference",
    [
        f"A. Poe. {TITLE}. In J. Doe, editor, Essays, 2019.",
        f"J. Doe. {TITLE} and cities. 2019.",
        f"J. Doe. Against {TITLE}. 2019.",
        f"J. Doe. {TITLE}. 1990.",
        f"J. Doe. {TITLE}. 2019. doi:10.1000/other",
        "POE A, 2019, J FIELD ACOUST, V12, P101",
    ],
)
def test_another_work_is_not_taken_for_the_paper(reference):
    assert cited(reference, JOURNAL) == set()


def test_titles_in_other_scripts_and_with_accents():
    russian, french = record("Пение птиц в лесу", "Иванов, И."), record("Réseaux électriques", "Peña, J.")
    assert cited("Иванов И. И. Пение птиц в лесу. Москва, 2001.", russian, french) == {0}
    assert cited("J. Pena. Reseaux electriques. Paris, 2001.", russian, french) == {1}


def test_a_cited_work_becomes_a_citation_when_the_paper_arrives():
    citing = record("Owls at dusk", references=WITH_TITLES[:2])
    before, after = linked(citing), linked(citing, JOURNAL)
    assert (before.cites, before.refers, before.works[0].title, before.works[0].year) == (
        [],
        [(0, 0)],
        TITLE,
        2019,
    )
    assert (after.cites, after.refers, after.works) == ([(0, 1)], [], [])


def test_no_paper_cites_itself_or_one_that_came_later():
    manuscript = f"J. Doe. {TITLE}. Manuscript, 2016."
    itself = record(year=2019, references=[f"J. Doe. {TITLE}. 2019."])
    assert linked(itself, record("Owls at dusk", year=2017, references=[manuscript])).cites == []


def test_all_styles_of_one_work_are_one_work():
    references = WITH_TITLES + WITHOUT_TITLES
    links = linked(*(record(f"Study {n}", references=[text]) for n, text in enumerate(references)))
    (work,) = links.works
    assert len(links.refers) == len(references)
    assert set(work_keys(WITH_TITLES)) == {work.id}


def test_works_cited_once_only_fill_up_the_list():
    references = [f"A. Poe. On the bats of cave {n}. 2001." for n in range(1100)]
    links = linked(record(references=references), record("Owls at dusk", references=references[-1:]))
    assert (len(links.works), links.works[0].reference) == (1000, references[-1])


def test_mangled_references_name_the_paper_or_nothing():
    chance = random.Random(2)
    for _ in range(1500):
        text = chance.choice(WITH_TITLES + WITHOUT_TITLES)
        start, end = sorted(chance.choices(range(len(text)), k=2))
        mangled = text[:start] + text[start:end] * chance.choice([0, 2, 40]) + chance.choice("(“.,\0") + text[end:]
        assert cited(mangled, JOURNAL, record("Owls at dusk")) <= {0}
        assert all(work_keys([mangled]))
