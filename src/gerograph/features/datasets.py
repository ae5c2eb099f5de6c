"""`table` and `expression`: the values of loaded data sets. What was not measured is NaN."""

import logging

import numpy as np
import pandas as pd
from scipy import sparse

from gerograph import cypher
from gerograph.errors import GerographError, listed
from gerograph.features.exclusions import has_word
from gerograph.features.scope import Scope
from gerograph.layer_kinds import Kind
from gerograph.ml.blocks import Block
from gerograph.species import species_name
from gerograph.store.manifest import Layer
from gerograph.store.projection.datasets import as_matrix

log = logging.getLogger(__name__)
MOST_CELLS = 60_000_000  # a gap takes as much room as a value


def table_blocks(scope: Scope) -> list[Block]:
    return [dataset_block(scope, layer) for layer in chosen_datasets(scope, "table")]


def expression_blocks(scope: Scope) -> list[Block]:
    return [dataset_block(scope, layer) for layer in chosen_datasets(scope, "expression")]


def chosen_datasets(scope: Scope, kind: str) -> list[Layer]:
    """The data sets of this kind that --dataset names. If it names none of them, all."""
    loaded = [layer for layer in scope.layers(Kind.DATASET) if layer.details["kind"] == kind]
    if not loaded:
        raise GerographError(
            f"The family '{kind}' needs a {species_name(scope.taxon)} data set of that kind, and "
            f"none is loaded. Load one with `gerograph load {kind} FILE`."
        )
    manifest = scope.graph.manifest
    named = [manifest.find(name, Kind.DATASET, scope.taxon) for name in scope.settings.dataset]
    asked = {
        "expression" if name == "coexpression" else name for name in scope.settings.features or ()
    }
    for layer in named:
        if layer.details["kind"] not in asked:
            raise GerographError(
                f"The data set '{layer.name}' belongs to the family '{layer.details['kind']}', "
                "which was not asked for."
            )
    return [layer for layer in loaded if layer in named] or loaded


def dataset_block(scope: Scope, layer: Layer) -> Block:
    columns = pd.Series(layer.details["columns"], dtype="str")
    restating = has_word(columns, scope.exclusions.words).to_numpy()
    if restating.any():
        log.warning(
            "Left out of %s, as they restate the label: %s", layer.name, listed(columns[restating])
        )
    names = columns[~restating].tolist()
    if len(scope.genes) * len(names) > MOST_CELLS:
        raise GerographError(
            f"The data set '{layer.name}' would give {len(scope.genes):,} genes by "
            f"{len(names):,} columns, over {MOST_CELLS:,} cells. Choose genes with --universe."
        )
    found = scope.read(cypher.MEASUREMENTS, dataset=layer.name)
    # Another species' data set may have this name, but its genes are not among those asked for.
    if not len(found):
        raise GerographError(f"The data set '{layer.name}' has none of the genes to work on.")
    values = np.full((len(scope.genes), len(names)), np.nan)
    rows = scope.genes.get_indexer(found["gene"].to_pandas())
    values[rows] = as_matrix(found["value"], len(columns))[:, ~restating]
    name = f"{layer.details['kind']}:{layer.name}"
    return Block(name, sparse.csr_array(values), names, names, is_membership=False)
