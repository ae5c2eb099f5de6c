"""Opens the current generation of the embedded graph, building it first if need be."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, ClassVar, Self

import ladybug
import psutil
import pyarrow as pa

from gerograph.cypher import Query
from gerograph.errors import GerographError
from gerograph.safe_files import is_intact, replacing
from gerograph.store.embedded.float_lists import from_stored
from gerograph.store.engine import Engine

_MOST_BYTES = 1 << 35  # address space; the default of 8 TB fails under `ulimit -v`
# A ceiling, used only as needed.
_BUFFER_BYTES = min(_MOST_BYTES, max(1 << 31, psutil.virtual_memory().total // 2))


@contextmanager
def memory_explained() -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        if "buffer pool is full" not in str(error):
            raise
        raise GerographError(
            "The graph is too large for this machine's memory. Drop a layer, or keep the graph "
            "on a server with --neo4j."
        ) from None


def open_database(path: Path, *, read_only: bool) -> ladybug.Database:
    return ladybug.Database(
        path, read_only=read_only, max_db_size=_MOST_BYTES, buffer_pool_size=_BUFFER_BYTES
    )


@dataclass(frozen=True)
class Generation:
    RECORD: ClassVar[str] = "current.json"

    file: str
    checksum: str
    graph: str  # the digest of what it holds
    tables: dict[str, str]  # a digest for each node label and relationship type

    @classmethod
    def current(cls, folder: Path) -> Self | None:
        """The recorded generation, if its file is whole."""
        try:
            found = cls(**json.loads((folder / cls.RECORD).read_text()))
            return found if is_intact(folder / found.file, found.checksum) else None
        except FileNotFoundError, ValueError, TypeError:
            return None

    def make_current(self, folder: Path) -> None:
        with replacing(folder / self.RECORD) as draft:
            draft.write_text(json.dumps(asdict(self)))


class EmbeddedEngine(Engine):
    def __init__(self, path: Path) -> None:
        self._database = open_database(path, read_only=True)

    def _read(self, query: Query, parameters: dict[str, Any]) -> pa.Table:
        with memory_explained(), ladybug.Connection(self._database) as connection:
            result = connection.execute(query.text, parameters)
            assert isinstance(result, ladybug.QueryResult)
            with result:
                return from_stored(result.get_as_arrow(100_000), query.schema)

    def close(self) -> None:
        self._database.close()
