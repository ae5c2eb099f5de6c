"""A connection to a Neo4j server, with its failures put in plain words."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self
from urllib.parse import urlsplit

import neo4j
from neo4j import exceptions

from gerograph.errors import GerographError

OLDEST_VERSION = (5, 26)
TIMEOUT_SECONDS = 600
_TRUSTED_IDLE_SECONDS = 1


class Server:
    def __init__(self, uri: str, auth: tuple[str, str] | None, database: str | None = None) -> None:
        if "@" in uri:
            raise GerographError(
                "Leave the user and password out of the Neo4j address: "
                "set NEO4J_USERNAME and NEO4J_PASSWORD."
            )
        self.uri = uri
        self.login = (uri, auth, database)  # for another process to connect with
        self._database = database
        try:
            if not urlsplit(uri).hostname:
                raise ValueError("no host")
            self._driver = neo4j.GraphDatabase.driver(
                uri,
                auth=auth,
                connection_timeout=10,
                # Or a connection that was cut while idle would fail the next transaction.
                liveness_check_timeout=_TRUSTED_IDLE_SECONDS,
                telemetry_disabled=True,
                warn_notification_severity="OFF",
            )
        except ValueError, exceptions.ConfigurationError:
            raise GerographError(
                f"'{uri}' is not a Neo4j address such as bolt://host:7687."
            ) from None
        # A cluster's follower answers only once it has all that this connection has seen.
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()
        try:
            self._check_version()
        except BaseException:
            self.close()
            raise

    @classmethod
    def from_environment(cls, uri: str) -> Self:
        password = os.environ.get("NEO4J_PASSWORD")
        auth = (os.environ.get("NEO4J_USERNAME") or "neo4j", password) if password else None
        return cls(uri, auth, os.environ.get("NEO4J_DATABASE") or None)

    def close(self) -> None:
        self._driver.close()

    @contextmanager
    def transaction(
        self, *, write: bool = False, timeout: float = TIMEOUT_SECONDS, notify: bool = False
    ) -> Iterator[neo4j.Transaction]:
        """Commits if the block ends well. Explicit, so that the driver never resends it."""
        with (
            self._errors_explained(),
            self._driver.session(
                database=self._database,
                default_access_mode=neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS,
                bookmark_manager=self._bookmarks,
                notifications_min_severity="WARNING" if notify else "OFF",
            ) as session,
            session.begin_transaction(timeout=timeout) as transaction,
        ):
            yield transaction

    def rows(self, text: str, **parameters: Any) -> list[list[Any]]:
        with self.transaction() as transaction:
            return transaction.run(text, parameters).values()

    def latest_rows(self, text: str) -> list[list[Any]]:
        """From a cluster's leader. Every later read is at least as recent."""
        with self.transaction(write=True) as transaction:
            return transaction.run(text).values()

    def _check_version(self) -> None:
        """It asks the leader, so that no read is older than the connection."""
        with (
            self._errors_explained(),
            self._driver.session(
                database=self._database, bookmark_manager=self._bookmarks
            ) as session,
        ):
            agent = session.run("RETURN 1").consume().server.agent
        numbers = [
            int(n)
            for n in agent.partition("/")[2].replace("-", ".").split(".")[:2]
            if n.isdecimal()
        ]
        if numbers and tuple(numbers) < OLDEST_VERSION:
            raise GerographError(f"{self.uri} runs {agent}; gerograph needs Neo4j 5.26 or later.")

    @contextmanager
    def _errors_explained(self) -> Iterator[None]:
        try:
            yield
        except exceptions.AuthError:
            raise GerographError(
                f"Neo4j at {self.uri} refused the login. Check NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from None
        except exceptions.IncompleteCommit:
            raise GerographError(
                f"The connection to Neo4j at {self.uri} broke during a commit, which may or may "
                "not have taken effect."
            ) from None
        except exceptions.ServiceUnavailable, exceptions.SessionExpired:
            raise GerographError(f"Neo4j at {self.uri} can't be reached. {self._doubt()}") from None
        except exceptions.Neo4jError as error:
            if error.code == "Neo.TransientError.Transaction.DeadlockDetected":
                raise DeadlockError from None
            if error.code == "Neo.ClientError.Database.DatabaseNotFound" and self._database:
                raise GerographError(
                    f"Neo4j at {self.uri} has no database '{self._database}'. Check NEO4J_DATABASE."
                ) from None
            raise Neo4jRefusedError(error) from None
        except exceptions.DriverError as error:
            raise GerographError(f"The connection to Neo4j at {self.uri} failed: {error}") from None

    def _doubt(self) -> str:
        scheme = urlsplit(self.uri).scheme
        needs = ["running"]
        if "+" in scheme:
            needs.append("set up for TLS" + " with a trusted certificate" * scheme.endswith("+s"))
        if scheme.startswith("neo4j"):
            needs.append("advertising an address that this machine can reach")
        return f"Is it {', and '.join(needs)}?"


class DeadlockError(GerographError):
    def __init__(self) -> None:
        super().__init__("Another client is writing the same Neo4j nodes. Run the command again.")


class Neo4jRefusedError(GerographError):
    def __init__(self, error: exceptions.Neo4jError) -> None:
        self.code = error.code or ""
        advice = " That may pass: run the command again." if error.is_retryable() else ""
        super().__init__(f"Neo4j says: {error.message}{advice}")
