"""The numbers that a manuscript carries in its margin."""

import re

# Each pattern starts with one literal character, which makes the search quick.
_FIRST = (re.compile(r"\n *(\d{1,4}(?: +|(?=\r)))"), re.compile(r"\ufffe *(\d{1,4} +)"))
_LAST = re.compile(r"\r(?<=\d\r)")
_NUMBER_AT_END = re.compile(r" (\d{1,4})$")
_FEWEST = 5
_FEWEST_FIFTHS = 4


def line_numbers(text: str) -> list[int]:
    """The positions in a page's text of numbers that count every line, or every fifth."""
    text = f"\n{text}\r"
    found = [match for pattern in _FIRST for match in pattern.finditer(text)]
    counted = _counted(found, text)
    ends = [match.start() for match in _LAST.finditer(text)]
    if not counted and len(ends) > 0.6 * text.count("\n"):
        counted = _counted([match for end in ends if (match := _NUMBER_AT_END.search(text, end - 5, end))], text)
    return [at - 1 for match in counted for at in range(*match.span(1))]


def _counted(found: list[re.Match[str]], text: str) -> list[re.Match[str]]:
    if len(found) < _FEWEST_FIFTHS:
        return []
    numbers = {int(match[1]) for match in found}
    chained = {n for n in numbers if n + 1 in numbers and n + 2 in numbers}
    if len(chained) >= _FEWEST - 2:
        counted = [match for match in found if not chained.isdisjoint(range(int(match[1]) - 2, int(match[1]) + 1))]
        # A numbered list of references or steps has further lines between its numbers.
        if len(counted) >= 0.65 * sum(len(line) > 30 for line in text.split("\n")):
            return counted
    fifths = {n for n in numbers if n % 5 == 0 and (n + 5 in numbers or n - 5 in numbers)}
    if len(fifths) >= max(_FEWEST_FIFTHS, 0.6 * len(numbers)):
        return [match for match in found if int(match[1]) in fifths]
    return []
