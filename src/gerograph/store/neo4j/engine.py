"""Reads from Neo4j, and makes sure that no update ran meanwhile."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pyarrow as pa

from gerograph.cypher import Query
from gerograph.errors import GerographError
from gerograph.store.engine import Engine
from gerograph.store.neo4j.marker import Marker
from gerograph.store.neo4j.server import Neo4jRefusedError, Server

GENES_PER_PAGE = 2_000


class Neo4jEngine(Engine):
    def __init__(self, server: Server, marker: Marker) -> None:
        self.server = server
        self._marker = marker

    def _read(self, query: Query, parameters: dict[str, Any]) -> pa.Table:
        with self.unchanged():
            rows = [
                row for page in pages(parameters) for row in self.server.rows(query.text, **page)
            ]
        columns = zip(*rows, strict=True) if rows else [[]] * len(query.schema)
        return pa.table(list(map(list, columns)), schema=query.schema)

    @contextmanager
    def unchanged(self) -> Iterator[None]:
        """Every update changes the marker's token first, so one look afterwards is enough."""
        try:
            yield
        except Neo4jRefusedError:  # such as for a relationship that was deleted meanwhile
            self._check_marker()
            raise
        self._check_marker()

    def _check_marker(self) -> None:
        if Marker.read(self.server) != self._marker:
            raise GerographError(
                "The graph in Neo4j changed while it was being read. Run the command again."
            )

    def close(self) -> None:
        """The connection outlives the engine."""


def pages(parameters: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """`$genes` a page at a time, so that a heavy read fits a small heap."""
    if "genes" not in parameters:
        yield parameters
        return
    genes = parameters["genes"]
    for start in range(0, len(genes), GENES_PER_PAGE):
        yield parameters | {"genes": genes[start : start + GENES_PER_PAGE]}
