"""Turns the decisions that ASReview and Rayyan leave in their exports into the tags `include` and `exclude`."""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from kg.loader.records import EXCLUDE, INCLUDE, REASON, Record, without_decision

ASREVIEW_NOTES = {INCLUDE: "ASReview_relevant", EXCLUDE: "ASReview_irrelevant"}
OWN_REVIEWER = "kg"  # under whose name our exports show a decision in Rayyan
_ASREVIEW_LINE = re.compile(r"(?m)^(?:ASReview_\w+(?:[;,| ]+ASReview_\w+)*|asreview_(\w+): (.*)) *(?:\n|$)")
_ASREVIEW_WORD = re.compile(r"(?:^|[;,|] ?| )ASReview_(?:(?:ir)?relevant|not_seen)\b")
_RAYYAN_PART = re.compile(r"(?:^|[\s|;]+)(RAYYAN-(?:INCLUSION|LABELS|EXCLUSION-REASONS)|USER-NOTES): *")
_VOTE = re.compile(r"""([^"{}]*)"?\s*(?:=>|=&gt;|:)\s*"?(Included|Excluded|Maybe|true|false)\b""")
_VOTES = {"Included": INCLUDE, "true": INCLUDE, "Excluded": EXCLUDE, "false": EXCLUDE}
_USER_NOTE = re.compile(r'"((?:[^"\\]|\\.)*)"(?=\s*[,\]])')

# ASReview's names for its column, best first. The last two are also common names for other data.
_LABEL_COLUMNS = (
    *("asreview_label", "final_included", "label_included", "included_label", "included_final", "included_flag"),
    *("included", "label", "include"),
)
_NUMBERS = {"1": INCLUDE, "1.0": INCLUDE, "0": EXCLUDE, "0.0": EXCLUDE, "-1": "", "-1.0": "", "": ""}


def decide(record: Record, decision: str) -> None:
    """The decision takes the place of any among the keywords, which dates from before the screening."""
    record.tags = [*without_decision(record.tags), *filter(None, [decision])]


def before_marks(note: str) -> str:
    """The note without what either program added."""
    return _without_asreview(_RAYYAN_PART.split(note, maxsplit=1)[0])


def take(record: Record, notes: list[str], extras: list[str]) -> tuple[list[str], list[str]]:
    """Tags the record by the marks in its notes and extras, and returns both without them."""
    everything = "\n".join([*notes, *extras])
    if not any(sign in everything for sign in ("ASReview_", "asreview_", "RAYYAN-", "USER-NOTES")):
        return notes, extras
    # ASReview puts its note first, and Rayyan appends to whatever was imported.
    if word := _ASREVIEW_WORD.search(everything.replace("\n", " ")):
        for decision, note in ASREVIEW_NOTES.items():
            if word[0].endswith(note):
                decide(record, decision)
    parts: dict[str, str] = {}
    for note in (*notes, *extras):
        pieces = _RAYYAN_PART.split(note)
        parts.update(zip(pieces[1::2], map(_without_asreview, pieces[2::2]), strict=True))
    _tag_as_rayyan(record, parts)
    remarks = [value for name, value in _ASREVIEW_LINE.findall(everything) if name == "note"]
    remarks += [f'"{remark}"' for remark in _USER_NOTE.findall(parts.get("USER-NOTES", ""))]
    return [*filter(None, map(before_marks, notes)), *_unquoted(remarks)], list(map(before_marks, extras))


def _without_asreview(note: str) -> str:
    return _ASREVIEW_WORD.sub("", _ASREVIEW_LINE.sub("", note)).strip()


def _tag_as_rayyan(record: Record, parts: dict[str, str]) -> None:
    """Reviewers must agree. A Maybe or a conflict leaves the paper undecided."""
    votes = {
        _VOTES.get(vote, "") for who, vote in _VOTE.findall(parts.get("RAYYAN-INCLUSION", "")) if who != OWN_REVIEWER
    }
    labels, reasons = (parts.get(f"RAYYAN-{name}", "").split(",") for name in ("LABELS", "EXCLUSION-REASONS"))
    record.tags += without_decision(label.strip() for label in labels)
    record.tags += [REASON + reason.strip() for reason in reasons if reason.strip()]
    if votes:
        decide(record, votes.pop() if len(votes) == 1 else "")


def _unquoted(texts: Iterable[str]) -> Iterable[str]:
    for text in texts:
        with suppress(ValueError):
            text = str(json.loads(text, strict=False))
        yield text


class LabelColumn:
    """A table's column of ASReview's labels. It counts only if it holds nothing but 1, 0, -1 and blanks."""

    def __init__(self, header: Sequence[str]) -> None:
        names = [cell.strip().lower() for cell in header]
        is_asreviews = any(name.startswith("asreview_") for name in names)
        known = _LABEL_COLUMNS if is_asreviews else _LABEL_COLUMNS[:-2]
        self._index = next((names.index(name) for name in known if name in names), None)
        self._cells: dict[int, str] = {}

    def add(self, line: int, cells: Sequence[str]) -> None:
        if self._index is not None and self._index < len(cells):
            self._cells[line] = cells[self._index].strip()

    def decisions(self) -> dict[int, str]:
        """By line, for the rows that have one."""
        if not _NUMBERS.keys() >= set(self._cells.values()):
            return {}
        return {line: _NUMBERS[cell] for line, cell in self._cells.items() if _NUMBERS[cell]}
