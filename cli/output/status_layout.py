"""`kg status` laid out for reading."""

from collections.abc import Sequence

from kg.cli.output.formats import print_object, say
from kg.cli.output.layouts import print_heading, skipped_line
from kg.queries.answers import Finding, Status
from kg.views.wording import counted


def _finding_lines(findings: Sequence[Finding]) -> list[str]:
    return [
        line
        for each in findings
        for line in (f"  {each['id']}  {each['title']}", f"    {each['file']}: {each['cause']}")
    ]


def status(page: Status) -> None:
    merged = [
        line
        for each in page["merged"]
        for line in (f"  {each['id']}  {each['title']}", *(f"    + {why}" for why in each["merged"]))
    ]
    sections = {
        "merged": ("Merged", merged),
        "updated": ("Updated by the last change to their file", _finding_lines(page["updated"])),
        "held_back": ("Held back by `kg remove`", _finding_lines(page["held_back"])),
        "gone": ("Gone from their source, and kept", _finding_lines(page["gone"])),
        "skipped": ("Skipped", [skipped_line(**each) for each in page["skipped"]]),
        "notes": ("Notes", page["notes"]),
    }
    doubts = f"{counted(page['doubtful'], 'pair')}; `kg duplicates` lists them" if page["doubtful"] else ""
    print_object({name: value for name, value in page.items() if name not in sections} | {"doubtful": doubts}, "table")
    for heading, lines in sections.values():
        if lines:
            print_heading(heading)
            say("\n".join(lines))
