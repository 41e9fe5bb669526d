"""Undoes what a spreadsheet does to identifiers and ranges that it takes for numbers or dates."""

import re
from collections.abc import Callable
from datetime import date
from decimal import Decimal

_TEXT_GUARD = re.compile(r"""="(.*)"|'(.+)""")  # how people keep a spreadsheet from converting a cell
_ERROR = re.compile(r"#(?:NAME\?|VALUE!|REF!|NUM!|DIV/0!|N/A|#+)")
_SCIENTIFIC = re.compile(r"\d[.,]\d+[Ee]\+?\d\d?|\d[Ee]\+\d\d")
_GROUPED = re.compile(r"\d{1,3}(?:([.,' ’\xa0\u202f])\d{3})(?:\1\d{3})*")
_DECIMAL = re.compile(r"(\d{1,2}(?:0[1-9]|1[0-2]))(?:[.,](\d+))?")
_FIRST_ARXIV_MONTH, _FIRST_WITH_FIVE_DIGITS = "0704", "1501"
_MONTH_NAMES = (
    "jan|ene|gen feb|fév|fev mar|mär|mrz apr|avr|abr may|mai|mag|mei jun|juin|giu jul|juil|lug aug|aoû|ago sep|set "
    "oct|okt|ott|out nov dec|dez|déc|dic"
)
_MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES.split(), 1) for name in names.split("|")}
_MONTH = rf"({'|'.join(_MONTHS)})[rst]?\.?"
_DAY_AND_MONTH = re.compile(rf"(\d\d?)(?:-|\. ?){_MONTH}|{_MONTH}[- ](\d\d)", re.IGNORECASE)
_WHOLE_DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?: 00:00:00)?|(\d\d?)[./](\d\d?)[./](\d{4})")


def restored(field: str, cell: str) -> str | None:
    """The cell as it was typed, or None if that cannot be told."""
    if cell.isdecimal() and field != "arxiv":
        return cell
    if guard := _TEXT_GUARD.fullmatch(cell):
        return guard[1] or guard[2] or ""
    if _ERROR.fullmatch(cell):
        return "" if cell == "#N/A" else None
    return REPAIRS[field](cell)


def _whole_number(cell: str) -> str | None:
    if not _SCIENTIFIC.fullmatch(cell):
        return cell
    number = Decimal(cell.replace(",", "."))
    return str(number) if number.as_tuple().exponent == 0 else None


def _pmid(cell: str) -> str | None:
    cell = re.sub(r"[.,]00?$", "", cell)
    return re.sub(r"\D", "", cell) if _GROUPED.fullmatch(cell) else _whole_number(cell)


def _arxiv(cell: str) -> str | None:
    """As a number, `0704.0010` loses its outer zeros. The month says how many digits it had."""
    digits = re.sub(r"\D", "", cell)
    if len(digits) > 6 and (digits == cell or _GROUPED.fullmatch(cell)):  # the point was taken for a thousands mark
        cell = f"{digits.zfill(8)[:4]}.{digits.zfill(8)[4:]}"
    number = _DECIMAL.fullmatch(re.sub(r"^(\d)[.,](?=\d{3}[.,])", r"\1", cell))
    if not number:
        return None if _SCIENTIFIC.fullmatch(cell) else cell
    month, serial = number[1].zfill(4), number[2] or ""
    length = 5 if month >= _FIRST_WITH_FIVE_DIGITS else 4
    # With more zeros missing, it is likelier that the cell was rounded.
    if month < _FIRST_ARXIV_MONTH or len(serial) < 3 or serial[length:].strip("0"):
        return None
    return f"{month}.{serial[:length]:0<{length}}"


def _range(cell: str) -> str | None:
    """`5-9` becomes the 9th of May or the 5th of September, and `3-45` March 1945. A range runs upwards."""
    if short := _DAY_AND_MONTH.fullmatch(cell):
        ends = [int(short[1] or short[4]), _MONTHS[(short[2] or short[3]).lower()]]
    elif whole := _WHOLE_DATE.fullmatch(cell):
        year, *ends = map(int, whole.group(1, 2, 3) if whole[1] else whole.group(6, 4, 5))
        if 1 in ends:
            if 2000 <= year <= date.today().year:
                return None  # 1 September 2024 was `1-9` or `9-24`
            ends = [max(ends), year % 100]
    else:
        return cell.removesuffix(".0")
    low, high = sorted(ends)
    if high % 10 < low < 10 <= high:
        return None  # 23 May was `5-23`, or MEDLINE's `23-5` for 23 to 25
    return f"{low}-{high}"


REPAIRS: dict[str, Callable[[str], str | None]] = {
    "id": _whole_number,
    "doi": str,
    "pmid": _pmid,
    "arxiv": _arxiv,
    "pages": _range,
    "first_page": _range,
    "last_page": _range,
    "issue": _range,
    "volume": _range,
}
