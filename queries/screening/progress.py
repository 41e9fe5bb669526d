"""How far screening has come, and how the rate of finds is falling."""

from itertools import count, takewhile

from kg.queries.answers import ScreeningProgress, Stretch
from kg.queries.screening.decisions import Decisions

_MOST_STRETCHES = 10


def progress(papers: int, decisions: Decisions, finds: list[bool], skipped: int) -> ScreeningProgress:
    """`finds` says in order which decisions were inclusions."""
    sizes = (step * 10**power for power in count(1) for step in (1, 2, 5))
    size = next(size for size in sizes if size * _MOST_STRETCHES >= len(finds))
    stretches = (finds[start : start + size] for start in range(0, len(finds), size))
    screened = len(decisions.included) + len(decisions.excluded)
    return {
        "papers": papers,
        "screened": screened,
        "included": len(decisions.included),
        "excluded": len(decisions.excluded),
        "undecided": papers - screened,
        "skipped": skipped,
        "stretch": size,
        "stretches": [Stretch(decisions=len(stretch), included=sum(stretch)) for stretch in stretches],
        "excluded_in_a_row": len(list(takewhile(lambda is_find: not is_find, reversed(finds)))),
        "decided_elsewhere": screened - len(finds),
    }
