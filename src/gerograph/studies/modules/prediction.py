"""Predicts the ages of samples that neither the search nor the fit has seen."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from gerograph.arrays import Floats, Mask
from gerograph.memory import require_memory
from gerograph.ml.age_accuracy import Accuracy, resampled_groups
from gerograph.ml.evaluation import RESAMPLES
from gerograph.ml.folds import assign_folds
from gerograph.ml.svr import fit_svr
from gerograph.progress import progress
from gerograph.studies.modules.pools import (
    CLOSEST,
    SIGNIFICANT,
    Pool,
    activities,
    main_pool,
    pools_of,
)
from gerograph.studies.modules.samples import Samples
from gerograph.studies.modules.searching import Searcher
from gerograph.studies.modules.settings import ModuleSettings

log = logging.getLogger(__name__)
ACROSS, FOLDS = "across studies", "cross-validation"
MOST_IN_CLOCK = 50
_WORKING_COPIES = 10


@dataclass(frozen=True)
class Split:
    """Pools chosen on `train`, and the standardised values of the samples `held_out`."""

    train: Samples
    pools: dict[str, Pool]
    z: Floats
    held_out: Mask


@dataclass(frozen=True)
class Result:
    """A pool with fewer features than `size` is used whole."""

    pool: Pool
    size: int
    available: int  # in the fold that had the fewest
    accuracy: Accuracy


@dataclass(frozen=True)
class Assessment:
    """`results` are by pool and size. They lack a pool that was empty in any split."""

    protocol: str
    samples: Samples
    results: dict[tuple[str, int], Result]
    clock: Accuracy

    @property
    def metrics(self) -> tuple[str, ...]:
        """Another study has its own life span and scale, so errors there mean nothing."""
        return ("scc",) if self.protocol == ACROSS else ("scc", "mse")


def clock_pool(pools: dict[str, Pool], settings: ModuleSettings) -> Pool:
    pool = pools[main_pool(settings, settings.clock_from, SIGNIFICANT)]
    if pool.may_be_chance or not pool.features:
        pool = pools[main_pool(settings, settings.clock_from, CLOSEST)]
    return replace(pool, features=pool.features[:MOST_IN_CLOCK])


def across_studies(
    train: Samples, pools: dict[str, Pool], test: Samples, settings: ModuleSettings
) -> Assessment:
    """Each study is standardised by itself, as their platforms may differ."""
    split = Split(train, pools, test.z, np.ones(len(test.ages), bool))
    return _assess(ACROSS, test, [split], settings)


def cross_validation(samples: Samples, searcher: Searcher) -> Assessment:
    return _assess(FOLDS, samples, list(_folds(samples, searcher)), searcher.settings)


def _folds(samples: Samples, searcher: Searcher) -> Iterator[Split]:
    settings, design = searcher.settings, samples.design
    # Strata are runs of neighbouring ages with a group for each fold, so every fold spans them.
    rng = np.random.default_rng(settings.seed)
    places = np.unique(design.groups, return_inverse=True)[1]
    ranks = np.lexsort((rng.random(len(design.group_ages)), design.group_ages)).argsort()
    assigned = assign_folds(ranks // settings.folds, np.arange(len(ranks)), settings.folds, rng)
    for fold in range(settings.folds):
        log.info("Searching again in fold %d of %d", fold + 1, settings.folds)
        held_out = assigned[places] == fold
        train = samples.only(~held_out)
        pools = pools_of(train, searcher.variants(train, only_main=True), settings)
        yield Split(train, pools, train.scaling.z(samples.values.loc[:, held_out]), held_out)


def _assess(
    protocol: str, samples: Samples, splits: list[Split], settings: ModuleSettings
) -> Assessment:
    kept = len(splits[0].pools) * len(settings.sizes) * len(samples.ages)
    needed = 8 * settings.draws * (kept + _WORKING_COPIES * RESAMPLES)
    require_memory(needed, "Predicting the ages", "Lower --draws, or give fewer --sizes.")
    resamples = resampled_groups(samples.design.groups, np.random.default_rng(settings.seed))

    def accuracy(pools: list[Pool], size: int) -> Accuracy:
        rng = np.random.default_rng([settings.seed, size])
        draws = settings.draws if any(len(pool.features) > size for pool in pools) else 1
        predicted = np.empty((draws, len(samples.ages)))
        for split, pool in zip(splits, pools, strict=True):
            predicted[:, split.held_out] = _predictions(split, pool, size, draws, rng)
        return Accuracy.of(predicted, samples.ages, resamples)

    results = {}
    with progress(f"Predicting ages: {protocol}", len(splits[0].pools)) as advance:
        for name in splits[0].pools:
            pools = [split.pools[name] for split in splits]
            if available := min(len(pool.features) for pool in pools):
                for size in settings.sizes:
                    results[name, size] = Result(pools[0], size, available, accuracy(pools, size))
            advance(1)
    clock = accuracy([clock_pool(split.pools, settings) for split in splits], MOST_IN_CLOCK)
    return Assessment(protocol, samples, results, clock)


def _predictions(
    split: Split, pool: Pool, size: int, draws: int, rng: np.random.Generator
) -> Floats:
    known, unknown = (activities(pool.features, z) for z in (split.train.z, split.z))
    if len(known) > size:
        chosen = [rng.choice(len(known), size, replace=False) for _ in range(draws)]
    else:
        chosen = [np.arange(len(known))]
    fits = (fit_svr(known[drawn], split.train.ages) for drawn in chosen)
    return np.array([w @ unknown[drawn] + b for drawn, (w, b) in zip(chosen, fits, strict=True)])
