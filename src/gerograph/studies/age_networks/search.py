"""Runs the grid for one set of labels, and picks each network's model in both ways."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import product
from typing import Any

from gerograph.arrays import Floats
from gerograph.derived.age_networks import DYNAMIC
from gerograph.features.weight_distribution import DISTRIBUTIONS
from gerograph.ml.gram_grid import CLASSIFIERS, Grid, Nested
from gerograph.progress import progress
from gerograph.store.manifest import digest_of
from gerograph.studies.age_networks import features, plan
from gerograph.studies.age_networks.inputs import Task
from gerograph.studies.age_networks.outcomes import Outcome, papers_outcome
from gerograph.studies.age_networks.plan import Model, Plan
from gerograph.studies.cache import cached
from gerograph.studies.findings import Bench


@dataclass(frozen=True)
class Choices:
    """By network. The paper chooses on the test folds; each outer fold, on its inner ones."""

    papers: dict[str, Model]
    by_fold: dict[str, list[Model]]
    papers_grid: list[Model]


class Search:
    def __init__(self, bench: Bench, made: features.Features, task: Task, grid: Plan) -> None:
        self._bench, self._features, self._task, self._plan = bench, made, task, grid
        self.results: dict[Model, Nested] = {}
        self.on_test_folds: dict[Model, Outcome] = {}
        self._grid = lru_cache(maxsize=1)(self._new_grid)  # a feature's models come together
        labels = vars(task.labels).values()
        self._key = digest_of([x.tolist() for x in labels], task.inner.tolist())

    def choices(self) -> Choices:
        first = self._first_models()
        with progress(f"Models for {self._task.name}", len(first)) as advance:
            for model in first:
                self._fit(model)
                advance(1)
        with progress("PCA, static counterparts and controls"):
            papers, papers_grid = self._chosen(first, self._papers_merit)
            of_folds = [
                self._chosen(first, partial(self._inner_merit, place))[0]
                for place in range(len(self._task.folds))
            ]
        by_fold = {network: [chosen[network] for chosen in of_folds] for network in papers}
        return Choices(papers, by_fold, papers_grid)

    def _first_models(self) -> list[Model]:
        grid, models = self._plan, []
        for network in plan.UNWEIGHTED:
            own = grid.dynamic if network in DYNAMIC else grid.static
            models += _combined(network, own, (False, True), CLASSIFIERS)
        for network, own in ((plan.EXISTING, grid.existing), (plan.PROPOSED, grid.proposed)):
            models += _combined(network, own, (False,), grid.weighted_classifiers)
        return models

    def _chosen(
        self, first: list[Model], merit: Callable[[Model], tuple[float, ...]]
    ) -> tuple[dict[str, Model], list[Model]]:
        """The later models follow from the best so far, so they too depend on who chooses."""
        models, classifiers = list(first), self._plan.weighted_classifiers

        def best(network: str) -> Model:
            return max((model for model in models if model.network == network), key=merit)

        for network in (plan.EXISTING, plan.PROPOSED):
            models += _combined(network, [best(network).feature], (True,), classifiers)
        counterpart = DISTRIBUTIONS[best(plan.PROPOSED).feature].static.name
        models += _combined(plan.WEIGHTED_STATIC, [counterpart], (False, True), classifiers)
        chosen = {network: best(network) for network in plan.NETWORKS}
        chosen[plan.ANY_NETWORK] = max(chosen.values(), key=merit)
        chosen[plan.SHUFFLED] = chosen[plan.PROPOSED]._replace(network=plan.SHUFFLED)
        self._fit(chosen[plan.SHUFFLED])
        return chosen, models

    def _inner_merit(self, fold: int, model: Model) -> tuple[float, ...]:
        return (round(self._fit(model).inner_scores[fold], 12),)

    def _papers_merit(self, model: Model) -> tuple[float, ...]:
        self._fit(model)
        means = self.on_test_folds[model].by_fold.mean().round(2)
        return tuple(means[["aupr", "f_score", "precision", "recall"]])

    def _fit(self, model: Model) -> Nested:
        def compute() -> dict[str, Floats]:
            grid = self._grid(model.network, model.feature)
            return vars(grid.nested(model.classifier, model.pca))

        if model not in self.results:
            key: list[Any] = [
                self._features.digest,
                self._features.options(model.feature),
                self._key,
            ]
            key += [model, self._plan.values.tolist()]
            self.results[model] = found = Nested(**cached(self._bench, key, compute))
            self.on_test_folds[model] = papers_outcome(self._task, found.margins)
        return self.results[model]

    def _new_grid(self, network: str, feature: str) -> Grid:
        columns = self._features.columns(network, feature)
        return Grid(columns, self._task.folds, self._task.inner, self._plan.values)


def _combined(
    network: str, own: Iterable[str], pca: Iterable[bool], classifiers: Iterable[str]
) -> list[Model]:
    return [Model(network, *parts) for parts in product(own, pca, classifiers)]
