"""`kg screen` laid out for reading."""

import math
from collections import Counter
from collections.abc import Sequence

from kg.cli.output.formats import say, screen_width
from kg.cli.output.layouts import paragraph, print_heading
from kg.queries.answers import Candidate, ImportedDecision, ScreeningProgress
from kg.views.wording import byline, counted

_BAR = 40


def _counts(progress: ScreeningProgress) -> str:
    text = "Screened {screened:,} of {papers:,}: {included:,} included, {excluded:,} excluded".format_map(progress)
    return text + (f", {progress['skipped']:,} skipped." if progress["skipped"] else ".")


def _streak(progress: ScreeningProgress) -> str:
    return f"{progress['excluded_in_a_row']:,} excluded in a row." if progress["excluded_in_a_row"] else ""


def candidate(paper: Candidate, progress: ScreeningProgress) -> None:
    say("\n" + "─" * min(120, screen_width() or 80), dim=True)
    paragraph(paper["title"], bold=True)
    paragraph(" · ".join(filter(None, (paper["id"], byline(paper)))), dim=True)
    say()
    paragraph(paper["abstract"] or f"No abstract. {paper['gist'] or ''}".strip())
    say()
    paragraph(paper["why"], "Why: ")
    if paper["is_conflicting"]:
        paragraph("Its records are both included and excluded. Decide it anew.", bold=True)
    line = _counts(progress)
    if stretches := progress["stretches"]:
        finds = " ".join(str(each["included"]) for each in stretches)
        line += f" Finds per {progress['stretch']:,}: {finds}. {_streak(progress)}"
    paragraph(line, dim=True)
    say("[i]nclude  [e]xclude  [s]kip  [u]ndo  [p]rogress  [q]uit")


def nothing_left() -> None:
    say("\nNo paper is left for this session.\n[u]ndo  [q]uit")


def progress(progress: ScreeningProgress) -> None:
    print_heading(_counts(progress))
    if not progress["stretches"]:
        return
    say("     Decisions  Included", dim=True)
    for at, each in enumerate(progress["stretches"]):
        before = at * progress["stretch"]
        span = f"{before + 1:,}–{before + each['decisions']:,}"
        bar = "█" * math.ceil(_BAR * each["included"] / progress["stretch"])
        say(f"{span:>14}  {each['included']:>8,}  {bar}".rstrip())
    if elsewhere := progress["decided_elsewhere"]:
        paragraph(f"Left out: {counted(elsewhere, 'decision')} made by a tag or an import, in no known order.")
    if progress["undecided"]:
        paragraph(f"{_streak(progress)} Papers to include may remain, however few the last finds.".strip())


def imported(rows: Sequence[ImportedDecision]) -> None:
    for row in rows:
        if row["cause"]:
            name = row["id"] or (f"line {row['line']}" if row["line"] else "")
            say(f"{row['outcome']:<11}  {name}  {row['title']}\n{'':11}  {row['cause']}")
    counts = Counter(row["outcome"] for row in rows)
    outcomes = ("new", "same", *(["overwritten"] if counts["overwritten"] else []), "conflicting", "unmatched")
    say(f"{counted(len(rows), 'decision')}: {', '.join(f'{counts[each]:,} {each}' for each in outcomes)}.")
    if counts["conflicting"]:
        say("Conflicting papers are unchanged. With --overwrite, the file's decision replaces the library's.")
    if counts["unmatched"]:
        say("To add the unmatched records to the library, load the file with `kg load`.")
