"""Answers laid out for reading in a terminal."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from kg.cli.output.formats import print_table, say, screen_width, tell
from kg.loader.records import file_and_line
from kg.queries.answers import AuthorPage, Brief, Doubtful, TopicPage, Trend, YearShare
from kg.queries.reasons import WEAK
from kg.views.wording import byline

_BARS = "▁▂▃▄▅▆▇█"


def paragraph(text: str, lead: str = "", *, bold: bool = False, dim: bool = False) -> None:
    if width := screen_width():
        text = textwrap.fill(text, min(width, 120), initial_indent=lead, subsequent_indent=" " * len(lead))
    else:
        text = lead + text
    say(text, bold=bold, dim=dim)


def print_heading(text: str) -> None:
    say()
    say(text, bold=True)


def print_section(heading: str, rows: Sequence[Mapping[str, Any]], *columns: str) -> None:
    if rows:
        print_heading(heading)
        print_table(rows, columns or None)


def _says_all_weak(rows: Sequence[Mapping[str, Any]]) -> bool:
    """If every row is a weak match, say so once for them all."""
    if is_weak := all(row.get("weak") for row in rows):
        paragraph("Only weak matches: nothing found here has much in common with what you asked for.")
        say()
    return is_weak


def print_matches(rows: Sequence[Mapping[str, Any]], *columns: str) -> None:
    """A table in which the weak matches are marked."""
    marks = () if _says_all_weak(rows) or not any(row["weak"] for row in rows) else ("match",)
    print_table([{**row, "match": "weak" if row["weak"] else ""} for row in rows], (*columns[:-1], *marks, columns[-1]))


def hits(rows: Sequence[Mapping[str, Any]], quote: str = "gist") -> None:
    """Ranked papers, each with a sentence and its reasons."""
    said = WEAK if _says_all_weak(rows) else ""
    for at, row in enumerate(rows):
        lead = f"{at + 1:>2}. {'' if row['weight'] is None else format(row['weight'], '.3f'):5}  "
        indent = " " * len(lead)
        if at:
            say()
        paragraph(row["title"], lead, bold=True)
        paragraph(" · ".join(filter(None, (row["id"], byline(row)))), indent, dim=True)
        if row[quote]:
            paragraph(row[quote], indent)
        if row.get("why"):
            paragraph(row["why"].removeprefix(said), indent + "Why: ")


def print_weighted(pairs: Sequence[tuple[str, float]]) -> None:
    paragraph(", ".join(f"{word} {weight:.3f}" for word, weight in pairs))


def sparkline(by_year: Sequence[YearShare]) -> str:
    highest = max((each["share"] for each in by_year), default=0) or 1
    return "".join(_BARS[round(each["share"] / highest * (len(_BARS) - 1))] for each in by_year)


def topic(page: TopicPage) -> None:
    paragraph(f"{page['id']}: {page['name']}", bold=True)
    say("Main topic of {papers:,} papers, {share:.1%} of the library. Coherence {coherence:.2f}.".format_map(page))
    print_heading("Words")
    print_weighted(list(zip(page["words"], page["weights"], strict=True)))
    print_section("Top papers", page["top_papers"], "weight", "id", "year", "title")
    print_section("Top authors", page["top_authors"], "weight", "papers", "name")
    highest = max((each["share"] for each in page["by_year"]), default=0) or 1
    if page["by_year"]:
        print_heading("Share by year")
    for each in page["by_year"]:
        say(f"{each['year']}  {each['share']:6.1%}  {'█' * round(40 * each['share'] / highest)}")


def trends(rows: Sequence[Trend], k: int) -> None:
    if not rows:
        tell("Trends need papers from two years or more.")
    rising, falling = ([row for row in rows[::sign] if sign * row["change"] > 0][:k] for sign in (1, -1))
    for heading, chosen in (("Rising", rising), ("Falling", falling)):
        lines = [
            {
                "id": row["id"],
                "share": f"{row['share']:5.1%}",
                "points a year": f"{100 * row['change']:+.2f}",
                f"{row['by_year'][0]['year']}–{row['by_year'][-1]['year']}": sparkline(row["by_year"]),
                "name": row["name"],
            }
            for row in chosen
        ]
        print_section(heading, lines)


def author(page: AuthorPage) -> None:
    say(f"{page['name']} ({page['id']})", bold=True)
    if others := [spelling for spelling in page["spellings"] if spelling != page["name"]]:
        paragraph("; ".join(others), "Also written: ")
    print_section("Papers", page["papers"], "id", "year", "title", "venue")
    print_section("Topics", page["topics"], "id", "weight", "name")
    print_section("Co-authors", page["coauthors"], "papers", "name", "id")
    print_section("Kindred authors, who have not written with them", page["kindred"], "weight", "name", "id")


def skipped_line(file: str, line: int | None, cause: str) -> str:
    return f"  {file_and_line(file, line)}: {cause}"


def doubtful(pairs: Sequence[Doubtful]) -> None:
    for at, pair in enumerate(pairs):
        if at:
            say()
        paragraph(pair["reason"], f"{at + 1:>2}. {pair['likelihood']:.2f}  ")
        for side in ("", "other_"):
            paper = {name: dict(pair)[side + name] for name in Brief.__annotations__}
            paragraph(f"{paper['title']}", " " * 10, bold=True)
            paragraph(" · ".join(filter(None, (f"{paper['id']}", byline(paper)))), " " * 10, dim=True)
