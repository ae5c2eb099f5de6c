"""Expression matrices and tables of gene features."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from gerograph.arrays import Floats
from gerograph.errors import listed
from gerograph.store.manifest import Layer
from gerograph.store.projection.context import Context
from gerograph.store.projection.fragment import Draft, node_id
from gerograph.store.projection.gene_mapping import with_genes


def project_dataset(context: Context, layer: Layer, draft: Draft) -> None:
    details = layer.details
    rows = context.table(layer, "genes")
    values = context.table(layer, "values")["value"].to_numpy().reshape(len(rows), -1)
    rows = with_genes(context, draft, layer.species_taxon, rows.assign(said=rows["gene"]), "gene")
    draft.notes += details["notes"]
    one_a_gene = _strongest_rows if details["kind"] == "expression" else _agreed_rows
    genes, values = one_a_gene(draft, rows, values[rows.index])

    dataset_id = node_id("dataset", layer)
    node = {name: details.get(name) for name in ("kind", "columns", "age_unit", "scale")}
    draft.tables["Dataset"] = pd.DataFrame(
        [{"id": dataset_id, "name": layer.name, "taxon": layer.taxon, **node}]
    )
    if details.get("ages"):
        draft.tables["Dataset"]["ages"] = as_lists(np.array([details["ages"]], dtype=float))
    draft.tables["MEASURED_IN"] = pd.DataFrame(
        {"start": genes.array, "end": dataset_id, "values": as_lists(values)}
    )


def as_matrix(lists: pa.ChunkedArray, width: int) -> Floats:
    """The `values` of `MEASURED_IN`, a row each."""
    return np.asarray(pc.list_flatten(lists).to_numpy()).reshape(len(lists), width)


def as_lists(matrix: Floats) -> pd.api.extensions.ExtensionArray:
    """Built by Arrow, since pandas would turn NaN into null, which Neo4j's lists can't hold."""
    offsets = np.arange(len(matrix) + 1, dtype=np.int32) * matrix.shape[1]
    return pd.arrays.ArrowExtensionArray(pa.ListArray.from_arrays(offsets, matrix.ravel()))


def _strongest_rows(draft: Draft, rows: pd.DataFrame, values: Floats) -> tuple[pd.Series, Floats]:
    """Of a gene's rows, the one with the fewest gaps, then the highest mean, then the first."""
    order = np.lexsort((-np.nanmean(values, axis=1), np.isnan(values).sum(axis=1)))
    rows = rows.assign(place=np.arange(len(rows))).iloc[order]
    rows = draft.tally.drop(rows, rows["gene"].duplicated(), "another row of the same gene")
    return rows["gene"], values[rows["place"]]


def _agreed_rows(draft: Draft, rows: pd.DataFrame, values: Floats) -> tuple[pd.Series, Floats]:
    """Where a gene's rows differ, nothing says which is right, so the value is missing."""
    by_gene = pd.DataFrame(values).groupby(rows["gene"].to_numpy(), sort=False)
    lowest, highest = by_gene.min().to_numpy(), by_gene.max().to_numpy()
    first = draft.tally.drop(rows, rows["gene"].duplicated(), "repeated")
    differs = lowest < highest
    torn = first[differs.any(axis=1)]
    if 2 * len(torn) > len(first):
        draft.problem = draft.problem or (
            f"most genes have several rows that differ ({listed(torn['said'], 3)}). "
            "A table needs one row for each gene: choose rows with --where."
        )
    elif len(torn):
        draft.notes.append(
            f"values on which a gene's rows differ are taken as missing: {listed(torn['said'])}."
        )
    return first["gene"], np.where(differs, np.nan, lowest)
