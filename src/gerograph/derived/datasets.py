"""A loaded expression matrix or table, read from the graph."""

import numpy as np
import pandas as pd

from gerograph import cypher
from gerograph.arrays import Floats
from gerograph.derived.networks import species_genes
from gerograph.errors import GerographError
from gerograph.store.engines import Graph
from gerograph.store.manifest import Layer
from gerograph.store.projection.datasets import as_matrix


def measurements(graph: Graph, dataset: Layer) -> pd.DataFrame:
    """A row per measured gene, in the order of their ids, and a column per sample."""
    genes = species_genes(graph, dataset.species_taxon)
    found = graph.engine.read(cypher.MEASUREMENTS, genes=genes, dataset=dataset.name)
    found, columns = found.sort_by("gene"), dataset.details["columns"]
    values = as_matrix(found["value"], len(columns))
    return pd.DataFrame(values, pd.Index(found["gene"].to_pandas()), columns)


def require_expression(dataset: Layer) -> None:
    if dataset.details["kind"] != "expression":
        raise GerographError(f"'{dataset.name}' is a table of features, not an expression matrix.")


def on_log_scale(dataset: Layer, values: Floats) -> Floats:
    is_linear = dataset.details["scale"] == "linear" and not (values < 0).any()
    return np.log2(values + 1) if is_linear else values


def sample_ages(dataset: Layer) -> Floats:
    """NaN where a sample has none."""
    if not dataset.details.get("ages"):
        raise GerographError(
            f"The samples of '{dataset.name}' have no ages. Load it again with --samples FILE."
        )
    return np.array(dataset.details["ages"], np.float64)
