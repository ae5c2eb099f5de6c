"""A feature matrix as users get it, in memory and on disk."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import sparse

from gerograph.safe_files import inert_text, output_path, replacing

MATRIX_SUFFIXES = (".parquet", ".tsv", ".npz")
_CELLS_AT_ONCE = 200_000_000


@dataclass(frozen=True)
class FeatureMatrix:
    """`matrix` has a row per id in `genes`, and a column per name in `columns`."""

    matrix: sparse.csr_array
    genes: list[str]
    columns: list[str]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.genes), len(self.columns)

    def to_frame(self) -> pd.DataFrame:
        """With sparse columns."""
        columns = self.matrix.tocsc()
        arrays = {
            name: pd.arrays.SparseArray(columns[:, [i]].toarray().ravel(), fill_value=0.0)
            for i, name in enumerate(self.columns)
        }
        return pd.DataFrame(arrays, pd.Index(self.genes, name="gene"))

    def save(self, path: str | Path) -> None:
        path = output_path(path, MATRIX_SUFFIXES)
        with replacing(path) as draft:
            _WRITERS[path.suffix.lower()](self, draft)


def _write_npz(features: FeatureMatrix, path: Path) -> None:
    """What scipy.sparse.load_npz reads, plus the arrays `genes` and `columns`."""
    matrix = features.matrix
    with path.open("wb") as stream:
        np.savez_compressed(
            stream,
            format=b"csr",
            shape=matrix.shape,
            data=matrix.data,
            indices=matrix.indices,
            indptr=matrix.indptr,
            genes=features.genes,
            columns=features.columns,
        )


def _write_parquet(features: FeatureMatrix, path: Path) -> None:
    """Columns of ones and zeros are stored as bytes."""
    measured = np.unique(features.matrix.indices[features.matrix.data != 1])
    types = np.full(len(features.columns), np.uint8, dtype=object)
    types[measured] = np.float64
    fields = zip(features.columns, map(pa.from_numpy_dtype, types), strict=True)
    schema = pa.schema([("gene", pa.string()), *fields])
    step = max(1, _CELLS_AT_ONCE // (len(types) + 7 * len(measured) + 1))
    with pq.ParquetWriter(path, schema, compression="zstd", write_statistics=False) as writer:
        for start in range(0, len(features.genes), step):
            part = features.matrix[start : start + step].tocsc()
            arrays = [features.genes[start : start + step], *_dense_columns(part, types.tolist())]
            writer.write_table(pa.table(arrays, schema=schema))


def _dense_columns(part: sparse.csc_array, types: list[type]) -> Iterator[pa.Array]:
    for dtype, start, end in zip(types, part.indptr[:-1], part.indptr[1:], strict=True):
        column: np.typing.NDArray[np.generic] = np.zeros(part.shape[0], dtype)
        column[part.indices[start:end]] = part.data[start:end]
        yield pa.array(column)


def _write_tsv(features: FeatureMatrix, path: Path) -> None:
    matrix = features.matrix.sorted_indices()
    header = inert_text(pd.DataFrame({"name": ["gene", *features.columns]}))["name"]
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream, delimiter="\t", lineterminator="\n").writerow(header)
        for gene, start, end in zip(
            features.genes, matrix.indptr[:-1], matrix.indptr[1:], strict=True
        ):
            places = matrix.indices[start:end]
            *gaps, last = (np.diff(places, prepend=-1, append=matrix.shape[1]) - 1).tolist()
            values = (str(value).removesuffix(".0") for value in matrix.data[start:end].tolist())
            cells = ("\t0" * gap + "\t" + value for gap, value in zip(gaps, values, strict=True))
            stream.write(gene + "".join(cells) + "\t0" * last + "\n")


_WRITERS = {".npz": _write_npz, ".parquet": _write_parquet, ".tsv": _write_tsv}
