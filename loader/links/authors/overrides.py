"""Applies `same_people` and `different_people` from the user's corrections."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from kg.loader.links.authors.people import Appearance, Bylines, person_id
from kg.loader.links.authors.spellings import name_fullness
from kg.loader.links.ids import Issuer
from kg.loader.records import Corrections, Name
from kg.loader.text.folding import fold
from kg.loader.text.names import parse_name


class Overrides:
    """Moves appearances from one person to another, as `same_people` and `different_people` ask."""

    def __init__(self, by_person: dict[str, list[Appearance]], bylines: Bylines, papers: Mapping[str, int]) -> None:
        self.notes: list[str] = []
        self._original, self._bylines, self._papers = by_person, bylines, papers
        self._issuer = Issuer(set(by_person))
        self._person = {appearance: person for person, appearances in by_person.items() for appearance in appearances}
        self._by_name: defaultdict[Name, list[Appearance]] = defaultdict(list)
        for appearance in sorted(self._person):
            self._by_name[self._name(appearance)].append(appearance)
        self._folded = {name: fold(str(name)) for name in self._by_name}

    def apply(self, corrections: Corrections) -> dict[str, list[Appearance]]:
        for group in corrections.different_people:
            self._separate([self._select(label, "different_people") for label in group])
        for group in corrections.same_people:
            self._unite(group)
        by_person: defaultdict[str, list[Appearance]] = defaultdict(list)
        for appearance, person in sorted(self._person.items()):
            by_person[person].append(appearance)
        return dict(by_person)

    def _name(self, appearance: Appearance) -> Name:
        return self._bylines[appearance[0]][appearance[1]]

    def _select(self, label: str, setting: str) -> list[Appearance]:
        """The appearances of an author id or a spelling, on one paper if the label ends in `@ paper`."""
        who, _, paper = (part.strip() for part in label.partition("@"))
        spellings = {fold(who), fold(str(parse_name(who)))}
        appearances = self._original.get(who) or [
            appearance
            for name, folded in self._folded.items()
            if folded in spellings
            for appearance in self._by_name[name]
        ]
        if paper:
            appearances = [appearance for appearance in appearances if appearance[0] == self._papers.get(paper)]
        if not appearances:
            self.notes.append(f"The corrections name no author in `{setting}`: {label}.")
        return appearances

    def _separate(self, selections: Sequence[list[Appearance]]) -> None:
        """Split each person whom several selections cover. The largest selection keeps the person's id."""
        taken: set[str] = set()
        for appearances in sorted(selections, key=len, reverse=True):
            successors: dict[str, str] = {}
            for appearance in appearances:
                if (person := self._person[appearance]) in taken:
                    if person not in successors:
                        successors[person] = self._issuer.issue(person_id(self._name(appearance)))
                    self._person[appearance] = successors[person]
            taken.update(self._person[appearance] for appearance in appearances)

    def _unite(self, labels: Sequence[str]) -> None:
        """Make one person of the labels. `John Doe` brings that person's `J. Doe` too; `J. Doe` brings only itself."""
        moving: set[Appearance] = set()
        for label in labels:
            appearances = set(self._select(label, "same_people"))
            moving |= appearances
            for person in {self._person[appearance] for appearance in appearances} if "@" not in label else ():
                whole = [
                    appearance for appearance in self._original.get(person, ()) if self._person[appearance] == person
                ]
                fullest = max((self._name(appearance) for appearance in whole), key=name_fullness, default=None)
                if fullest and any(self._name(appearance).given[:3] == fullest.given[:3] for appearance in appearances):
                    moving.update(whole)
        staying = {person for appearance, person in self._person.items() if appearance not in moving}
        free = (self._person[appearance] for appearance in sorted(moving) if self._person[appearance] not in staying)
        if moving:
            united = next(free, None) or self._issuer.issue(person_id(self._name(min(moving))))
            self._person.update(dict.fromkeys(moving, united))
