"""From records to included papers, as a PRISMA diagram counts them."""

from collections import Counter, defaultdict
from itertools import combinations
from pathlib import PurePath
from typing import TYPE_CHECKING

from kg.queries.answers import Flow, Overlap, SourceCounts
from kg.queries.screening.decisions import Decisions

if TYPE_CHECKING:
    from kg.loader.links.tally import Tally


def _source(file: str, is_document: bool, named: set[str]) -> str:
    """An export is a source by itself. Documents count under the folder that was loaded, or else their own."""
    if not is_document:
        return file
    return next((folder for folder in map(str, PurePath(file).parents) if folder in named), str(PurePath(file).parent))


def flow(tally: "Tally", named_sources: set[str], decisions: Decisions) -> Flow:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    finders: defaultdict[int, set[str]] = defaultdict(set)
    for file in tally["files"]:
        source = _source(file["file"], file["is_document"], named_sources)
        counts[source].update(records=len(file["works"]), gone=file["gone"], attached=file["attached"])
        for work in file["works"]:
            finders[work].add(source)
    shared: Counter[tuple[str, str]] = Counter()
    for sources, works in Counter(map(frozenset, finders.values())).items():
        shared.update(dict.fromkeys(combinations(sorted(sources), 2), works))
        for source in sources:
            counts[source].update(distinct=works, only_here=works if len(sources) == 1 else 0)
    records, screened = sum(each["records"] for each in counts.values()), len(decisions.included | decisions.excluded)
    return {
        "records": records,
        "duplicates": records - len(finders),
        "removed": tally["removed"],
        "screened": screened,
        "included": len(decisions.included),
        "excluded": len(decisions.excluded),
        "undecided": len(finders) - tally["removed"] - screened,
        "conflicting": sorted(decisions.conflicting),
        "by_source": [
            SourceCounts(
                source=source,
                records=each["records"],
                distinct=each["distinct"],
                only_here=each["only_here"],
                gone=each["gone"],
                attached=each["attached"],
            )
            for source, each in counts.items()
        ],
        "overlap": [Overlap(source=one, other=other, shared=works) for (one, other), works in shared.most_common()],
        "merge_reasons": tally["merge_reasons"],
    }
