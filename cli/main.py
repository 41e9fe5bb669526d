"""The `kg` process: streams, signals and exit codes."""

import gc
import io
import signal
import sys

from kg.loader.errors import KgError, UsageError
from kg.loader.parallel import collect_garbage_rarely


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up as after Ctrl-C
    collect_garbage_rarely()
    try:
        from kg.cli.app import app

        app(prog_name="kg")
    except KeyboardInterrupt:
        sys.exit(130)
    except KgError as error:
        from kg.cli.output.formats import tell

        tell(f"kg: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
    finally:
        gc.freeze()  # skips the collection at exit, which takes a tenth of a question's time
