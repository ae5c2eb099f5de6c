"""A folder of Parquet tables, each written once and named by the hash of its bytes."""

from collections.abc import Iterable
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import xxhash

from gerograph.safe_files import is_intact, replacing


class DamagedTableError(Exception):
    pass


class TableFolder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def path(self, name: str) -> Path:
        return self.folder / f"{name}.parquet"

    def has(self, name: str) -> bool:
        return is_intact(self.path(name), name)

    def write(self, table: pa.Table) -> str:
        sink = pa.BufferOutputStream()
        # Equal tables must give equal bytes, however they were chunked.
        table = table.replace_schema_metadata(None).combine_chunks()
        pq.write_table(table, sink, compression="zstd")
        content = sink.getvalue()
        name = xxhash.xxh3_128_hexdigest(memoryview(content))
        if not self.has(name):
            self.folder.mkdir(parents=True, exist_ok=True)
            with replacing(self.path(name)) as draft:
                draft.write_bytes(memoryview(content))
        return name

    def read(self, name: str) -> pa.Table:
        if not self.has(name):
            raise DamagedTableError(self.path(name))
        with pq.ParquetFile(self.path(name)) as file:
            return file.read()

    def keep_only(self, names: Iterable[str]) -> None:
        """Delete every file whose name, up to the first dot, is not one of `names`."""
        wanted = set(names)
        for path in self.folder.glob("*"):
            if path.name.partition(".")[0] not in wanted and not path.is_dir():
                path.unlink(missing_ok=True)
