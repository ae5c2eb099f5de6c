"""Brings a Neo4j database up to date with a workspace, sending only what changed."""

import logging
from collections import Counter
from pathlib import Path

from gerograph.errors import GerographError
from gerograph.graph_schema import NODES, RELATIONSHIPS
from gerograph.progress import progress
from gerograph.store.folder import Folder
from gerograph.store.neo4j.marker import MARKER_LABEL, Marker, SupersededError, Writer
from gerograph.store.neo4j.nodes import remove_other_nodes, write_nodes
from gerograph.store.neo4j.relationships import create_relationships, delete_relationships
from gerograph.store.neo4j.server import Server
from gerograph.store.projection import Part, Projection
from gerograph.store.versions import graph_digest

log = logging.getLogger(__name__)


def check_ownership(server: Server, folder: Folder) -> Marker | None:
    """Refuse a database that holds another workspace, or somebody else's genes."""
    marker = Marker.read(server)
    if marker is None:
        for label in NODES:
            if server.rows(f"MATCH (n:{label}) RETURN 1 LIMIT 1") and not Marker.read(server):
                raise GerographError(
                    f"Neo4j at {server.uri} has {label} nodes that gerograph did not write. "
                    "Use an empty database."
                )
    elif not _belongs_to(marker, folder):
        raise GerographError(
            f"Neo4j at {server.uri} holds another workspace ({marker.path}). "
            "Use an empty database, or hand it over with `gerograph neo4j claim`."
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
    seen = (claim and Marker.read(server)) or check_ownership(server, folder)
    _create_constraints(server)
    written = [p for p in projection.parts if seen and seen.parts.get(p.name) == p.digest]
    short = _types_with_missing_rows(server, written)
    owner = (projection.manifest.workspace_id, str(folder.path))
    if seen and (seen.workspace, seen.path, seen.graph) == (*owner, digest) and not short:
        return seen

    writer = Writer(server, *owner, seen)
    _rewrite(writer, projection.parts, short)
    writer.record({}, graph=digest)
    done = Marker.read(server)
    if done is None or done.graph != digest:
        raise SupersededError
    return done


def _rewrite(writer: Writer, parts: list[Part], damaged_types: set[str]) -> None:
    wanted = {part.name: part.digest for part in parts if part.type not in damaged_types}
    stale = [name for name, digest in writer.parts.items() if wanted.get(name) != digest]
    due = [part for part in parts if part.name in stale or part.name not in writer.parts]
    writer.record(dict.fromkeys(stale, ""))
    total = sum(part.size for part in due)
    if total > 200_000:
        log.info("Sending %s nodes and relationships to Neo4j", f"{total:,}")
    with progress("Updating Neo4j", total) as advance:
        for name in stale:
            type_name, _, layer = name.partition(" ")
            if type_name in RELATIONSHIPS:
                delete_relationships(writer, type_name, layer)
                writer.record({name: None})
        for label in NODES:
            if outdated := [name for name in stale if name.startswith(f"{label} ")]:
                remove_other_nodes(writer, label, [part for part in parts if part.type == label])
                writer.record(dict.fromkeys(outdated))
        for part in due:
            writer.record({part.name: ""})
            (write_nodes if part.type in NODES else create_relationships)(writer, part, advance)
            writer.record({part.name: part.digest})


def _create_constraints(server: Server) -> None:
    present = server.rows(
        "SHOW CONSTRAINTS YIELD labelsOrTypes, properties WHERE properties = ['id'] "
        "RETURN labelsOrTypes[0]"
    )
    for label in (MARKER_LABEL, *NODES):
        if [label] not in present:
            with server.transaction(write=True) as transaction:
                transaction.run(
                    f"CREATE CONSTRAINT gerograph_{label} IF NOT EXISTS "
                    f"FOR (n:{label}) REQUIRE n.id IS UNIQUE"
                ).consume()


def _types_with_missing_rows(server: Server, parts: list[Part]) -> set[str]:
    """What somebody deleted by hand is written again. Neo4j keeps these counts ready."""
    expected: Counter[str] = Counter()
    for part in parts:
        expected[part.type] += part.size
    patterns = {name: f"(x:{name})" if name in NODES else f"()-[x:{name}]->()" for name in expected}
    counts = ", ".join(f"COUNT {{ {pattern} }}" for pattern in patterns.values())
    found = server.rows(f"RETURN [{counts}]")[0][0]
    return {name for name, count in zip(patterns, found, strict=True) if count < expected[name]}
