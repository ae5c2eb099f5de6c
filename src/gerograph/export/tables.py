"""A table for each type of node and relationship, or one for a run's ranking."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import pandas as pd
import pyarrow as pa
from pyarrow import parquet

from gerograph.explore import lookups
from gerograph.explore.runs import RunView
from gerograph.explore.workbook import check_fits_a_sheet, write_sheets
from gerograph.export.properties import rows_of, with_lists_joined
from gerograph.export.provenance import is_restricted, label_set_of
from gerograph.export.selection import Selection
from gerograph.export.settings import ExportSettings
from gerograph.safe_files import inert_text

log = logging.getLogger(__name__)


def ranking(view: RunView, settings: ExportSettings) -> pd.DataFrame:
    """Each row says how good the run is, as a table has no other place for that."""
    run, manifest = view.layer, view.graph.manifest
    genes = view.genes[view.genes["rank"] <= (settings.top or run.read)]
    columns = ["score", "rank", "best_rank", "worst_rank", "study_depth", "depth_percentile"]
    labels = label_set_of(manifest, run)
    if settings.include_restricted or (labels and not is_restricted(manifest, labels)):
        columns.append("known")
    else:
        log.warning(
            "The table does not say which genes were known already, as the labels %s. "
            "--include-restricted adds that.",
            "have restricted terms" if labels else "have since changed, and may be restricted",
        )
    table = lookups.details(view.graph, genes.index).loc[genes.index, ["symbol", "name"]]
    table = table.join(genes[columns]).assign(
        knowledge_level="prediction",
        run=run.name,
        run_labels=run.details["settings"]["labels"],
        run_auroc=run.details["metrics"]["auroc"],
        run_average_precision=run.details["metrics"]["average_precision"],
        run_beats_baselines=run.details["beats_baselines"],
    )
    return table.rename_axis("gene").reset_index()


def write_tsv(selection: Selection, folder: Path) -> None:
    for name in selection.types:
        for number, batch in enumerate(map(with_lists_joined, rows_of(selection, name))):
            frame = inert_text(batch.to_pandas(types_mapper={pa.int64(): pd.Int64Dtype()}.get))
            frame.to_csv(folder / f"{name}.tsv", sep="\t", index=False, mode="a", header=not number)


def write_parquet(selection: Selection, folder: Path) -> None:
    for name in selection.types:
        with ExitStack() as stack:
            for number, batch in enumerate(rows_of(selection, name)):
                if not number:
                    path = folder / f"{name}.parquet"
                    writer = stack.enter_context(parquet.ParquetWriter(path, batch.schema))
                writer.write_table(batch)


def write_workbook(selection: Selection, path: Path) -> None:
    for name in selection.types:
        check_fits_a_sheet(name, sum(len(table) for _, table in selection.tables(name)))
    sources = pa.table(pd.DataFrame(selection.provenance()["layers"]).astype("str"))
    sheets = {name: _rows(rows_of(selection, name)) for name in selection.types}
    write_sheets(path, sheets | {"provenance": _rows(iter([sources]))})


def _rows(batches: Iterator[pa.Table]) -> Iterator[tuple[object, ...]]:
    for number, batch in enumerate(map(with_lists_joined, batches)):
        if not number:
            yield tuple(batch.column_names)
        yield from zip(*batch.to_pydict().values(), strict=True)
