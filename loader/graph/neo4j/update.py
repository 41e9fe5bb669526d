"""What a load does with one server: look before it works, and bring the server up to date after."""

from collections.abc import Callable
from contextlib import closing

from kg.loader.graph.neo4j.address import EMBEDDED, Server, remember
from kg.loader.graph.neo4j.connection import Connection
from kg.loader.graph.neo4j.contents import LABELS, Contents, RefusedError, check_ownership
from kg.loader.graph.neo4j.failures import StatementError
from kg.loader.graph.neo4j.loopback import check_loopback, is_loopback
from kg.loader.graph.neo4j.refusals import last_refusal, record_refusal
from kg.loader.graph.neo4j.tags import write_tags
from kg.loader.library.folder import Build, Folder

# How long a lost connection is tried again: briefly while no work is at stake, and for a server on loopback.
SHORT_PATIENCE, LONG_PATIENCE = 10, 60
_FULL = "exceeded the logical size limit"  # Aura's words


def check_server(server: Server, folder: Folder) -> None:
    check_loopback(server)
    with closing(Connection(server, SHORT_PATIENCE)) as connection:
        _owned_contents(connection, folder)


def update_server(server: Server, folder: Folder, build: Build, tell: Callable[[str], None]) -> bool:
    """Whether the server took the load. Its first refusal is an error, and one after that is only told."""
    with closing(Connection(server, SHORT_PATIENCE if is_loopback(server) else LONG_PATIENCE, tell)) as connection:
        contents = _owned_contents(connection, folder)
        # Before the first write, so that the next load repairs an interrupted one unasked.
        if not server.home:
            remember(folder, server)
        try:
            if not contents.is_as_left or contents.marker.get("build") != build.id:
                from kg.loader.graph.neo4j.sync import sync

                sync(connection, contents, folder, build, tell)
                contents = Contents.take(connection)
            write_tags(connection, contents, build)
        except StatementError as error:
            message, is_first = _refusal(server, build, error.reason), not last_refusal(folder, server.uri)
            record_refusal(folder, server.uri, error.reason)
            if is_first:
                raise RefusedError(message) from error
            tell(message)
            return False
    record_refusal(folder, server.uri, None)
    return True


def _owned_contents(connection: Connection, folder: Folder) -> Contents:
    contents = Contents.take(connection)
    check_ownership(connection, contents, folder.settings()["id"] if folder.settings_file.exists() else None)
    return contents


def _refusal(server: Server, build: Build, reason: str) -> str:
    what = "refused the load, and lacks part of the graph"
    if _FULL in reason:
        from kg.loader.graph.neo4j.sync import table_sizes

        sizes = table_sizes(build.tables)
        nodes = sum(sizes[label] for label in LABELS)
        what = f"is too small for the library's {nodes:,} nodes and {sum(sizes.values()) - nodes:,} relationships"
    without = "kg neo4j stop" if server.home else f"kg load --neo4j {EMBEDDED}"
    return (
        f"Neo4j at {server.uri} {what}: {reason.rstrip('.')}. The library itself is up to date, and the embedded "
        f"graph answers. Each load tries the server again. To do without it, run `{without}`."
    )
