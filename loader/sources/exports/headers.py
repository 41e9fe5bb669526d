"""Finds a table's header, and what its columns hold."""

from collections.abc import Sequence

from kg.loader.errors import UnreadableError
from kg.loader.sources.exports.tagged_formats import WEB_OF_SCIENCE
from kg.loader.sources.field_names import GATHERED, LONGEST_NAME, field_of

ROWS = 30  # how far down the header may be
SOURCE = "published in"  # what a column headed `Source` is read as, where no other names the venue


def rank(cells: Sequence[str]) -> tuple[bool, int, int]:
    """The header is the row that ranks highest. Where none is usable, that is the row to show the user.

    A usable one names a title. An abstract or text is enough only if no unknown column may be the title.
    """
    fields = {field_of(name) for name in _named(cells).values()}
    if "title" in fields or (fields & {"abstract", "text"} and all(field_of(cell) for cell in cells if cell.strip())):
        return True, len(fields), 0
    return False, len(fields), sum(0 < len(cell) <= LONGEST_NAME for cell in cells)


def is_usable(cells: Sequence[str]) -> bool:
    return rank(cells)[0]


def columns(header: Sequence[str]) -> dict[int, str]:
    """The name of each useful column by position. Of two with one name, the better comes last."""
    if not is_usable(header):
        found = ", ".join(cell.strip()[:40] for cell in header if cell.strip())
        raise UnreadableError(f"no column is headed Title; rename the one that holds it. The columns are: {found:.600}")
    return _named(header)


def _named(header: Sequence[str]) -> dict[int, str]:
    names = [cell.strip().lower() if len(cell) <= 2 * LONGEST_NAME else "" for cell in header]
    if "ti" in names:
        return {
            names.index(tag): f"{field} {number}" if field in GATHERED else field
            for field, tags in WEB_OF_SCIENCE.fields.items()
            for number, tag in reversed(list(enumerate(tags.lower().split(), 1)))
            if tag in names
        }
    authors = [index for index, name in enumerate(names) if field_of(name) == "authors"]
    for number, index in enumerate(authors[1:], 2):
        if header[index] == header[authors[0]]:  # a column for each author, all headed alike
            names[index] = f"author {number}"
    if "venue_edition" in names:  # kg's own, in which these are a list's columns and no fields
        names = ["" if name in ("citations", "cites", "reference", "edition") else name for name in names]
    if "source" in names and "venue" not in map(field_of, names):
        names[names.index("source")] = SOURCE
    return {index: name for index, name in reversed(list(enumerate(names))) if field_of(name)}
