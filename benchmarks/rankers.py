"""The methods that the accuracy benchmarks compare, each through the one cross-validation loop."""

import time
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from gerograph import Workspace
from gerograph.features.scope import Scope
from gerograph.ml import logistic
from gerograph.ml.cross_validation import Labels, cross_validate, repeated_folds
from gerograph.ml.evaluation import evaluate
from gerograph.ml.fitting import Model
from gerograph.ml.metrics import RankingMetrics
from gerograph.ml.models import model_named
from gerograph.training.baselines import baselines
from gerograph.training.fold_features import fold_blocks
from gerograph.training.labels import labels_of
from gerograph.training.settings import TrainSettings
from gerograph.training.train import families_of, fixed_blocks


@dataclass(frozen=True)
class Task:
    """A label set in an open workspace."""

    scope: Scope
    labels: Labels

    def margins(self, model, fixed, families=()):
        """A row per repeat, and the CPU seconds that the folds took."""
        settings, start = self.scope.settings, time.process_time()
        margins = np.empty((settings.repeats, len(self.scope.genes)))
        folds = repeated_folds(self.labels, settings.folds, settings.repeats, settings.seed)
        of_fold = partial(fold_blocks, self.scope, families)
        for result in cross_validate(model, fixed, of_fold, folds):
            margins[result.fold.repeat, result.fold.held_out] = result.margins
        return margins, time.process_time() - start

    def family_auroc(self, margins):
        """Each family counts as one gene, so that two large ones can't decide."""
        _, family, sizes = np.unique(self.labels.groups, return_inverse=True, return_counts=True)
        weights = (self.labels.judged / sizes[family])[:, None]
        meters = (RankingMetrics(row, self.labels.positive, 0 * family) for row in margins)
        return np.mean([meter.under(weights)[0] for meter in meters])

    def estimates(self, rankings):
        judged, labels = self.labels.judged, self.labels
        return evaluate(
            {name: margins[:, judged] for name, margins in rankings.items()},
            labels.positive[judged],
            baselines(self.scope)[0]["publications"][judged],
            labels.groups[judged],
            np.random.default_rng(0),
        )


@contextmanager
def task_in(folder, keeps_families=True, **options):
    with Workspace(folder) as workspace, workspace._engines.graph() as graph:
        scope = Scope(graph, TrainSettings.checked(**options))
        labels = labels_of(scope, scope.settings, workspace._resolver)
        alone = replace(labels, groups=np.arange(len(scope.genes)))
        yield Task(scope, labels if keeps_families else alone)


def as_trained(task, features=None, model="logistic", fit=None):
    """What `train --features ... --model ...` does, or the same with another `fit`."""
    scope = copy(task.scope)  # shares what has been read
    scope.settings = scope.settings.model_copy(update={"model": model, "features": features})
    families, chosen = families_of(scope, scope.settings), model_named(model)
    fixed = fixed_blocks(scope, chosen, families)
    return task.margins(replace(chosen, fit=fit or chosen.fit), fixed, families)


def by_families(examples):
    """Every family, known or not, weighs as one gene."""
    _, family, sizes = np.unique(examples.groups, return_inverse=True, return_counts=True)
    return logistic.fit(examples, 1 / sizes[family])


def plain_logistic(task, fit=logistic.fit):
    """Where the default model started: three families, fixed weights and C = 3."""

    def prepare(blocks):
        weights = [1.0 if block.name == "go" else 0.7 for block in blocks]
        pairs = zip(blocks, weights, strict=True)
        return logistic.scaled([replace(b, weight=weight, support=None) for b, weight in pairs])

    model = Model("plain", prepare, fit)
    families = families_of(task.scope, task.scope.settings)
    families = [family for family in families if family.name in ("go", "pathways", "adjacency")]
    fixed = [
        replace(b, matrix=b.matrix * (0.2 / logistic.SIZE_WEIGHT)) if b.features == [b.name] else b
        for b in fixed_blocks(task.scope, model, families)
    ]
    return task.margins(model, fixed)
