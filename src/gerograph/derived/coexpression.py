"""A co-expression network, computed from a loaded expression matrix."""

import logging
from collections.abc import Iterator
from typing import Literal

import numpy as np
import pandas as pd
from pydantic import Field
from scipy import stats

from gerograph.arrays import Floats, Mask
from gerograph.derived.datasets import on_log_scale, require_expression
from gerograph.errors import GerographError
from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents, Tally
from gerograph.network.strongest import StrongestPartners
from gerograph.progress import progress
from gerograph.settings import Settings
from gerograph.species import asked_taxon
from gerograph.store.change import Change
from gerograph.store.manifest import Key, Layer, Origin, as_inputs
from gerograph.store.projection.datasets import as_matrix

log = logging.getLogger(__name__)
LEAST_SAMPLES = 6
LEAST_VARYING_SAMPLES = 3  # genes seen in only the same one or two samples correlate perfectly
CELLS_AT_ONCE = 2_000_000


class CoexpressionSettings(Settings):
    expression: str
    name: str | None = None
    partners: int | None = Field(None, ge=1)
    min_score: float | None = Field(None, allow_inf_nan=False)
    method: Literal["spearman", "pearson"] = "spearman"
    species: str | int | None = None


def derive_network(change: Change, settings: CoexpressionSettings) -> Key:
    chooser = StrongestPartners(settings.partners, settings.min_score)
    taxon = asked_taxon(settings.species)
    layer = change.manifest.find(settings.expression, Kind.DATASET, taxon)
    require_expression(layer)
    measured = change.projection.table(layer, "MEASURED_IN")
    values = as_matrix(measured["values"], len(layer.details["columns"]))
    usable, unit = unit_profiles(layer, values, settings.method)
    genes = pd.Index(measured["start"].to_pandas())[usable]
    edges = pd.concat(_edges(genes, unit, chooser), ignore_index=True)
    if edges.empty:
        raise GerographError(f"No two genes of '{layer.name}' correlate that strongly.")

    edges = edges.assign(line=edges.index + 1, kind="coexpression")
    details = {"edge_kind": "coexpression"}
    contents = Contents(
        Kind.NETWORK, layer.taxon, {"edges": edges}, Tally(len(edges)), details=details
    )
    origin = Origin(
        "coexpress",
        options=settings.given(),
        source=layer.origin.source,
        release=layer.origin.release,
        licence=layer.origin.licence,
        restricted=layer.origin.restricted,
    )
    inputs = as_inputs([layer, *change.manifest.of_kind(Kind.GENE_TABLE, layer.taxon)])
    return change.put(contents, settings.name or f"{layer.name}-coexpression", origin, inputs)


def unit_profiles(layer: Layer, values: Floats, method: str) -> tuple[Mask, Floats]:
    """Which genes have every value and vary, and their rows, whose products are correlations."""
    values = values[:, ~np.isnan(values).all(axis=0)]
    if values.shape[1] < LEAST_SAMPLES:
        raise GerographError(
            f"'{layer.name}' has {values.shape[1]} samples. With fewer than {LEAST_SAMPLES}, "
            "perfect correlations arise by chance."
        )
    whole = ~np.isnan(values).any(axis=1)
    varying = (values != np.median(values, axis=1, keepdims=True)).sum(axis=1)
    usable = whole & (varying >= LEAST_VARYING_SAMPLES)
    left_out = f"{(~whole).sum():,} lack a value, and {(whole & ~usable).sum():,} hardly vary"
    if usable.sum() < 2:
        raise GerographError(f"Too few genes of '{layer.name}' can be correlated: {left_out}.")
    if not usable.all():
        log.warning("Genes left out: %s.", left_out)
    values = values[usable]
    values = stats.rankdata(values, axis=1) if method == "spearman" else on_log_scale(layer, values)
    centred = values - values.mean(axis=1, keepdims=True)
    return usable, centred / np.linalg.norm(centred, axis=1, keepdims=True)


def _edges(genes: pd.Index, unit: Floats, chooser: StrongestPartners) -> Iterator[pd.DataFrame]:
    """A block of rows at a time: the whole matrix of 50,000 genes would take 20 GB."""
    step = max(1, CELLS_AT_ONCE // len(genes))
    with progress("Correlating", len(genes)) as advance:
        for start in range(0, len(genes), step):
            scores = unit[start : start + step] @ unit.T
            np.fill_diagonal(scores[:, start:], np.nan)
            rows, columns, weights = chooser.choose(scores)
            yield pd.DataFrame(
                {"gene_a": genes[start + rows], "gene_b": genes[columns], "weight": weights}
            )
            advance(len(scores))
