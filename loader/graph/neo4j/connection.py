"""A connection to Neo4j that fails fast, and in one line."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

import neo4j
from neo4j.exceptions import AuthError, DriverError, Neo4jError, TransientError

from kg.loader.errors import KgError
from kg.loader.graph.neo4j.address import Server
from kg.loader.graph.values import one_line

CONNECT_SECONDS = 1.8
RETRY_SECONDS = 1
DEADLOCK_RETRIES = 5

# The driver logs its retries, which Python would print.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class UnreachableError(KgError):
    """The server is down, silent, or does not let us in."""


class Connection:
    """A driver for one server. Threads may share it."""

    def __init__(self, server: Server, patience: float = CONNECT_SECONDS) -> None:
        self.server = server
        self._driver = neo4j.GraphDatabase.driver(
            server.uri,
            auth=server.auth(),
            connection_timeout=patience,
            connection_acquisition_timeout=patience,
            liveness_check_timeout=1,
            max_transaction_retry_time=RETRY_SECONDS,
            initial_retry_delay=0.1,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )

    def read(self, text: str, parameters: Mapping[str, object] | None = None) -> list[neo4j.Record]:
        return list(self.stream(text, parameters))

    def stream(self, text: str, parameters: Mapping[str, object] | None = None) -> Iterator[neo4j.Record]:
        """The records of a statement, in a read-only session and without retries."""
        with self._session(neo4j.READ_ACCESS) as session:
            yield from session.run(text, dict(parameters or {}))

    def write(self, text: str, parameters: Mapping[str, object] | None = None) -> None:
        def work(transaction: neo4j.ManagedTransaction) -> None:
            transaction.run(text, dict(parameters or {})).consume()

        with self._session(neo4j.WRITE_ACCESS) as session:
            # The driver's own retries are cut short, so that a dead server is soon reported.
            for _ in range(DEADLOCK_RETRIES):
                with suppress(TransientError):
                    return session.execute_write(work)
            return session.execute_write(work)

    def close(self) -> None:
        self._driver.close()

    @contextmanager
    def _session(self, access: str) -> Iterator[neo4j.Session]:
        # Bookmarks let a cluster's readers see what was just written.
        bookmarks = self._driver.execute_query_bookmark_manager
        try:
            with self._driver.session(
                database=self.server.database, default_access_mode=access, bookmark_manager=bookmarks
            ) as session:
                yield session
        except Neo4jError as error:
            if isinstance(error, AuthError) or "AuthenticationRateLimit" in str(error.code):
                raise UnreachableError(self._refused()) from None
            raise KgError(f"Neo4j at {self.server.uri}: {one_line(error.message)}") from error
        except (DriverError, OSError, ValueError) as error:
            raise UnreachableError(self._silent()) from error

    def _refused(self) -> str:
        home = self.server.home
        remedy = f"Put the right one in {home.password_file}" if home else "Set NEO4J_USERNAME and NEO4J_PASSWORD"
        return f"Neo4j at {self.server.uri} refuses the password of {self.server.user}. {remedy}."

    def _silent(self) -> str:
        remedy = "Run `kg neo4j stop`" if self.server.home else "Start it or check the address"
        return f"Neo4j at {self.server.uri} does not answer. {remedy}, or do without it: --neo4j embedded."
