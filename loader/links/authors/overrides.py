"""Apply the user's corrections to people."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from kg.loader.library.corrections import Corrections
from kg.loader.links.authors.people import Bylines, Seat, person_id
from kg.loader.links.authors.spellings import name_fullness
from kg.loader.links.ids import Issuer
from kg.loader.records import Name
from kg.loader.text.folding import fold
from kg.loader.text.names import parse_name


class Reseating:
    """Moves appearances from one person to another, as `same_people` and `different_people` ask."""

    def __init__(self, seating: dict[str, list[Seat]], bylines: Bylines, papers: Mapping[str, int]) -> None:
        self.notes: list[str] = []
        self._original, self._bylines, self._papers = seating, bylines, papers
        self._issuer = Issuer(set(seating))
        self._person = {seat: person for person, seats in seating.items() for seat in seats}
        self._by_name: defaultdict[Name, list[Seat]] = defaultdict(list)
        for seat in sorted(self._person):
            self._by_name[self._name(seat)].append(seat)
        self._folded = {name: fold(str(name)) for name in self._by_name}

    def apply(self, corrections: Corrections) -> dict[str, list[Seat]]:
        for group in corrections.different_people:
            self._separate([self._select(label, "different_people") for label in group])
        for group in corrections.same_people:
            self._unite(group)
        seating: defaultdict[str, list[Seat]] = defaultdict(list)
        for seat, person in sorted(self._person.items()):
            seating[person].append(seat)
        return dict(seating)

    def _name(self, seat: Seat) -> Name:
        return self._bylines[seat[0]][seat[1]]

    def _select(self, label: str, setting: str) -> list[Seat]:
        """The appearances of an author id or a spelling, on one paper if the label ends in `@ paper`."""
        who, _, paper = (part.strip() for part in label.partition("@"))
        spellings = {fold(who), fold(str(parse_name(who)))}
        seats = self._original.get(who) or [
            seat for name, folded in self._folded.items() if folded in spellings for seat in self._by_name[name]
        ]
        if paper:
            seats = [seat for seat in seats if seat[0] == self._papers.get(paper)]
        if not seats:
            self.notes.append(f"The corrections name no author in `{setting}`: {label}.")
        return seats

    def _separate(self, selections: Sequence[list[Seat]]) -> None:
        """The widest selection keeps a person whom several share, and each narrower one gets a new person."""
        taken: set[str] = set()
        for seats in sorted(selections, key=len, reverse=True):
            successors: dict[str, str] = {}
            for seat in seats:
                if (person := self._person[seat]) in taken:
                    if person not in successors:
                        successors[person] = self._issuer.issue(person_id(self._name(seat)))
                    self._person[seat] = successors[person]
            taken.update(self._person[seat] for seat in seats)

    def _unite(self, labels: Sequence[str]) -> None:
        """A person comes along whole if the label is their name, and not if it is only a short form of it."""
        moving: set[Seat] = set()
        for label in labels:
            seats = set(self._select(label, "same_people"))
            moving |= seats
            for person in {self._person[seat] for seat in seats} if "@" not in label else ():
                whole = [seat for seat in self._original.get(person, ()) if self._person[seat] == person]
                fullest = max((self._name(seat) for seat in whole), key=name_fullness, default=None)
                if fullest and any(self._name(seat).given[:3] == fullest.given[:3] for seat in seats):
                    moving.update(whole)
        staying = {person for seat, person in self._person.items() if seat not in moving}
        free = (self._person[seat] for seat in sorted(moving) if self._person[seat] not in staying)
        if moving:
            united = next(free, None) or self._issuer.issue(person_id(self._name(min(moving))))
            self._person.update(dict.fromkeys(moving, united))
