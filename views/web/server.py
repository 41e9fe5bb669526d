"""Runs the explorer on this machine."""

import errno
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from threadpoolctl import threadpool_limits

from kg.loader.errors import KgError
from kg.queries import Library
from kg.views.web.explorer import explorer
from kg.views.web.live import Live

_LOOPBACK = "127.0.0.1"


def listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else "is not open to you"
        raise KgError(f"Port {port} {cause}. Choose another with --port, or any free one with --port 0.") from error
    # Connections inherit this. Without it, small answers wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(library: Library, listener: socket.socket, title: str, browse: bool, ready: Callable[[str], None]) -> None:
    """Serve until interrupted."""
    threadpool_limits(1)  # threads only slow down products this small
    live = Live(library, title)
    server = uvicorn.Server(uvicorn.Config(explorer(live), log_level="warning", ws="none", lifespan="off"))
    address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
    with suppress(KeyboardInterrupt):
        ready(address)
        if browse and sys.stdout.isatty():
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run([listener])
    live.close()
