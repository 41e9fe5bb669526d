"""What a load does with one server: look before it works, and bring the server up to date after."""

from collections.abc import Callable
from contextlib import closing

from kg.loader.graph.neo4j.address import Server, remember
from kg.loader.graph.neo4j.connection import CONNECT_SECONDS, Connection
from kg.loader.graph.neo4j.contents import Contents, check_ownership
from kg.loader.library.folder import Build, Folder


def check_server(server: Server, folder: Folder) -> None:
    with closing(Connection(server)) as connection:
        _owned_contents(connection, folder)


def update_server(
    server: Server, folder: Folder, build: Build, tell: Callable[[str], None], patience: float = CONNECT_SECONDS
) -> None:
    with closing(Connection(server, patience)) as connection:
        contents = _owned_contents(connection, folder)
        # Before the first write, so that the next load repairs an interrupted one unasked.
        if not server.home:
            remember(folder, server)
        if contents.is_as_left and contents.marker.get("build") == build.id:
            return
    from kg.loader.graph.neo4j.sync import sync

    # A server that is busy with our batches may be slow to open one more connection.
    with closing(Connection(server, patience=max(patience, 30))) as connection:
        sync(connection, contents, folder, build, tell)


def _owned_contents(connection: Connection, folder: Folder) -> Contents:
    contents = Contents.take(connection)
    check_ownership(connection, contents, folder.settings()["id"] if folder.settings_file.exists() else None)
    return contents
