"""Brings a Neo4j database up to date with a workspace, sending only what changed."""

import logging
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from gerograph.errors import GerographError
from gerograph.graph_schema import NODES, RELATIONSHIPS
from gerograph.progress import progress
from gerograph.store.folder import Folder
from gerograph.store.neo4j.census import altered_parts, tagged_parts
from gerograph.store.neo4j.marker import MARKER_LABEL, Marker, Writer
from gerograph.store.neo4j.nodes import remove_other_nodes, write_nodes
from gerograph.store.neo4j.relationships import create_relationships, delete_relationships
from gerograph.store.neo4j.server import DeadlockError, Server
from gerograph.store.projection import Part, Projection
from gerograph.store.versions import graph_digest

log = logging.getLogger(__name__)
_ATTEMPTS = 3
_CLAIM = "hand it over with `gerograph neo4j claim`"


def check_ownership(server: Server, folder: Folder) -> Marker | None:
    """Refuse a database that holds another workspace, or somebody else's genes."""
    marker = Marker.read(server)
    if marker is None:
        for label in NODES:
            if server.rows(f"MATCH (n:{label}) RETURN 1 LIMIT 1") and not Marker.read(server):
                if tagged_parts(server):
                    raise GerographError(
                        f"Neo4j at {server.uri} holds a workspace whose {MARKER_LABEL} node was "
                        f"deleted. Use an empty database, or {_CLAIM}."
                    )
                raise GerographError(
                    f"Neo4j at {server.uri} has {label} nodes that gerograph did not write. "
                    "Use an empty database."
                )
    elif not _belongs_to(marker, folder):
        raise GerographError(
            f"Neo4j at {server.uri} holds another workspace ({marker.path}). "
            f"Use an empty database, or {_CLAIM}."
        )
    return marker


def _belongs_to(marker: Marker, folder: Folder) -> bool:
    """A folder that was moved keeps its database. A copy does not get the original's."""
    if not folder.exists() or marker.workspace != folder.manifest().workspace_id:
        return False
    original = Folder(Path(marker.path))
    if original.path == folder.path or not original.exists():
        return True
    return original.manifest().workspace_id != marker.workspace


def update(server: Server, projection: Projection, *, claim: bool = False) -> Marker:
    """With `claim`, the database is taken over whichever workspace it holds."""
    folder, digest = projection.folder, graph_digest(projection.manifest)
    seen = Marker.read(server) if claim else None
    unlisted = tagged_parts(server) if claim and not seen else []
    if not seen and not unlisted:
        seen = check_ownership(server, folder)
    _create_constraints(server)
    written = [p for p in projection.parts if seen and seen.parts.get(p.name) == p.digest]
    doubtful = {*unlisted, *altered_parts(server, written)}
    owner = (projection.manifest.workspace_id, str(folder.path))
    if seen and (seen.workspace, seen.path, seen.graph) == (*owner, digest) and not doubtful:
        return seen

    writer = Writer(server, *owner, seen, doubtful)
    for _ in range(_ATTEMPTS):
        # Neo4j ends a deadlock by failing either side, which may be the rightful writer.
        with suppress(DeadlockError):
            _rewrite(writer, projection.parts)
            return writer.finish(digest)
        writer.renew()
    raise DeadlockError


def _rewrite(writer: Writer, parts: list[Part]) -> None:
    wanted = {part.name: part.digest for part in parts}
    stale = [name for name, digest in writer.parts.items() if wanted.get(name) != digest]
    due = [part for part in parts if writer.parts.get(part.name) != part.digest]
    stale_layers = defaultdict(list)
    for type_name, _, layer in (name.partition(" ") for name in stale):
        stale_layers[type_name].append(layer)
    writer.record(dict.fromkeys(stale, ""))
    total = sum(part.size for part in due)
    if total > 200_000:
        log.info("Sending %s nodes and relationships to Neo4j", f"{total:,}")
    with progress("Updating Neo4j", total) as advance:
        for type_name in RELATIONSHIPS:
            for layer in stale_layers[type_name]:
                delete_relationships(writer, type_name, layer)
        for label in NODES:
            if layers := stale_layers[label]:
                remove_other_nodes(writer, label, layers, [p for p in parts if p.type == label])
        for part in due:
            writer.record({part.name: ""})
            (write_nodes if part.type in NODES else create_relationships)(writer, part, advance)
            writer.record({part.name: part.digest})
    # Only now: a node that passes to another layer bears its old tag until that one is written.
    writer.record(dict.fromkeys(set(stale) - wanted.keys()))


def _create_constraints(server: Server) -> None:
    """A user's own will do if it has an index, as those on uniqueness and keys have."""
    present = server.rows(
        "SHOW CONSTRAINTS YIELD entityType, labelsOrTypes, properties, ownedIndex "
        "WHERE entityType = 'NODE' AND properties = ['id'] AND ownedIndex IS NOT NULL "
        "RETURN labelsOrTypes[0]"
    )
    for label in (MARKER_LABEL, *NODES):
        if [label] not in present:
            with server.transaction(write=True) as transaction:
                transaction.run(
                    f"CREATE CONSTRAINT gerograph_{label} IF NOT EXISTS "
                    f"FOR (n:{label}) REQUIRE n.id IS UNIQUE"
                ).consume()
