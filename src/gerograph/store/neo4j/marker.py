"""The marker node: whose graph a database holds, how far it is written, and by whom."""

import json
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Self

import neo4j

from gerograph.errors import GerographError
from gerograph.store.neo4j.server import Server

MARKER_LABEL = "GerographMarker"
_MATCH = f"MATCH (m:{MARKER_LABEL} {{id: 'marker'}})"
# The SET takes the node's lock, so what follows it reads the latest committed token.
_LOCK = "SET m.writes = coalesce(m.writes, 0) + 1 WITH m"


class SupersededError(GerographError):
    def __init__(self) -> None:
        super().__init__(
            "Another client began updating this Neo4j database. Run the command again."
        )


@dataclass(frozen=True)
class Marker:
    workspace: str
    path: str
    token: str
    graph: str | None  # the digest of the whole graph, once it is written
    parts: dict[str, str]  # the digest of each part present; empty while it is half written

    @classmethod
    def from_properties(cls, found: dict[str, Any]) -> Self:
        parts = json.loads(found["parts"])
        return cls(found["workspace"], found["path"], found["token"], found.get("graph"), parts)

    @classmethod
    def read(cls, server: Server) -> Self | None:
        rows = server.latest_rows(f"{_MATCH} RETURN properties(m)")
        return cls.from_properties(rows[0][0]) if rows else None


class Writer:
    """Takes over a database. From then on, no earlier writer's transaction can commit.

    The `doubtful` parts count as half written, whatever the marker says.
    """

    def __init__(
        self,
        server: Server,
        workspace: str,
        path: str,
        seen: Marker | None,
        doubtful: Iterable[str] = (),
    ) -> None:
        self.server = server
        self._token = secrets.token_hex(16)
        with server.transaction(write=True) as transaction:
            claimed = transaction.run(
                f"MERGE (m:{MARKER_LABEL} {{id: 'marker'}}) {_LOCK} "
                "WHERE m.workspace IS NULL OR [m.workspace, m.path] IN $owners "
                "SET m.workspace = $workspace, m.path = $path, m.token = $token, m.graph = null "
                "RETURN coalesce(m.parts, '{}')",
                owners=[[workspace, path], *([[seen.workspace, seen.path]] if seen else [])],
                workspace=workspace,
                path=path,
                token=self._token,
            ).value()
            if not claimed:
                raise SupersededError
            self.parts: dict[str, str] = json.loads(claimed[0]) | dict.fromkeys(doubtful, "")
            transaction.run(f"{_MATCH} SET m.parts = $parts", parts=json.dumps(self.parts))

    @contextmanager
    def batch(self) -> Iterator[neo4j.Transaction]:
        """It commits holding the marker's lock, and only if the token is still this writer's.

        The lock comes last, so that the server can work on one batch while another commits.
        """
        with self.server.transaction(write=True) as transaction:
            yield transaction
            self._set(transaction)

    def record(self, changes: dict[str, str | None]) -> None:
        """Note parts as written (a digest), half written (empty) or gone (None)."""
        parts = {name: d for name, d in (self.parts | changes).items() if d is not None}
        if parts != self.parts:
            self._commit(parts=json.dumps(parts))
            self.parts = parts

    def renew(self) -> None:
        """Take a new token after a failure, unless another writer has taken over."""
        self._token = self._commit(token=secrets.token_hex(16)).token

    def finish(self, graph: str) -> Marker:
        return self._commit(graph=graph)

    def _commit(self, **properties: str) -> Marker:
        with self.server.transaction(write=True) as transaction:
            return self._set(transaction, **properties)

    def _set(self, transaction: neo4j.Transaction, **properties: str) -> Marker:
        found = transaction.run(
            f"{_MATCH} {_LOCK} WHERE m.token = $token SET m += $properties RETURN properties(m)",
            token=self._token,
            properties=properties,
        ).value()
        if not found:
            raise SupersededError
        return Marker.from_properties(found[0])
