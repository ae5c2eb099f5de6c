"""Runs the search and its tests on some samples, for each setting."""

from collections.abc import Iterator
from dataclasses import astuple, dataclass
from functools import cached_property
from itertools import islice

import numpy as np
import pandas as pd
import xxhash
from scipy import sparse

from gerograph.arrays import Integers
from gerograph.network.modules import growth
from gerograph.network.modules.growth import Nodes
from gerograph.network.modules.redundancy import representatives
from gerograph.network.modules.search import Landscape, Rule, search
from gerograph.network.modules.significance import Trial
from gerograph.studies.cache import Arrays, cached
from gerograph.studies.findings import Bench
from gerograph.studies.modules.inputs import too_few_samples
from gerograph.studies.modules.samples import Samples
from gerograph.studies.modules.settings import MODULAR, REGULAR, ModuleSettings

_MEASURES = ("score", "relevance", "modularity", "p_genes", "p_ages")
_SEEDS_FOR_BALANCE = 100


@dataclass(frozen=True)
class Variant:
    """What one beta, or one cut-off, grew from every seed. Both follow the network's nodes."""

    name: str
    kind: str
    setting: float
    seeds: pd.DataFrame
    members: list[Nodes]

    @cached_property
    def significant(self) -> Integers:
        """The seeds, best first."""
        return self.best_first("score", self.seeds["p_ages"].notna())

    @cached_property
    def significant_genes(self) -> Integers:
        genes = {gene for seed in self.significant for gene in self.members[seed].tolist()}
        return np.array(sorted(genes), np.int64)

    def best_first(self, measure: str, among: pd.Series | slice = slice(None)) -> Integers:
        ranked = self.seeds[among].sort_values([measure, "score"], ascending=False, kind="stable")
        return np.asarray(ranked.index, np.int64)

    def non_redundant(self, seeds: Integers, most: int | None = None) -> list[Nodes]:
        kept_for = representatives(self.members[seed] for seed in seeds)
        kept = (seeds[place] for place, other in enumerate(kept_for) if other == place)
        return [self.members[seed] for seed in islice(kept, most)]


@dataclass(frozen=True)
class Searcher:
    bench: Bench
    adjacency: sparse.csr_array
    settings: ModuleSettings

    def variants(self, samples: Samples, *, only_main: bool = False) -> dict[str, Variant]:
        found = (v for kind in (MODULAR, REGULAR) for v in self._of_kind(samples, kind, only_main))
        return {variant.name: variant for variant in found}

    def balancing_beta(self, samples: Samples) -> float:
        """The median relevance of searches for it alone, over the like for modularity."""
        landscape = Landscape.of(self.adjacency, samples.z)
        seeds = np.random.default_rng(self.settings.seed).permutation(len(landscape))
        seeds = seeds[:_SEEDS_FOR_BALANCE]
        relevant = search(landscape, samples.ages, Rule(growth.REGULAR, (0.0,)), seeds)
        # Nothing is relevant to equal ages.
        modular = search(landscape, 0 * samples.ages, self.settings.rule(MODULAR, (1e9,)), seeds)
        return float(np.median(relevant.relevance) / (np.median(modular.modularity) or np.nan))

    def _of_kind(self, samples: Samples, kind: str, only_main: bool) -> Iterator[Variant]:
        series, main = self.settings.series(kind), self.settings.main(kind)
        series = {main: series[main]} if only_main else series
        rule = self.settings.rule(kind, tuple(series.values()))
        data = (self.adjacency.indptr, self.adjacency.indices, samples.z, *astuple(samples.design))
        key = [xxhash.xxh3_128_hexdigest(array.tobytes()) for array in data]
        arrays = cached(
            self.bench,
            ["modules", key, astuple(rule), astuple(self.settings.permutations)],
            lambda: self._searched(samples, rule),
        )
        members = np.split(arrays["members"], arrays["sizes"].cumsum()[:-1])
        for place, (name, setting) in enumerate(series.items()):
            seeds = pd.DataFrame({measure: arrays[measure][:, place] for measure in _MEASURES})
            yield Variant(name, kind, setting, seeds, members[place :: len(series)])

    def _searched(self, samples: Samples, rule: Rule) -> Arrays:
        landscape = Landscape.of(self.adjacency, samples.z)
        found = search(landscape, samples.ages, rule, np.arange(len(landscape)))
        p_genes = p_ages = np.full(found.scores.shape, np.nan)
        if not too_few_samples(samples, self.settings):  # as a fold may have
            trial = Trial(landscape, samples.design, rule, found, self.settings.permutations)
            p_genes, p_ages = astuple(trial.verdicts())
        members = [module for of_seed in found.members for module in of_seed]
        measures = (found.scores, found.relevance, found.modularity, p_genes, p_ages)
        return {
            "members": np.concatenate(members),
            "sizes": np.array([len(module) for module in members]),
            **dict(zip(_MEASURES, measures, strict=True)),
        }
