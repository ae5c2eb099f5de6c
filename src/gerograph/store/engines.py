"""Which engine answers what, and keeping each up to date with the workspace."""

import logging
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gerograph import cypher
from gerograph.errors import GerographError
from gerograph.store.embedded.engine import EmbeddedEngine, Generation
from gerograph.store.engine import Engine
from gerograph.store.folder import Folder
from gerograph.store.manifest import Layer, Manifest
from gerograph.store.private_server import Address, PrivateServer
from gerograph.store.versions import graph_digest

if TYPE_CHECKING:
    import pandas as pd

    from gerograph.store.neo4j.engine import Neo4jEngine
    from gerograph.store.neo4j.server import Server
    from gerograph.store.projection import Projection

log = logging.getLogger(__name__)
LEAST_FOR_BULK_IMPORT = 100_000  # nodes and relationships

# The Neo4j driver and the projection are imported where they are used: most reads need neither.


@dataclass(frozen=True)
class Graph:
    """One state of the workspace. `neo4j` is there if a user's Cypher is to run on it."""

    manifest: Manifest
    engine: Engine
    neo4j: Neo4jEngine | None = None

    def members(self, gene_set: Layer) -> pd.Index:
        return self.member_rows(gene_set).set_index("gene").index

    def member_rows(self, gene_set: Layer) -> pd.DataFrame:
        found = self.engine.read(cypher.SET_MEMBERS, name=gene_set.name, taxon=gene_set.taxon)
        return found.sort_by("gene").to_pandas()


class Engines:
    def __init__(self, folder: Folder, uri: str | None) -> None:
        self.folder = folder
        self.uri = uri
        self.private = PrivateServer(folder.private_server)
        self._server: Server | None = None

    def close(self) -> None:
        if self._server:
            self._server.close()
            self._server = None
        self.private.release()

    @contextmanager
    def graph(self, *, for_user_cypher: bool = False) -> Iterator[Graph]:
        if self.uri or for_user_cypher:
            self.folder.manifest()
            with self.folder.locked():
                manifest, neo4j = self.on_neo4j()
                engine = neo4j if self.uri else self._embedded()[1]
        else:
            (manifest, engine), neo4j = self._embedded(), None
        with closing(engine):
            yield Graph(manifest, engine, neo4j)

    def on_neo4j(self, *, claim: bool = False) -> tuple[Manifest, Neo4jEngine]:
        """The user's server, or else the private one, brought up to date."""
        from gerograph.store.neo4j.engine import Neo4jEngine
        from gerograph.store.neo4j.update import update

        self.folder.manifest()
        with self.folder.locked():
            projection = self._projection()
            server = self._connected()
            marker = update(server, projection, claim=claim or not self.uri)
            return projection.manifest, Neo4jEngine(server, marker)

    def check_server(self) -> None:
        """Fail before a change, rather than after it, if the user's server won't take it."""
        if self.uri:
            from gerograph.store.neo4j.update import check_ownership

            check_ownership(self._connected(), self.folder)

    def publish(self) -> None:
        """Send a change to the server on which somebody may be looking at the graph."""
        try:
            if self.uri or self.private.address():
                self.on_neo4j()
        except GerographError as error:
            raise GerographError(
                f"{error} The change is saved in the workspace, and the next command that uses "
                "Neo4j will send it."
            ) from None

    def start_private(self, *, keep: bool = False) -> Address:
        self.folder.manifest()
        with self.folder.locked():
            shutil.rmtree(self.folder.import_files, ignore_errors=True)  # a killed fill's
            if not self.private.has_data():
                self._first_fill()
            return self.private.acquire(keep=keep)

    def _connected(self) -> Server:
        from gerograph.store.neo4j.server import Server

        if self.uri:
            self._server = self._server or Server.from_environment(self.uri)
            return self._server
        address = self.start_private()
        if self._server and self._server.uri != address.bolt_uri:
            self._server.close()
            self._server = None
        self._server = self._server or Server(
            address.bolt_uri, (address.username, address.password)
        )
        return self._server

    def _first_fill(self) -> None:
        """The offline importer is the quicker way into an empty store, except for a tiny graph."""
        from gerograph.store.neo4j.import_files import write_import_files

        projection = self._projection()
        if sum(part.size for part in projection.parts) < LEAST_FOR_BULK_IMPORT:
            return
        log.info("Filling the private Neo4j")
        scratch = self.folder.import_files
        scratch.mkdir()
        try:
            self.private.bulk_import(*write_import_files(projection, scratch))
        finally:
            shutil.rmtree(scratch)

    def _projection(self) -> Projection:
        from gerograph.store.projection import Projection

        return Projection(self.folder, self.folder.manifest())

    def _embedded(self) -> tuple[Manifest, EmbeddedEngine]:
        manifest, last = self.folder.manifest(), Generation.current(self.folder.engine)
        if last and last.graph == graph_digest(manifest):
            with suppress(RuntimeError):  # a writer has just replaced the file
                return manifest, EmbeddedEngine(self.folder.engine / last.file)

        from gerograph.store.embedded.build import build_generation

        with self.folder.locked():
            projection, last = self._projection(), Generation.current(self.folder.engine)
            if not last or last.graph != graph_digest(projection.manifest):
                last = build_generation(projection, last)
            return projection.manifest, EmbeddedEngine(self.folder.engine / last.file)
