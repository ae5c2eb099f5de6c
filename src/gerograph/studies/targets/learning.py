"""Learns from the network's own targets by cross-validation, or from those of other networks."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from gerograph.arrays import Floats
from gerograph.errors import GerographError
from gerograph.layer_kinds import Kind
from gerograph.ml.characterisation import Ranker, Trial, separable_groups, trial
from gerograph.ml.cross_validation import Fold, Labels, repeated_folds
from gerograph.parallel import anywhere, in_parallel
from gerograph.progress import progress
from gerograph.store.manifest import Layer
from gerograph.studies.findings import Bench
from gerograph.studies.targets.candidates import Candidates, scaled
from gerograph.studies.targets.known import LEAST_TARGETS, Known
from gerograph.studies.targets.settings import Settings

SMALL = 1000  # up to so many candidates, one split is too much a matter of luck
USUAL_REPEATS = 5


@dataclass(frozen=True)
class Learned:
    """The candidates are the first `size` rows. Each repeat's `trials` test every one once."""

    size: int
    truth: Labels
    trials: list[Trial]
    final: Trial
    teachers: list[Layer]

    @property
    def repeats(self) -> int:
        return self.trials[-1].fold.repeat + 1

    @cached_property
    def margins(self) -> Floats:
        return self._held_out([one.chosen for one in self.trials])

    def margins_chosen_by_test(self) -> Floats:
        return self._held_out([one.chosen_by_test(self.truth) for one in self.trials])

    def _held_out(self, rankers: list[Ranker]) -> Floats:
        margins = np.zeros((self.repeats, self.size))
        for one, ranker in zip(self.trials, rankers, strict=True):
            margins[one.fold.repeat, one.tested] = ranker.margins(one.matrix[one.tested])
        return margins


def cross_validated(candidates: Candidates, known: Known, settings: Settings) -> Learned:
    matrix = scaled(candidates.features[settings.columns], settings.scaling)
    labels, plan = known.labels, settings.plan
    repeats = settings.repeats or (USUAL_REPEATS if len(matrix) <= SMALL else 1)
    count = min(settings.folds, _groups(labels))
    everything = Fold(0, np.zeros(len(matrix), bool), labels, settings.seed)
    folds = [everything, *repeated_folds(labels, count, repeats, settings.seed)]
    if any(separable_groups(fold.training) < 2 for fold in folds):
        raise GerographError("Too few groups of targets to split twice. Give more --folds.")
    trials = []
    with progress("Choosing features and costs", len(folds)) as advance:
        for one in anywhere(lambda fold: trial(matrix, fold, plan), folds):
            trials.append(one)
            advance(1)
    return Learned(len(matrix), labels, trials[1:], trials[0], [])


def transferred(
    bench: Bench, candidates: Candidates, known: Known | None, settings: Settings
) -> Learned:
    """Each network is pruned and scaled by itself, and then their candidates are pooled."""
    found = (bench.graph.manifest.find(name, Kind.TARGET_MODEL) for name in settings.trained_on)
    teachers = sorted({x.key: x for x in found}.values(), key=lambda layer: layer.name)
    size = len(candidates.ids)
    nobody = np.zeros(size, bool)
    own = known.labels if known else Labels(nobody, nobody, np.arange(size))
    parts = [candidates.features.assign(known=own.positive, judged=own.judged, group=own.groups)]
    parts += [_lesson(bench, layer, candidates) for layer in teachers]
    matrix = np.vstack([scaled(part[settings.columns], settings.scaling) for part in parts])
    rows = pd.concat(parts, keys=range(len(parts)), names=["part", "node"]).reset_index()
    groups = rows.groupby(["part", "group"]).ngroup().to_numpy(np.int64)
    truth = Labels(rows["known"].to_numpy(bool), rows["judged"].to_numpy(bool), groups)
    # Two networks of genes overlap, and a gene must not be trained on and then tested.
    trains = truth.judged & ~rows["node"].duplicated().to_numpy() & (rows["part"] > 0).to_numpy()
    training = Labels(truth.positive & trains, trains, groups)
    _groups(training, " Those that are also candidates here are left out of training.")
    with progress("Choosing features and costs"):
        fold = Fold(0, np.arange(len(rows)) < size, training, settings.seed)
        [only] = in_parallel(lambda one: trial(matrix, one, settings.plan), [fold])
    return Learned(size, truth, [only], only, teachers)


def _lesson(bench: Bench, layer: Layer, candidates: Candidates) -> pd.DataFrame:
    if layer.details["targets"] is None:
        raise GerographError(f"The study '{layer.name}' had no known targets to learn from.")
    network = candidates.network
    if network.is_model and layer.details["network_sha256"] == network.layer.origin.sha256:
        raise GerographError(
            f"The study '{layer.name}' is of this very model, so it would be tested on what it "
            "was trained on. Leave out --trained-on to cross-validate."
        )
    return bench.folder.table(layer, "candidates").to_pandas().set_index("node")


def _groups(labels: Labels, hint: str = "") -> int:
    if (count := separable_groups(labels)) < LEAST_TARGETS:
        raise GerographError(
            f"Too few independent targets and non-targets to train on: {count} of each, where "
            f"related ones count once, and at least {LEAST_TARGETS} are needed.{hint}"
        )
    return count
