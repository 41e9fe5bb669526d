"""From records as read to papers, people and citations."""

from collections import defaultdict
from dataclasses import dataclass

from kg.loader.links.authors.overrides import Overrides
from kg.loader.links.authors.people import Person, describe, identify
from kg.loader.links.citations.catalogue import Catalogue, is_anachronism, other_names
from kg.loader.links.citations.works import Work, gather_works
from kg.loader.links.findings import Findings
from kg.loader.links.papers import gather_papers
from kg.loader.records import Corrections, Entry, Identity, Paper


@dataclass(slots=True)
class Links:
    """Numbers are positions in `papers`, `people` and `works`."""

    papers: list[Paper]  # in the order of their first entries
    identities: dict[str, Identity]  # by entry key, for the next build
    findings: Findings
    people: list[Person]
    authorship: list[list[int]]  # per paper, in author order
    cites: list[tuple[int, int]]
    works: list[Work]
    refers: list[tuple[int, int]]  # paper, work
    notes: list[str]  # for the user

    @property
    def families(self) -> list[list[str]]:
        """Per paper, the family name of each author."""
        return [[self.people[person].name.family for person in people] for people in self.authorship]


def link(entries: list[Entry], corrections: Corrections) -> Links:
    """Link entries that come in the order in which the library first saw them."""
    papers, identities, findings, notes = gather_papers(entries, corrections)
    people, authorship, people_notes = _people(papers, corrections)
    cites, elsewhere = _citations(papers)
    works, refers = gather_works(elsewhere)
    return Links(papers, identities, findings, people, authorship, cites, works, refers, notes + people_notes)


def _people(papers: list[Paper], corrections: Corrections) -> tuple[list[Person], list[list[int]], list[str]]:
    bylines = [paper.authors for paper in papers]
    by_person, notes = identify(bylines), []
    if corrections.same_people or corrections.different_people:
        overrides = Overrides(by_person, bylines, {a: at for at, paper in enumerate(papers) for a in paper.aliases})
        by_person, notes = overrides.apply(corrections), overrides.notes
    return *describe(by_person, bylines), notes


def _citations(papers: list[Paper]) -> tuple[list[tuple[int, int]], dict[str, list[int]]]:
    """Who cites whom, and the references that name no paper of the library with the papers that list them."""
    citing: defaultdict[str, list[int]] = defaultdict(list)
    for at, paper in enumerate(papers):
        for reference in paper.references:
            citing[reference].append(at)
    if not citing:
        return [], {}
    catalogue = Catalogue(papers)
    named = {name: at for at, paper in enumerate(papers) for name in other_names(paper.aliases, paper.pmid)}
    cites: set[tuple[int, int]] = set()
    elsewhere: dict[str, list[int]] = {}
    for reference, sources in citing.items():
        if (target := named[reference] if reference in named else catalogue.find(reference)) is None:
            elsewhere[reference] = sources
        else:
            for source in sources:
                if reference not in named and is_anachronism(papers[source], papers[target], reference):
                    elsewhere.setdefault(reference, []).append(source)
                elif source != target:
                    cites.add((source, target))
    return sorted(cites), elsewhere
