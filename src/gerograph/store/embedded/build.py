"""Builds a generation: a copy of the last with the changed tables replaced, or a new one."""

import secrets
import shutil
from collections import defaultdict
from contextlib import suppress

import ladybug
import pyarrow as pa

from gerograph.graph_schema import NODES, RELATIONSHIPS
from gerograph.progress import progress
from gerograph.safe_files import content_hash, flush_to_disk
from gerograph.store.embedded.engine import Generation, memory_explained, open_database
from gerograph.store.embedded.float_lists import stored_type, to_stored
from gerograph.store.manifest import digest_of
from gerograph.store.projection import Part, Projection
from gerograph.store.versions import graph_digest, projection_version


def build_generation(projection: Projection, last: Generation | None) -> Generation:
    folder = projection.folder.engine
    folder.mkdir(exist_ok=True)
    parts = defaultdict(list)
    for part in projection.parts:
        parts[part.type].append(part)
    digests = _table_digests(parts)
    # Every relationship type hangs on the genes, so with new genes a copy saves nothing.
    old = last.tables if last and last.tables.get("Gene") == digests["Gene"] else {}
    changed = [name for name, digest in digests.items() if old.get(name) != digest]

    path = folder / f"{secrets.token_hex(8)}.lbdb"
    if last and old:
        shutil.copyfile(folder / last.file, path)
    with (
        memory_explained(),
        open_database(path, read_only=False) as database,
        ladybug.Connection(database) as connection,
        progress("Building the graph", len(changed)) as advance,
    ):
        for name in reversed(changed if old else []):
            connection.execute(f"DROP TABLE {name}")
        for name in changed:
            connection.execute(_definition(name))
            if parts[name]:
                _fill(connection, name, parts[name])
            advance(1)
    flush_to_disk(path)
    generation = Generation(
        path.name, content_hash(path), graph_digest(projection.manifest), digests
    )
    generation.make_current(folder)
    for stale in set(folder.iterdir()) - {path, folder / "current.json"}:
        with suppress(PermissionError):  # Windows keeps a file that a reader has open
            stale.unlink()
    return generation


def _table_digests(parts: dict[str, list[Part]]) -> dict[str, str]:
    """Nodes first. A relationship table changes with the node tables that it joins."""
    digests: dict[str, str] = {}
    for name in (*NODES, *RELATIONSHIPS):
        joins = RELATIONSHIPS.get(name)
        ends = [digests[joins.start], digests[joins.end]] if joins else []
        contents = [(part.layer, part.digest) for part in parts[name]]
        digests[name] = digest_of(projection_version(), contents, ends)
    return digests


def _definition(name: str) -> str:
    declared = NODES.get(name) or RELATIONSHIPS[name]
    columns = ", ".join(
        [*(f"`{p.name}` {stored_type(p.type)}" for p in declared.properties), "layer STRING"]
    )
    if joins := RELATIONSHIPS.get(name):
        return f"CREATE REL TABLE {name}(FROM {joins.start} TO {joins.end}, {columns})"
    return f"CREATE NODE TABLE {name}({columns}, PRIMARY KEY (id))"


def _fill(connection: ladybug.Connection, name: str, parts: list[Part]) -> None:
    table = pa.concat_tables(
        part.table().append_column("layer", pa.repeat(part.layer, part.size)) for part in parts
    )
    connection.execute(f"COPY {name} FROM $rows", {"rows": to_stored(table)})
