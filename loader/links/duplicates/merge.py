"""Makes one paper from the best of its records."""

from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter

from kg.loader.links.duplicates.voices import Voices
from kg.loader.records import (
    OTHER_PDFS,
    Description,
    Entry,
    Merge,
    Name,
    Paper,
    Record,
    Standing,
    decision_of,
    without_decision,
)
from kg.loader.text.folding import distinct_tags

_PLAIN_FIELDS = (
    *("year", "venue", "volume", "issue", "pages", "kind", "publisher", "editors"),
    *("doi", "arxiv", "pmid", "issn", "url"),
)
_EDITABLE = ("title", "authors", "abstract", *_PLAIN_FIELDS)
_editable = attrgetter(*_EDITABLE)


def paper_of(entry: Entry) -> Paper:
    """The paper that one entry describes."""
    return Paper(
        id=entry.identity.id,
        aliases=list(entry.identity.ids),
        added=entry.identity.added,
        file=_file(entry),
        note_tags=entry.record.tags if entry.record.tags and entry.is_note else [],
        text_key=entry.key if entry.text_size else "",
        **{name: getattr(entry.record, name) for name in Description.__dataclass_fields__},
    )


def merge(members: Sequence[Entry], voices: Voices, reasons: Mapping[str, str]) -> Paper:
    """The paper that several entries describe. `reasons` says by key why each but the first belongs to it."""
    ranked = sorted(voices.speaking, key=_metadata_rank)
    records = [entry.record for entry in ranked]
    paper = paper_of(ranked[0])
    for name in _PLAIN_FIELDS:
        if not getattr(paper, name):
            setattr(paper, name, next(filter(None, (getattr(r, name) for r in records)), getattr(paper, name)))
    exports = [entry.record for entry in ranked if not entry.is_document]
    titled = [record for record in exports if record.title and not record.title.lower().endswith(".pdf")]
    paper.title = _best_title(titled or [entry.record for entry in ranked if entry.is_document] or records)
    paper.authors = _best_authors(exports, records)
    abstracts = (exports, records, [entry.record for entry in voices.lending])
    paper.abstract = next(filter(None, (_longest(r.abstract for r in each) for each in abstracts)), "")
    paper.times_cited = max((r.times_cited for r in records if r.times_cited is not None), default=None)
    paper.notes = _notes(records)
    _take_edits(paper, voices.speaking)
    paper.further = _further(paper, ranked)
    tagging = [*voices.speaking, *(note for note in voices.notes if note.standing is Standing.CURRENT)]
    paper.tags = distinct_tags(tag for entry in tagging for tag in entry.record.tags)
    public = {tag.casefold() for entry in tagging if not entry.is_note for tag in entry.record.tags}
    paper.note_tags = [tag for tag in paper.tags if tag.casefold() not in public]
    if not decision_of(paper.tags):  # where two files disagree, the paper is undecided
        paper.tags = without_decision(paper.tags)
    paper.id = _leading_id(members, voices)
    paper.aliases = list(dict.fromkeys([paper.id, *(each for entry in members for each in entry.identity.ids)]))
    paper.added = min(entry.identity.added for entry in members)
    paper.merges = _merges(members, voices, reasons)
    _take_document(paper, [*voices.speaking, *voices.lending])
    return paper


def _file(entry: Entry) -> str:
    if not entry.is_document:
        return ""
    return f"{entry.source} (overwritten)" if entry.standing is Standing.LEFT else entry.source


def _leading_id(members: Sequence[Entry], voices: Voices) -> str:
    """The paper's id: a key that a speaking record bears, else the id that it had, else its first record's."""
    held = {each for entry in members for each in entry.identity.ids}
    earlier = [entry.identity.paper for entry in members]
    if keys := [entry.record.id for entry in voices.speaking if entry.record.id in held]:
        return min(keys, key=lambda key: key not in earlier)
    ids = [entry.identity.id for entry in sorted(voices.speaking, key=lambda entry: not entry.record.id)]
    # A note's id may tell what the user thinks, unless it is the one that the paper itself would have had.
    ids[:0] = [note.identity.id for note in voices.notes if ids[0].rpartition("-")[0] == note.identity.id]
    ids += [entry.identity.id for entry in voices.outranked]
    return min(ids, key=lambda each: each not in earlier)


def _metadata_rank(entry: Entry) -> tuple[bool, bool]:
    """Sorts exports before documents, and a record with a volume or pages before one ahead of print."""
    return entry.is_document, not (entry.record.volume or entry.record.pages)


