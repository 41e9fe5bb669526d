"""A process that reads files for a load, so that one that hangs or crashes its reader costs only itself.

Requests and answers are lines of JSON on standard input and output.
"""

import faulthandler
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

import msgspec

from kg.loader.errors import UnreadableError
from kg.loader.records import Problem, Record
from kg.loader.sources.documents.draft import Draft
from kg.loader.sources.file_checks import READER_MEMORY
from kg.loader.sources.formats import read


class Reading(msgspec.Struct):
    records: list[Record] = []
    problems: list[Problem] = []
    drafts: list[Draft] = []


def _read(path: Path, as_draft: bool) -> Reading:
    reading = Reading()
    try:
        for item in read(path, as_draft=as_draft):
            if isinstance(item, Problem):
                reading.problems.append(item)
            elif isinstance(item, Draft):
                reading.drafts.append(item)
            else:
                reading.records.append(item)
    except UnreadableError as error:
        reading.problems.append(Problem(str(error)))
    return reading


def _listen(requests: SimpleQueue[bytes]) -> None:
    for line in sys.stdin.buffer:
        requests.put(line)
    os._exit(0)  # the load has ended or died, even if this process is in the middle of a file


def main() -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a parser prints must not get into the answers
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (READER_MEMORY, READER_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    while True:
        path, seconds, as_draft = msgspec.json.decode(requests.get(), type=tuple[bytes, float, bool])
        # This watchdog is a C thread, so it fires whatever the reader is stuck in.
        faulthandler.dump_traceback_later(seconds, exit=True)
        reading = _read(Path(os.fsdecode(path)), as_draft)
        faulthandler.cancel_dump_traceback_later()
        answers.write(msgspec.json.encode(reading) + b"\n")
        answers.flush()


if __name__ == "__main__":
    main()
