"""Makes one paper from the best of its records."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from kg.loader.records import Description, Entry, Merge, Name, Paper, Record
from kg.loader.text.folding import distinct_tags

_PLAIN_FIELDS = ("year", "venue", "volume", "issue", "pages", "kind", "doi", "arxiv", "pmid", "url")


def merge(group: Sequence[int], entries: Sequence[Entry], ids: Sequence[str], reasons: Mapping[int, str]) -> Paper:
    """The paper that the entries at the positions `group` describe."""
    members = [entries[at] for at in group]
    if len(group) == 1:
        return _paper(members[0], ids[group[0]])
    ranked = sorted(members, key=_metadata_rank)
    records = [entry.record for entry in ranked]
    paper = _paper(ranked[0], _leading_id(group, entries, ids))
    for name in _PLAIN_FIELDS:
        if not getattr(paper, name):
            setattr(paper, name, next(filter(None, (getattr(r, name) for r in records)), getattr(paper, name)))
    exports = [entry.record for entry in ranked if not entry.is_document]
    paper.title = _best_title([record for record in exports if record.title] or records)
    paper.authors = _best_authors(exports, records)
    paper.abstract = _longest(r.abstract for r in exports) or _longest(r.abstract for r in records)
    paper.tags = distinct_tags(tag for entry in members for tag in entry.record.tags)
    paper.aliases = list(dict.fromkeys([paper.id, *(ids[at] for at in group)]))
    paper.added = min(entry.added for entry in members)
    paper.merges = [Merge(ids[at], entries[at].source, entries[at].record.line, reasons[at]) for at in group[1:]]
    _take_document(paper, members)
    return paper


def _paper(entry: Entry, paper_id: str) -> Paper:
    return Paper(
        id=paper_id,
        aliases=[paper_id],
        added=entry.added,
        file=entry.source if entry.is_document else "",
        text_key=entry.key if entry.text_size else "",
        **{name: getattr(entry.record, name) for name in Description.__dataclass_fields__},
    )


def _leading_id(group: Sequence[int], entries: Sequence[Entry], ids: Sequence[str]) -> str:
    """The paper's id: a record's own key, else such a key with a suffix, else an id that kg made up."""
    own = {entries[at].record.id for at in group}
    return ids[min(group, key=lambda at: (ids[at] not in own, not entries[at].record.id))]


def _metadata_rank(entry: Entry) -> tuple[bool, bool]:
    """Sorts exports before documents, and a record with a volume or pages before one ahead of print."""
    return entry.is_document, not (entry.record.volume or entry.record.pages)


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

    def rank(entry: Entry) -> tuple[bool, ...]:
        return (
            entry.is_document,
            entry.text_size > 0,
            entry.is_document and entry.record.title.casefold()[:20] == title[:20],  # not its supplement
            entry.is_document and entry.source.lower().endswith(".pdf"),
            entry.is_document and Path(entry.source).exists(),
        )

    ranked = sorted(members, key=lambda entry: (rank(entry), entry.text_size), reverse=True)
    paper.file = ranked[0].source if ranked[0].is_document else ""
    paper.text_key = next((entry.key for entry in ranked if entry.text_size), "")
    printed = [entry.record.references for entry in ranked if entry.is_document and entry.record.references]
    paper.references = printed[0] if printed else max((entry.record.references for entry in ranked), key=len)
