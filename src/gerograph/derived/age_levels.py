"""An expression matrix as one positive, linear level per gene and age."""

import logging

import numpy as np
import pandas as pd

from gerograph.arrays import Floats
from gerograph.derived.age_limits import LEAST_AGES
from gerograph.derived.datasets import measurements, require_expression, sample_ages
from gerograph.errors import GerographError
from gerograph.loaders.datasets.scale import are_logarithms
from gerograph.store.engines import Graph
from gerograph.store.manifest import Layer

log = logging.getLogger(__name__)


def levels_by_age(graph: Graph, dataset: Layer, bins: int | None = None) -> pd.DataFrame:
    """A column per age, youngest first. Genes that lack an age, or are always 0, are left out."""
    require_expression(dataset)
    ages = sample_ages(dataset)
    values = measurements(graph, dataset)
    dated = ~np.isnan(ages) & values.notna().any().to_numpy()
    if not dated.all():
        log.warning("%d samples of '%s' have no age or no values.", (~dated).sum(), dataset.name)
    ages = _binned(ages[dated], bins, dataset.name)
    linear = _on_linear_scale(values.to_numpy()[:, dated], dataset)
    levels = pd.DataFrame(linear.T, columns=values.index).groupby(ages).mean().T
    levels = levels[levels.notna().all(axis=1) & (levels > 0).any(axis=1)]
    # A count of zero only says that the level is below the least that was seen.
    return levels.clip(lower=levels.to_numpy()[levels > 0].min(initial=np.inf) / 2)


def _binned(ages: Floats, bins: int | None, name: str) -> Floats:
    """Each sample's age, or the mean age of its bin. Bins hold about as many distinct ages."""
    distinct, places = np.unique(ages, return_inverse=True)
    if len(distinct) < LEAST_AGES:
        raise GerographError(
            f"'{name}' has too few ages: {len(distinct)}. Weights by age need {LEAST_AGES} or more."
        )
    if bins is None:
        return ages
    if bins > len(distinct):
        raise GerographError(f"'{name}' has {len(distinct)} ages, too few for {bins} bins.")
    return np.asarray(pd.Series(ages).groupby(places * bins // len(distinct)).transform("mean"))


def _on_linear_scale(values: Floats, dataset: Layer) -> Floats:
    scale, seen = dataset.details["scale"], values[np.isfinite(values) & (values != 0)]
    if scale == "log2":
        return np.exp2(values)
    if len(seen) and (seen.min() < 0 or (scale is None and are_logarithms(seen))):
        stated = "is not stated" if scale is None else "is given as linear"
        raise GerographError(
            f"The scale of '{dataset.name}' {stated}, and its values, from {seen.min():.3g} to "
            f"{seen.max():.3g}, can't be linear levels. If they are log2, load it again with "
            "--scale log2."
        )
    if scale is None:
        log.warning(
            "The scale of '%s' is not stated. Its values are taken as linear.", dataset.name
        )
    return values
