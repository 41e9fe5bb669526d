"""Sets up, starts and stops a Neo4j that listens on loopback and calls no outside host."""

import shutil
import socket
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

from kg.loader.errors import KgError
from kg.loader.graph.local_neo4j.java import admin_tool, java
from kg.loader.graph.neo4j.local_home import ENTRY_POINT, HOST, Home, Ports

START_SECONDS = 600  # recovery after a crash may be long
STOP_SECONDS = 120
ANY_PORTS = Ports(0, 0)
# Without this, Browser calls outside hosts even with telemetry off.
BROWSER_POLICY = (
    "default-src 'self'; script-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "font-src 'self' data:; base-uri 'none'; object-src 'none'; frame-ancestors 'none'; connect-src 'self'"
)


def set_up(home: Home, jars: Path, fill: Callable[[Path], None] = lambda _: None) -> None:
    """Give a new server its password and, through `fill`, its first data: all of it, or nothing."""
    home.create()
    if home.data.exists():
        return
    for leftover in home.path.glob("new-*"):
        shutil.rmtree(leftover, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix="new-", dir=home.path) as name:
        new_home = Path(name)
        _configure(new_home, Ports())
        # `@file` keeps the password out of the process list.
        password = ("dbms", "set-initial-password", f"@../{home.password_file.name}")
        with admin_tool(jars, new_home, home.path / "set-up.log", *password):
            fill(new_home)
        (new_home / home.data.name).rename(home.data)


def start(home: Home, jars: Path, wanted: Ports) -> None:
    """Start the server on the `wanted` ports, or on others where those are taken."""
    # Another server may take a port between our look at it and Neo4j's start.
    for ports in (wanted, ANY_PORTS):
        if _launch(home, jars, _free(ports)):
            return
        if "already in use" not in _output(home):
            break
    raise KgError(f"Neo4j did not start. See {home.log}.")


def await_start(home: Home, is_alive: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + START_SECONDS
    while " Started.\n" not in _output(home):
        if not is_alive():
            return False
        if time.monotonic() > deadline:
            raise KgError(f"Neo4j did not start within {START_SECONDS} s. See {home.log}.")
        time.sleep(0.05)
    return True


def stop(home: Home, patience: float = STOP_SECONDS) -> bool:
    """Stop the server, and say whether it ran. One that has to be killed recovers its data at the next start."""
    if (process := home.process()) is None:
        return False
    deadline = time.monotonic() + patience
    with suppress(psutil.NoSuchProcess):
        process.terminate()
        # A zombie has let go of its files once its last thread has ended.
        while process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1:
            if time.monotonic() > deadline:
                process.kill()
            time.sleep(0.05)
    return True


def _launch(home: Home, jars: Path, ports: Ports) -> bool:
    _configure(home.path, ports)
    arguments = (ENTRY_POINT, f"--home-dir={home.path}", f"--config-dir={home.path / 'conf'}", "--console-mode")
    with java(jars, home.path, home.log, arguments) as process:
        home.record(process.pid, ports)
        return await_start(home, lambda: process.poll() is None)


def _output(home: Home) -> str:
    return home.log.read_text(encoding="utf-8", errors="replace")


def _free(wanted: Ports) -> Ports:
    with _listen(wanted.bolt) as bolt, _listen(wanted.http) as http:
        return Ports(bolt.getsockname()[1], http.getsockname()[1])


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError:
        return socket.create_server((HOST, 0))


def _configure(home: Path, ports: Ports) -> None:
    # An empty `web` makes the server take Browser from its jar.
    for name in ("conf", "web", "import"):
        (home / name).mkdir(exist_ok=True)
    settings = {
        "server.default_listen_address": HOST,
        "server.bolt.listen_address": f"{HOST}:{ports.bolt}",
        "server.bolt.advertised_address": f"{HOST}:{ports.bolt}",
        "server.http.listen_address": f"{HOST}:{ports.http}",
        "server.http.advertised_address": f"{HOST}:{ports.http}",
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        # Else Browser adds every edge among the nodes that it shows.
        "browser.post_connect_cmd": "config autoComplete: false",
        "dbms.security.http_static_content_security_policy_header": f"{BROWSER_POLICY} ws://{HOST}:{ports.bolt}",
        # Unset, LOAD CSV may read any local file.
        "server.directories.import": "import",
        "server.memory.pagecache.size": "1g",
        "db.tx_log.preallocate": "false",
        "db.tx_log.rotation.retention_policy": "keep_none",
        # The network threads otherwise idle for seconds at every stop.
        "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",
    }
    lines = ["# kg writes this file at every start.", *(f"{name}={value}" for name, value in settings.items())]
    (home / "conf" / "neo4j.conf").write_text("\n".join(lines) + "\n", encoding="utf-8")
