"""`coexpression`: each gene's Pearson correlation with every gene of an expression matrix."""

import logging

import numpy as np
from scipy import sparse

from gerograph.derived.coexpression import unit_profiles
from gerograph.derived.datasets import measurements
from gerograph.errors import GerographError
from gerograph.features.datasets import MOST_CELLS, chosen_datasets
from gerograph.features.scope import Scope
from gerograph.memory import require_memory
from gerograph.ml.blocks import Block
from gerograph.store.manifest import Layer

log = logging.getLogger(__name__)
PARTNERS_IF_TOO_MANY = 1_000
_BYTES_A_CELL = 40  # while it is made sparse


def blocks(scope: Scope) -> list[Block]:
    return [correlation_block(scope, layer) for layer in chosen_datasets(scope, "expression")]


def correlation_block(scope: Scope, layer: Layer) -> Block:
    """A gene that was not measured in every sample, or that hardly varies, has NaN throughout."""
    measured = measurements(scope.graph, layer)
    usable, unit = unit_profiles(layer, measured.to_numpy(), "pearson")
    measured = measured[usable]
    rows = measured.index.get_indexer(scope.genes)
    if (rows < 0).all():
        raise GerographError(f"The data set '{layer.name}' has none of the genes to work on.")
    partners = np.arange(len(measured))
    if len(rows) * len(partners) > MOST_CELLS:
        spread = measured.var(axis=1).to_numpy()
        partners = np.sort(np.argsort(-spread, kind="stable")[:PARTNERS_IF_TOO_MANY])
        log.warning(
            "Correlating with only the %s genes that vary most in %s. For all %s, work on at "
            "most %s genes, with --universe.",
            *(f"{len(partners):,}", layer.name, f"{len(unit):,}", f"{MOST_CELLS // len(unit):,}"),
        )
    cells = len(rows) * len(partners)
    require_memory(_BYTES_A_CELL * cells, "Co-expression", "Choose fewer genes with --universe.")
    values = (unit[rows] @ unit[partners].T).clip(-1, 1)
    values[rows < 0] = np.nan
    genes = measured.index[partners]
    return Block(
        f"coexpression:{layer.name}",
        sparse.csr_array(values),
        genes.tolist(),
        scope.symbols(genes),
        is_membership=False,
    )
