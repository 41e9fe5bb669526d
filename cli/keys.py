"""Single keys from a terminal or a pipe."""

import os
import re
import select
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from kg.cli.output.formats import tell
from kg.loader.errors import UsageError

_ESCAPE_SEQUENCE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O?.)?")  # an arrow or function key, or Alt and a key
_END_OF_INPUT = "\x04"
_BLOCK, _MOST_SLIPS = 4096, 3


@contextmanager
def without_enter() -> Iterator[None]:
    """A terminal passes each key on at once. Unlike `typer.getchar`, this keeps keys that are typed ahead."""
    if not sys.stdin.isatty():
        yield
        return
    import termios
    import tty

    before = termios.tcgetattr(sys.stdin)
    try:
        tty.setcbreak(sys.stdin, termios.TCSANOW)
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)


def _waiting_text() -> str:
    """All that has arrived, so that no word is cut in two."""
    select.select([sys.stdin], [], [])  # once Polars is imported, Ctrl-C no longer ends a waiting read
    blocks = [os.read(sys.stdin.fileno(), _BLOCK)]
    while len(blocks[-1]) == _BLOCK:
        blocks.append(os.read(sys.stdin.fileno(), _BLOCK))
    return b"".join(blocks).decode("utf-8-sig", "replace")


def chosen(actions: Sequence[str]) -> Iterator[str]:
    """The actions that the user asks for, by first letter or in full, until the input ends."""
    by_key = {action[0]: action for action in actions}
    advice = f"The keys are {', '.join(by_key)}."
    while text := _waiting_text():
        text, has_ended, _ = _ESCAPE_SEQUENCE.sub("", text).lower().partition(_END_OF_INPUT)
        keys = [word[0] for word in re.findall("|".join([*actions, r"\S"]), text)]
        slips = sum(key not in by_key for key in keys)
        if slips > _MOST_SLIPS:  # pasted or piped by mistake, and its letters must not decide anything
            if not sys.stdin.isatty():
                raise UsageError(f"Standard input holds text, not keys. {advice}")
            keys = []
        if slips:
            tell(advice)
        yield from (by_key[key] for key in keys if key in by_key)
        if has_ended:
            return
