"""Ending a command soon after Ctrl-C, although threads and native code cannot be interrupted."""

import os
import signal
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_GRACE_SECONDS = 0.7
_INTERRUPTED = 130


@contextmanager
def stopping_promptly() -> Iterator[None]:
    """After Ctrl-C the block has a moment to clean up, and then the process ends, so this is for commands.

    A load may be ended at any point. The next one deletes what it has left.
    """
    # Python writes a signal's number here at once, and runs its handler only between two calls.
    told, teller = socket.socketpair()
    teller.setblocking(False)

    def watch() -> None:
        with told:
            while number := told.recv(1):
                if number[0] in (signal.SIGINT, signal.SIGTERM):
                    time.sleep(_GRACE_SECONDS)
                    os._exit(_INTERRUPTED)

    threading.Thread(target=watch, daemon=True).start()
    with teller:
        before = signal.set_wakeup_fd(teller.fileno())
        try:
            yield
        finally:
            signal.set_wakeup_fd(before)
