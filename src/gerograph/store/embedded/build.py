"""Builds a generation: a copy of the last with the changed tables replaced, or a new one."""

import secrets
import shutil
from collections import defaultdict
from contextlib import suppress
from math import ceil
from pathlib import Path

import ladybug
import pyarrow as pa

from gerograph.errors import GerographError
from gerograph.graph_schema import NODES, RELATIONSHIPS
from gerograph.progress import progress
from gerograph.safe_files import content_hash, flush_to_disk
from gerograph.store.embedded.engine import Generation, memory_explained, open_database
from gerograph.store.embedded.float_lists import stored_type, to_stored
from gerograph.store.manifest import digest_of
from gerograph.store.projection import Part, Projection
from gerograph.store.versions import graph_digest, projection_version

_SPARE_BYTES = 16_000_000


def build_generation(projection: Projection, last: Generation | None) -> Generation:
    """However it ends, the folder is left with one generation."""
    folder = projection.folder.engine
    folder.mkdir(exist_ok=True)
    _keep_only(last, folder)  # a killed build may have left its files
    try:
        generation = _build(projection, last, folder / f"{secrets.token_hex(8)}.lbdb")
        generation.make_current(folder)
        last = generation
    except OSError as error:
        raise _not_built(folder, error.strerror or str(error)) from None
    except RuntimeError as error:
        if not str(error).startswith("IO exception"):
            raise
        raise _not_built(folder, str(error).rpartition("Error: ")[2]) from None
    finally:
        _keep_only(last, folder)
    return generation


def _keep_only(generation: Generation | None, folder: Path) -> None:
    for path in folder.iterdir():
        if not generation or path.name not in (generation.file, Generation.RECORD):
            with suppress(OSError):  # Windows and NFS keep a file that a reader has open
                path.unlink()


def _not_built(folder: Path, cause: str) -> GerographError:
    return GerographError(
        f"The graph can't be built in {folder}: {cause}. Every layer and run is safe, "
        "including any that this command added."
    )


def _need_room(path: Path, size: int) -> None:
    """LadybugDB can crash the process when a write fails, so it must not meet a full disk."""
    if (missing := size + _SPARE_BYTES - shutil.disk_usage(path.parent).free) > 0:
        raise _not_built(path.parent, f"the disk needs at least {ceil(missing / 1e6)} MB more room")


def _build(projection: Projection, last: Generation | None, path: Path) -> Generation:
    parts = defaultdict(list)
    for part in projection.parts:
        parts[part.type].append(part)
    digests = _table_digests(parts)
    # Every relationship type hangs on the genes, so with new genes a copy saves nothing.
    old = last.tables if last and last.tables.get("Gene") == digests["Gene"] else {}
    changed = [name for name, digest in digests.items() if old.get(name) != digest]

    if last and old:
        shutil.copyfile(path.with_name(last.file), path)
    _need_room(path, 0)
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
                rows = _rows(parts[name])
                _need_room(path, 2 * rows.nbytes)  # a relationship is stored at both of its ends
                connection.execute(f"COPY {name} FROM $rows", {"rows": rows})
            advance(1)
        connection.execute("CHECKPOINT")  # closing does this too, but hides a failure
    flush_to_disk(path)
    return Generation(path.name, content_hash(path), graph_digest(projection.manifest), digests)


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


def _rows(parts: list[Part]) -> pa.Table:
    table = pa.concat_tables(
        part.table().append_column("layer", pa.repeat(part.layer, part.size)) for part in parts
    )
    return to_stored(table)
