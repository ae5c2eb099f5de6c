"""One study's expression and ages, made fit for the search."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from gerograph.arrays import Floats, Integers, Mask
from gerograph.derived.datasets import measurements, on_log_scale, require_expression, sample_ages
from gerograph.errors import GerographError
from gerograph.network.modules.search import MOST_SAMPLES
from gerograph.network.modules.significance import Design
from gerograph.store.engines import Graph
from gerograph.store.manifest import Layer

MOST_MISSING = 0.3
LEAST_SAMPLES = 6
MANY_AGES = 10  # with so many, keeping each age's samples together costs the test little


@dataclass(frozen=True)
class Scaling:
    """Each gene's mean and standard deviation."""

    mean: Floats
    sd: Floats

    @classmethod
    def of(cls, values: pd.DataFrame) -> Self:
        varies = values.max(axis=1) > values.min(axis=1)  # rounding gives a constant an SD
        sd = values.std(axis=1, ddof=0).where(varies, 0.0)
        return cls(values.mean(axis=1).fillna(0.0).to_numpy(), sd.to_numpy())

    def z(self, values: pd.DataFrame) -> Floats:
        """A gap is the gene's mean, whatever the sample's age. A constant gene is all zeros."""
        spread = np.where(self.sd > 0, self.sd, np.inf)[:, None]
        return np.asarray(np.nan_to_num((values.to_numpy() - self.mean[:, None]) / spread))


@dataclass(frozen=True)
class Samples:
    layer: Layer
    values: pd.DataFrame  # genes by samples
    design: Design

    @property
    def ages(self) -> Floats:
        return self.design.ages

    @property
    def are_grouped(self) -> bool:
        return len(self.design.group_ages) < len(self.ages)

    @cached_property
    def scaling(self) -> Scaling:
        return Scaling.of(self.values)

    @cached_property
    def z(self) -> Floats:
        return self.scaling.z(self.values)

    @property
    def gene_orders(self) -> Integers:
        """A row per sample."""
        return np.argsort(self.values.to_numpy().T, axis=1, kind="stable")

    def of_genes(self, genes: pd.Index) -> Samples:
        return Samples(self.layer, self.values.loc[genes], self.design)

    def only(self, kept: Mask) -> Samples:
        design = Design(self.ages[kept], self.design.groups[kept])
        return Samples(self.layer, self.values.loc[:, kept], design)


def log_expression(graph: Graph, dataset: Layer) -> pd.DataFrame:
    require_expression(dataset)
    values = measurements(graph, dataset).replace([np.inf, -np.inf], np.nan)
    return pd.DataFrame(on_log_scale(dataset, values.to_numpy()), values.index, values.columns)


def read_samples(graph: Graph, dataset: Layer, same_age: str) -> tuple[Samples, dict[str, int]]:
    """The usable samples and genes, and how many were left out for each cause."""
    values, ages = log_expression(graph, dataset), sample_ages(dataset)
    usable = ~np.isnan(ages) & values.notna().any().to_numpy()
    values, ages = values.loc[:, usable], ages[usable]
    distinct, age_group = np.unique(ages, return_inverse=True)
    if not LEAST_SAMPLES <= len(ages) <= MOST_SAMPLES or len(distinct) < 2:
        raise GerographError(
            f"'{dataset.name}' has {len(ages):,} samples with an age, at {len(distinct):,} "
            f"age(s). The study needs {LEAST_SAMPLES} to {MOST_SAMPLES:,} samples, "
            "at two ages or more."
        )
    gappy = (values.isna().T.groupby(age_group).mean() > MOST_MISSING).any().to_numpy()
    constant = ~gappy & (Scaling.of(values).sd == 0)
    left_out = {
        "samples with no age or no values": int((~usable).sum()),
        f"genes with over {MOST_MISSING:.0%} of the values missing at some age": int(gappy.sum()),
        "constant genes": int(constant.sum()),
    }
    together = same_age == "together" or (same_age == "auto" and len(distinct) >= MANY_AGES)
    design = Design(ages, age_group if together else np.arange(len(ages)))
    samples = Samples(dataset, values[~gappy & ~constant], design)
    return samples, {cause: count for cause, count in left_out.items() if count}
