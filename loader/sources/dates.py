"""Reads the year, month and day from dates as exports write them."""

import re
import unicodedata

from kg.loader.records import Record
from kg.loader.sources.further_fields import MONTHS

_YEAR = re.compile(r"(?<!\d)(?:1[4-9]|20)\d\d(?=(?:[01]\d[0-3]\d)?(?!\d))")
# `2020-05-03`, RIS's `2020/05//` and CSL's `[2020, 5]`; or PubMed's `2020 May 3` and RIS's `2020///Spring`.
_AFTER_YEAR = re.compile(
    r"(?<![\d/.-])(\d{4})(?:(?:[/-]|'?, '?)(0?[1-9]|1[0-2])(?:(?:[/-]|'?, '?)(\d\d?))?(?!\d)|(?: |///)([A-Z][\w -]*)$)"
)
_MONTH_AND_DAY = re.compile(r"(?:(\d\d?)\.? )?([^\W\d]{3,9})\.?(?: (\d\d?))?,?(?: \d{4})?")
_SEASON = re.compile(rf"(?i)(?:spr|sum|fal|aut|win|{'|'.join(MONTHS)})[\w /–-]{{0,20}}")


def texts(value: object) -> list[str]:
    """Each date that a field holds. A list of numbers is the parts of one."""
    return value if isinstance(value, list) and all(isinstance(each, str) for each in value) else [str(value)]


def fill(record: Record, dates: list[str]) -> None:
    """Gives the record the first year among `dates`, and the month and day that are stated for that year."""
    record.year = next(filter(None, map(_year, dates)), None)
    month, day = record.further.pop("month", "").strip(), record.further.pop("day", "").strip()
    for date in () if month else dates:
        if len(date) > 4 and (found := _AFTER_YEAR.search(date)) and int(found[1]) == record.year:
            month, day = found[2] or found[4], found[3] or ""
            break
    if not (month and record.year):
        return
    if (named := _MONTH_AND_DAY.fullmatch(month)) and named[2][:3].lower() in MONTHS:
        month, day = str(MONTHS.index(named[2][:3].lower()) + 1), named[1] or named[3] or day
    if _is_up_to(month, 12):
        record.further["month"] = str(int(month))
        if _is_up_to(day, 31):
            record.further["day"] = str(int(day))
    elif _SEASON.fullmatch(month):
        record.further["month"] = month.replace("–", "-")


def iso_date(text: str) -> str:
    """A whole date that starts with its year, or else an empty string."""
    found = _AFTER_YEAR.search(text)
    return f"{found[1]}-{found[2]:0>2}-{found[3]:0>2}" if found and found[3] else ""


def _is_up_to(text: str, highest: int) -> bool:
    return len(text) <= 2 and text.isdecimal() and 0 < int(text) <= highest


def _year(date: str) -> int | None:
    if len(date) == 4 and date.isdecimal():
        return int(date)
    # A spreadsheet may have formatted the year as a number with thousands.
    match = _YEAR.search(re.sub(r"^([12])\D(?=\d{3})", r"\1", unicodedata.normalize("NFKC", date)))
    return int(match[0]) if match else None
