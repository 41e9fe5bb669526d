"""The user's tags. They lie over a build's keywords, in its manifest, so that a tag needs no new build."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from kg.loader.records import EXCLUDE, INCLUDE, Corrections
from kg.loader.text.folding import distinct_tags


@dataclass(frozen=True)
class Tags:
    added: dict[str, list[str]] = field(default_factory=dict)  # the papers' present ids, by tag
    removed: dict[str, list[str]] = field(default_factory=dict)
    version: str = ""
    # The last change, so that a server that has the version before it gets only these papers.
    version_before: str = ""
    changed: list[str] = field(default_factory=list)

    @cached_property
    def edits(self) -> dict[str, dict[str, bool]]:
        """By paper, the tags that are added (true) or taken away (false)."""
        edits: defaultdict[str, dict[str, bool]] = defaultdict(dict)
        for tagged, is_added in ((self.added, True), (self.removed, False)):
            for tag, papers in tagged.items():
                for paper in papers:
                    edits[paper][tag] = is_added
        return dict(edits)

    def of(self, paper: str, keywords: list[str]) -> list[str]:
        """The tags of a paper whose sources give it these keywords."""
        if not (edits := self.edits.get(paper)):
            return keywords
        removed = {tag.casefold() for tag, is_added in edits.items() if not is_added}
        return [tag for tag in distinct_tags([*keywords, *edits]) if tag.casefold() not in removed]

    def holders(self, tag: str, by_keyword: Iterable[str]) -> set[str]:
        """The papers that have a tag, given those that have it as a keyword."""

        def papers(tagged: dict[str, list[str]]) -> list[str]:
            return [paper for each, ids in tagged.items() if each.casefold() == tag.casefold() for paper in ids]

        return {*by_keyword, *papers(self.added)}.difference(papers(self.removed))

    def followed_by(self, corrections: Corrections, paper_of: Mapping[str, str]) -> "Tags":
        """The tags that the corrections ask for. `paper_of` gives the present id for each alias."""
        last_word: dict[tuple[str, str], tuple[str, bool]] = {}
        # Where a tag is both added and taken, the line with the paper's present id is the later one.
        for is_present_id in (False, True):
            for tagged, is_added in ((corrections.tags_added, True), (corrections.tags_removed, False)):
                for tag, aliases in tagged.items():
                    for alias in aliases:
                        if (paper := paper_of.get(alias)) and (paper == alias) == is_present_id:
                            last_word[paper, tag.casefold()] = tag, is_added
        # Of two decided papers that were merged, a decision that one had undone must not hide the other's.
        for tag, aliases in corrections.tags_added.items():
            if tag.casefold() in (INCLUDE, EXCLUDE):
                last_word |= {(paper, tag.casefold()): (tag, True) for paper in map(paper_of.get, aliases) if paper}
        added, removed = dict[str, list[str]](), dict[str, list[str]]()
        for (paper, _), (tag, is_added) in last_word.items():
            (added if is_added else removed).setdefault(tag, []).append(paper)
        old, new = self.edits, Tags(added, removed).edits
        changed = [paper for paper in old | new if old.get(paper) != new.get(paper)]
        return Tags(added, removed, version_of(corrections), self.version, changed)


def version_of(corrections: Corrections) -> str:
    tagged = [corrections.tags_added, corrections.tags_removed]
    return hashlib.sha256(json.dumps(tagged).encode()).hexdigest()[:16] if any(tagged) else ""