def _take_edits(paper: Paper, speaking: Sequence[Entry]) -> None:
    """What the user has corrected in one export outranks what the others still say."""
    changes, firsts = list[tuple[int, Sequence[str], Record]](), dict[tuple[str, str], Entry]()
    for entry in (entry for entry in speaking if not entry.is_document):
        changes += [(edit.time, edit.fields, entry.record) for edit in entry.edits]
        key = entry.record.id
        first = firsts.setdefault((key, entry.ending), entry)
        is_backup = any(_editable(edit.before) == _editable(entry.record) for edit in first.edits)
        if key and not key.isdigit() and first.source != entry.source and not is_backup:
            changes.append((entry.arrival, _EDITABLE, entry.record))  # exported again, under a new name
    for _, names, record in sorted(changes, key=lambda change: change[0]):
        for name in names:
            if name in _EDITABLE and getattr(record, name):
                setattr(paper, name, getattr(record, name))


def _notes(records: Sequence[Record]) -> str:
    """Each record's, unless another's has all its lines, which formats space differently."""
    notes, known = [], set[str]()
    for record in records:
        if not known.issuperset(lines := {" ".join(line.split()) for line in record.notes.split("\n")} - {""}):
            notes.append(record.notes)
            known |= lines
    return "\n\n".join(notes)


def _further(paper: Paper, ranked: Sequence[Entry]) -> dict[str, str]:
    """Each field from the record that was corrected last, or else the best that has it."""
    further: dict[str, str] = {}
    for entry in sorted(
        ranked, key=lambda e: -max((edit.time for edit in e.edits if "further" in edit.fields), default=0)
    ):
        record = entry.record
        unfit = ["month", "day"] if record.year != paper.year or "month" in further else []
        unfit += ["subtype", "genre"] if record.kind != paper.kind else []
        further = {name: value for name, value in record.further.items() if name not in unfit} | further
    return dict(sorted(further.items()))


def _merges(members: Sequence[Entry], voices: Voices, reasons: Mapping[str, str]) -> list[Merge]:
    notes = {note.key for note in voices.notes}
    first = next(entry for entry in members if entry.key not in notes)
    merges = []
    for entry in members:
        if entry is not first:
            reason = reasons[first.key if entry is members[0] else entry.key]
            reason = f"your note; {reason}" if entry.key in notes else reason
            merges.append(Merge(entry.identity.id, entry.source, entry.record.line, reason))
    return merges


def _best_title(records: Sequence[Record]) -> str:
    titles = (record.title for record in records if record.title)
    return min(titles, key=lambda title: (title.isupper(), title.endswith(("...", "…"))), default="")


def _longest(texts: Iterable[str]) -> str:
    return max(texts, key=len, default="")


def _best_authors(exports: Sequence[Record], records: Sequence[Record]) -> list[Name]:
    """The fullest list of an export, unless a document's list has all of those people and says more."""

    def fullness(authors: list[Name]) -> tuple[int, int]:
        return len(authors), sum(len(name.given) for name in authors if not name.given.isupper())

    trusted = max((record.authors for record in exports), key=fullness, default=[])
    families = [name.family.casefold() for name in trusted]
    # A longer list on a page may hold an affiliation, so it counts only where the export's is cut short.
    is_cut_short = len(trusted) <= 1
    fuller = (
        record.authors
        for record in records
        if [name.family.casefold() for name in record.authors[: len(trusted)]] == families
        and (is_cut_short or len(record.authors) == len(trusted) or len(record.authors) > len(trusted) + 1)
    )
    return max([trusted, *fuller], key=fullness)


def _take_document(paper: Paper, members: Sequence[Entry]) -> None:
    """Text, file and references come from the best document, as far as it has them."""
    title = paper.title.casefold()

    def rank(entry: Entry) -> tuple[int, ...]:
        return (
            entry.is_document,
            entry.text_size > 0,
            entry.is_document and entry.record.title.casefold()[:20] == title[:20],  # not its supplement
            entry.ending == ".pdf",
            -entry.standing,
            entry.text_size,
        )

    ranked = sorted(members, key=rank, reverse=True)
    paper.file = _file(ranked[0])
    attached = {path for entry in members for path in entry.record.attachments} - {paper.file}
    if others := [entry.source for entry in ranked if _file(entry) in attached and entry.digest != ranked[0].digest]:
        paper.further[OTHER_PDFS] = "\n".join(others)
    paper.text_key = next((entry.key for entry in ranked if entry.text_size), "")
    printed = [entry.record.references for entry in ranked if entry.is_document and entry.record.references]
    paper.references = printed[0] if printed else max((entry.record.references for entry in ranked), key=len)
