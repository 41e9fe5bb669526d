"""`kg status` laid out for reading."""

import os
from collections.abc import Sequence
from pathlib import Path

from kg.cli.output.formats import print_object, say
from kg.cli.output.layouts import print_heading, print_section, skipped_line
from kg.queries.answers import Finding, Flow, Row, Status
from kg.views.wording import counted

_STEPS = {
    "records": "records identified",
    "duplicates": "duplicates removed",
    "removed": "removed by you",
    "papers": "papers to screen",
    "screened": "screened",
    "included": "included",
    "excluded": "excluded",
    "undecided": "undecided",
}
_MOST_OVERLAPS = 15


def _finding_lines(findings: Sequence[Finding]) -> list[str]:
    return [
        line
        for each in findings
        for line in (f"  {each['id']}  {each['title']}", f"    {each['file']}: {each['cause']}")
    ]


def prisma_rows(page: Status) -> list[Row]:
    """A row for each number, named by its key in the JSON."""
    rows = [(name, "", "", dict(page)[name]) for name in _STEPS]
    for each in page["by_source"]:
        rows += [(name, each["source"], "", count) for name, count in each.items() if name != "source"]
    rows += [("shared", each["source"], each["other"], each["shared"]) for each in page["overlap"]]
    return [dict(zip(("what", "source", "other", "count"), row, strict=True)) for row in rows]


def _print_sources(page: Status) -> None:
    paths = [each["source"] for each in page["by_source"]]
    home = os.path.commonpath([Path(path).parent for path in paths]) if paths else ""
    short = {path: os.path.relpath(path, home) for path in paths}
    sources = [{**each, "source": short[each["source"]], "only here": each["only_here"]} for each in page["by_source"]]
    rare = (name for name in ("gone", "attached") if any(each[name] for each in sources))
    print_section("Sources", sources, "records", "distinct", "only here", *rare, "source")
    overlap = [
        {"papers": each["shared"], "in": short[each["source"]], "and in": short[each["other"]]}
        for each in page["overlap"][:_MOST_OVERLAPS]
    ]
    print_section("Overlap", overlap)
    if more := len(page["overlap"]) - len(overlap):
        say(f"and {counted(more, 'pair')} more; `kg status --prisma` lists them")


def _merge_lines(page: Status, lists_merges: bool) -> list[str]:
    lines = [f"{count:>8,}  {reason}" for reason, count in page["merge_reasons"].items()]
    if lines and not lists_merges:
        return [*lines, "  `kg status --merges` lists them."]
    for each in page["merged"]:
        lines += [f"  {each['id']}  {each['title']}", *(f"    + {why}" for why in each["merged"])]
    return lines


def status(page: Status, lists_merges: bool) -> None:
    conflicting = [f"  {paper}" for paper in page["conflicting"]]
    sections = {
        "conflicting": ("Both included and excluded, and so undecided; `kg screen` asks again", conflicting),
        "merged": ("Merged", _merge_lines(page, lists_merges)),
        "updated": ("Updated by the last change to their file", _finding_lines(page["updated"])),
        "held_back": ("Held back by `kg remove`", _finding_lines(page["held_back"])),
        "gone": ("Gone from their source, and kept", _finding_lines(page["gone"])),
        "skipped": ("Skipped", [skipped_line(**each) for each in page["skipped"]]),
        "notes": ("Notes", page["notes"]),
    }
    doubts = f"{counted(page['doubtful'], 'pair')}; `kg duplicates` lists them" if page["doubtful"] else ""
    facts = {name: value for name, value in page.items() if name not in {*sections, *Flow.__annotations__}}
    print_object(facts | {"doubtful": doubts}, "table")
    print_heading("From records to included papers")
    say("\n".join(f"{dict(page)[name]:>8,}  {wording}" for name, wording in _STEPS.items()))
    _print_sources(page)
    for heading, lines in sections.values():
        if lines:
            print_heading(heading)
            say("\n".join(lines))
