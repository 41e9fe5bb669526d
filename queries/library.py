"""The Python interface: a method for each command. Those that change the library are here."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING

from kg.loader.errors import KgError, NotFoundError, UsageError
from kg.loader.records import EXCLUDE, INCLUDE
from kg.queries import answers, lookup
from kg.queries.filters import Filters
from kg.queries.questions import NO_FILTERS, Questions, several
from kg.queries.selection import selected
from kg.queries.snapshot import Snapshot

if TYPE_CHECKING:
    from kg.loader.library.corrections.fields import Value
    from kg.queries.screening.session import Session


class Library(Questions):
    """A loaded library: `path`, else `KG_LIBRARY`, else the nearest `.kg`.

    A paper is named by its id, DOI, arXiv id, file or part of its title; an author by id or part of the
    name; a topic by id, number or part of its name. Failures raise `kg.loader.errors.KgError`.
    """

    def tag(
        self,
        papers: str | Sequence[str] | Filters,
        add: str | Sequence[str] = (),
        remove: str | Sequence[str] = (),
    ) -> list[answers.FullRecord]:
        """Give papers some tags and take others away. `include` takes the place of `exclude`, and the reverse."""
        from kg.loader.library.corrections.edit import edit_tags

        decisions = {INCLUDE, EXCLUDE}.intersection(map(str.casefold, several(add)))
        if len(decisions) > 1:
            raise UsageError(f"A paper cannot have both {INCLUDE} and {EXCLUDE}.")
        records, overruled = self._named(papers), decisions and {INCLUDE, EXCLUDE} - decisions
        aliases = {record["id"]: record["aliases"] for record in records}
        ids = list(aliases)
        changed_mind = [record["id"] for record in records if overruled.intersection(map(str.casefold, record["tags"]))]
        added, removed = dict.fromkeys(several(add), ids), dict.fromkeys(overruled, changed_mind)
        if records:
            self._correct(lambda path: edit_tags(path, added, removed | dict.fromkeys(several(remove), ids), aliases))
        return self.records(ids)

    def own_tags(self) -> dict[str, set[str]]:
        """The ids of the papers by tag: for those given in kg, and for the decisions wherever they were made."""
        from kg.queries.screening.decisions import Decisions, labels

        added, decided = self._answer(lambda s: (s.build.tags().added, Decisions.read(s)))
        decisions = {INCLUDE: decided.included | decided.conflicting, EXCLUDE: decided.excluded | decided.conflicting}
        return decisions | {tag: set(ids) for tag, ids in added.items() if not labels([tag])}

    def screening(self, filters: Filters = NO_FILTERS, *, text: str | None = None) -> "Session":
        """A session that offers the selected papers one by one. Until its first inclusion, `text` leads."""
        from kg.queries.screening.session import Session

        return Session(self, filters, text)

    def import_decisions(self, file: str | Path, *, overwrite: bool = False) -> list[answers.ImportedDecision]:
        """Take the decisions of an export from ASReview or Rayyan, and say what became of each. It adds no source."""
        from kg.queries.screening.importing import compared, read_decided

        records = read_decided(Path(file).expanduser(), self._progress.tell)
        rows = self._answer(lambda s: compared(s, records, overwrite))
        taken = [row for row in rows if row["outcome"] in ("new", "overwritten")]
        for decision in (INCLUDE, EXCLUDE):
            self.tag([row["id"] for row in taken if row["id"] and row["decision"] == decision], add=decision)
        return rows

    def _restore_tags(self, record: answers.FullRecord, add: set[str], remove: set[str]) -> None:
        """Unlike `tag`, this may leave a paper both included and excluded."""
        from kg.loader.library.corrections.edit import edit_tags

        added, removed = ({tag: [record["id"]] for tag in tags} for tags in (add, remove))
        self._correct(lambda path: edit_tags(path, added, removed, {record["id"]: record["aliases"]}))

    def remove(self, papers: str | Sequence[str]) -> list[answers.FullRecord]:
        """Take papers out for good, and return them. Their files are not touched."""
        from kg.loader.library.corrections.edit import add_removed

        records = self._named(papers)
        self._correct(lambda path: add_removed(path, {record["id"]: record["title"] for record in records}))
        return records

    def correct(self, paper: str, /, **fields: "Value") -> answers.FullRecord:
        """Overrule what the sources say of a paper, and return it. "" empties a field, and None gives it back."""
        from kg.loader.library.corrections.edit import set_fields
        from kg.loader.library.corrections.fields import checked

        wanted, (record,) = checked(fields), self._named(paper)
        if wanted:
            self._correct(lambda path: set_fields(path, record["id"], record["aliases"], wanted))
        return self._named(lookup.Id(record["id"]))[0]

    def corrections(self, paper: str) -> answers.Row:
        """The fields of a paper that overrule its sources."""
        from kg.loader.library.corrections.file import read_corrections

        (record,), corrected = self._named(paper), read_corrections(self.folder.corrections).papers
        return {name: value for id in corrected if id in record["aliases"] for name, value in corrected[id].items()}

    def aliases(self) -> Mapping[str, str]:
        """The present id of the paper behind every id that was ever given, or "" if it was removed."""
        return self._answer(lambda s: MappingProxyType(s.build.aliases()))

    def merge(self, paper: str, other: str) -> answers.FullRecord:
        """Confirm that two papers are one, and return it."""
        one, two = self._decide_pair(paper, other, are_same=True)
        if one != two:
            raise KgError(f"`different_papers` in {self.folder.corrections} keeps them apart. Change it there.")
        return one

    def keep_apart(self, paper: str, other: str) -> list[answers.FullRecord]:
        """Say that two papers are different, or undo a merge by naming two of a paper's aliases. Returns the two."""
        return self._decide_pair(paper, other, are_same=False)

    def _decide_pair(self, paper: str, other: str, are_same: bool) -> list[answers.FullRecord]:
        from kg.loader.library.corrections.edit import decide_pair

        (one,), (two,) = self._named(paper), self._named(other)
        pair = [name if name in record["aliases"] else record["id"] for name, record in ((paper, one), (other, two))]
        if pair[0] == pair[1]:
            raise UsageError(f"Both names stand for {pair[0]}. Name two papers, or two records as `kg status` does.")
        aliases = (pair[:1], pair[1:]) if one == two else (one["aliases"], two["aliases"])
        self._correct(lambda path: decide_pair(path, aliases, pair, are_same))
        return [self._named(name)[0] for name in pair]

    def rename_topic(self, topic: str | int, name: str) -> answers.TopicPage:
        """Name a topic. The name follows the topic's words through later loads."""
        from kg.loader.library.corrections.edit import name_topic

        if not name.strip():
            raise UsageError("A topic's name cannot be empty.")
        old = self.topic(topic, k=1)
        self._correct(lambda path: name_topic(path, " ".join(name.split()), old["words"], old["name"]))
        return self.topic(old["id"])

    def opener(self) -> "Callable[..., Library]":
        """A function that opens this library anew, also in another process. It takes `progress`."""
        return partial(Library, self.folder.path, neo4j=self._neo4j)

    def _correct(self, edit: Callable[[Path], None]) -> None:
        from kg.loader.pipeline import correct

        if isinstance(self._source, Snapshot):
            raise UsageError("A pinned library only answers questions. Make the change outside `pinned`.")
        correct(self.folder, edit, self._neo4j, self._progress)

    def _named(self, papers: str | Sequence[str] | Filters) -> list[answers.FullRecord]:
        """The papers to change. A removed paper's id must not be taken for part of another's title."""
        from kg.loader.library.corrections.file import read_corrections

        if isinstance(papers, Filters):
            if (selection := self._answer(lambda s: selected(s, papers))) is None:
                raise UsageError("Name some papers, or give a filter.")
            return self.records(selection)
        for name in set(several(papers)).intersection(read_corrections(self.folder.corrections).removed):
            raise NotFoundError(f"The paper {name} has been removed.")
        # A page may have been drawn before a merge gave its paper another id.
        now = self.aliases() if any(isinstance(name, lookup.Id) for name in several(papers)) else {}
        names = [lookup.Id(now.get(name) or name) if isinstance(name, lookup.Id) else name for name in several(papers)]
        return self.records(self._answer(lambda s: lookup.paper_ids(s, names)))
