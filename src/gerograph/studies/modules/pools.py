"""The pools from which an age predictor's features are drawn."""

from dataclasses import dataclass

import numpy as np
from scipy import stats

from gerograph.arrays import Floats, Integers
from gerograph.ml.statistics import false_discovery_rates
from gerograph.ml.trends import trends
from gerograph.network.modules.growth import Nodes
from gerograph.studies.modules.samples import Samples
from gerograph.studies.modules.searching import Variant
from gerograph.studies.modules.settings import GENES, MODULAR, REGULAR, ModuleSettings

SIGNIFICANT, CLOSEST = "significant", "closest"
KINDS = (MODULAR, REGULAR, GENES)
POOL_SIZE = 100
FDR = 0.05
TIMES_CHANCE = 10


@dataclass(frozen=True)
class Pool:
    """Modules or single genes, best first.

    The paper's are `SIGNIFICANT`. Small studies have few of those, so each kind also has a pool
    of those that follow age most closely, significant or not.
    """

    name: str
    kind: str
    chosen: str
    features: list[Nodes]
    may_be_chance: bool = False


def activities(features: list[Nodes], z: Floats) -> Floats:
    return np.reshape([z[members].mean(axis=0) for members in features], (-1, z.shape[1]))


def main_pool(settings: ModuleSettings, kind: str, chosen: str) -> str:
    return settings.main(kind) if chosen == SIGNIFICANT else f"{kind}-{CLOSEST}"


def may_be_chance(variant: Variant, settings: ModuleSettings) -> bool:
    """Seeds pass in clumps, so chance often passes several times its mean.

    However they depend on each other, it passes k times its mean in at most 1 study in k.
    """
    return len(variant.significant) < TIMES_CHANCE * settings.age_p * len(variant.seeds)


def pools_of(
    samples: Samples, variants: dict[str, Variant], settings: ModuleSettings
) -> dict[str, Pool]:
    pools = [
        Pool(
            v.name, v.kind, SIGNIFICANT, v.non_redundant(v.significant), may_be_chance(v, settings)
        )
        for v in variants.values()
    ]
    p_values = f_test(samples)
    order = np.argsort(p_values, kind="stable")
    passed = order[false_discovery_rates(p_values)[order] < FDR]
    pools.append(Pool("g1", GENES, SIGNIFICANT, _singly(passed)))
    pools.append(Pool("g2", GENES, SIGNIFICANT, _singly(passed[:POOL_SIZE])))
    for kind in KINDS:
        if variant := variants.get(settings.main(kind)):
            features = variant.non_redundant(variant.best_first("relevance"), POOL_SIZE)
        else:
            # Few samples give many equal trends. The F-test orders those.
            strength = np.abs(age_trends(samples.z, samples.ages)).round(12)
            features = _singly(np.lexsort((p_values, -strength))[:POOL_SIZE])
        pools.append(Pool(main_pool(settings, kind, CLOSEST), kind, CLOSEST, features))
    return {pool.name: pool for pool in pools}


def _singly(genes: Integers) -> list[Nodes]:
    return list(genes.astype(np.int32)[:, None])


def age_trends(rows: Floats, ages: Floats) -> Floats:
    """Spearman's correlation of each row with age, and 0 for a constant row."""
    return np.nan_to_num(trends(rows, ages))


def f_test(samples: Samples) -> Floats:
    """Among the ages where they have independent replicates, and else for a linear trend."""
    ages, groups = samples.design.group_ages, samples.design.groups
    in_group = groups[:, None] == np.unique(groups)
    values = samples.z @ (in_group / in_group.sum(axis=0))
    values -= values.mean(axis=1, keepdims=True)
    distinct = np.unique(ages)
    is_replicated = len(ages) >= 2 * len(distinct)
    model = ages[:, None] == distinct if is_replicated else np.vander(ages, 2)
    basis = np.linalg.qr(model.astype(np.float64))[0]
    freedom = (basis.shape[1] - 1, len(ages) - basis.shape[1])
    if min(freedom) < 1:
        return np.ones(len(values))
    totals = (values**2).sum(axis=1)
    explained = ((values @ basis) ** 2).sum(axis=1) / np.where(totals > 0, totals, np.inf)
    return np.asarray(stats.beta.sf(explained, freedom[0] / 2, freedom[1] / 2))
