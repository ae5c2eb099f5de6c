"""Nested cross-validation of each feature set and model, with random and with family folds."""

from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

import numpy as np
import xxhash
from scipy import sparse

from gerograph.arrays import Floats, Integers
from gerograph.errors import GerographError
from gerograph.ml.blocks import Block
from gerograph.ml.cross_validation import Fold, Labels, cross_validate, repeated_folds
from gerograph.ml.fitting import Model
from gerograph.store.manifest import as_inputs
from gerograph.studies.cache import Arrays, cached
from gerograph.studies.dietary_restriction.feature_sets import FeatureSet
from gerograph.studies.dietary_restriction.grids import Grid, grid_for
from gerograph.studies.dietary_restriction.settings import Settings
from gerograph.studies.dietary_restriction.tuning import FilteredFit, Filters, tuned_fit
from gerograph.studies.findings import Bench

SPLITS = ("random", "family")


@dataclass(frozen=True)
class Trial:
    features: FeatureSet
    grid: Grid
    split: str
    margins: Floats  # of each instance, from the model that held it out
    fold: Integers  # that held it out
    choices: Integers  # per fold, a place in the grid
    columns: Integers  # per fold, how many passed the filters

    @property
    def key(self) -> tuple[str, str, str]:
        return self.features.name, self.grid.model, self.split


def instance_labels(features: FeatureSet, labels: Labels, split: str) -> Labels:
    """Even random folds keep a gene's proteins together."""
    rows = features.rows
    groups = labels.groups[rows] if split == "family" else rows
    return Labels(labels.positive[rows], np.ones(len(rows), bool), groups)


def check_size(features: FeatureSet, labels: Labels, folds: int) -> None:
    own = instance_labels(features, labels, "family")
    positive = set(own.groups[own.positive])
    if min(len(positive), len(set(own.groups) - positive)) < folds:
        raise GerographError(
            f"It covers {len(positive)} families with a known gene and "
            f"{len(set(own.groups) - positive)} without; {folds} folds need {folds} of each."
        )


def fingerprint(features: FeatureSet, labels: Labels) -> list[Any]:
    """Of the values themselves, so that it holds whatever made them."""
    digest = xxhash.xxh3_128()
    for part in (features, *features.parts):
        cells = (x for b in part.fixed for x in (b.matrix.data, b.matrix.indices, b.matrix.indptr))
        for array in (part.rows, part.binary, labels.positive, labels.groups, *cells):
            digest.update(np.ascontiguousarray(array).data)
    return [features.name, digest.hexdigest(), as_inputs(features.layers)]


def run_trial(
    bench: Bench, settings: Settings, features: FeatureSet, labels: Labels, model: str, split: str
) -> Trial:
    grid, own = grid_for(model, features, settings), instance_labels(features, labels, split)

    def blocks_of(fold: Fold) -> list[Block]:
        training = np.isin(np.arange(len(labels.positive)), features.rows[~fold.held_out])
        return features.of_fold(Labels(labels.positive & training, training, labels.groups))

    def compute() -> Arrays:
        margins, numbers = np.empty(len(own.positive)), np.empty(len(own.positive), np.int64)
        choices, columns = np.empty((2, settings.folds), np.int64)
        fixed = features.fixed or [Block("", sparse.csr_array((len(margins), 0)), [], [], False)]
        filters = Filters(features.binary, features.screened)
        tuned = Model(model, list, partial(tuned_fit, filters, grid))
        folds = repeated_folds(own, settings.folds, 1, settings.seed)
        for number, result in enumerate(cross_validate(tuned, fixed, blocks_of, folds)):
            assert isinstance(result.fit, FilteredFit)
            margins[result.fold.held_out], numbers[result.fold.held_out] = result.margins, number
            choices[number], columns[number] = result.fit.choice, len(result.fit.columns)
        return {"margins": margins, "fold": numbers, "choices": choices, "columns": columns}

    key = [*fingerprint(features, labels), asdict(grid), split, settings.folds, settings.seed]
    return Trial(features, grid, split, **cached(bench, key, compute))
