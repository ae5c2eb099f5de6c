"""The two permutation tests. A shuffled search that ties with the true one counts against it."""

import math
from dataclasses import dataclass

import numpy as np

from gerograph.arrays import Floats, Integers, Mask
from gerograph.network.modules.growth import Ranks
from gerograph.network.modules.search import Landscape, Rule, Subnetworks, centred_ranks, in_chunks
from gerograph.parallel import anywhere
from gerograph.progress import progress

# Most seeds fail within a few permutations. Those that last gain from large groups of walkers.
FIRST_BATCH, BATCH_GROWTH, LARGEST_BATCH = 4, 4, 1024


@dataclass(frozen=True)
class Design:
    """Samples of one group have one age, and are not independent: they are shuffled as one."""

    ages: Floats
    groups: Integers

    @property
    def group_ages(self) -> Floats:
        return self.ages[np.unique(self.groups, return_index=True)[1]]

    def shuffled(self, count: int, seed: int) -> Floats:
        """A row of ages for each of `count` other orders, or for all if they are fewer.

        None comes twice. Drawing the true order would tie with every module, and fail them all.
        """
        ages, levels = np.unique(self.group_ages, return_inverse=True)
        true, rng = levels.astype(np.int16), np.random.default_rng([seed, 0])
        count, is_mirrored = min(count, self._unlike_orders - 1), self._is_mirrored

        def key(row: Ranks) -> bytes:
            return min(row.tobytes(), (len(ages) - 1 - row if is_mirrored else row).tobytes())

        drawn = {key(true): true}
        while len(drawn) <= count:
            for row in rng.permuted(np.tile(true, (count, 1)), axis=1):
                drawn.setdefault(key(row), row)
        places = np.unique(self.groups, return_inverse=True)[1]
        return np.asarray(ages[np.array(list(drawn.values()))[1 : count + 1, places]])

    @property
    def orders(self) -> int:
        """How many different ways there are to deal out the ages."""
        sizes = self._group_counts
        return math.factorial(sum(sizes)) // math.prod(map(math.factorial, sizes))

    @property
    def least_p(self) -> float:
        return 1 / self._unlike_orders

    @property
    def _unlike_orders(self) -> int:
        """An order and its reverse give the same scores."""
        return self.orders // 2 if self._is_mirrored else self.orders

    @property
    def _is_mirrored(self) -> bool:
        return self._group_counts == self._group_counts[::-1]

    @property
    def _group_counts(self) -> list[int]:
        return list(map(int, np.unique(self.group_ages, return_counts=True)[1]))


@dataclass(frozen=True)
class Permutations:
    of_ages: int = 1000
    of_genes: int = 100
    age_p: float = 0.001
    gene_p: float = 0.05
    seed: int = 0

    def gene_order(self, number: int, genes: int) -> Integers:
        return np.random.default_rng([self.seed, 1, number]).permutation(genes)


@dataclass(frozen=True)
class Verdicts:
    """By seed and setting. `p_ages` is only known, and given, where it is significant."""

    p_genes: Floats
    p_ages: Floats

    @property
    def significant(self) -> Mask:
        return ~np.isnan(self.p_ages)


@dataclass(frozen=True)
class Trial:
    """The subnetworks that a rule found, and what is needed to search again on shuffled data."""

    landscape: Landscape
    design: Design
    rule: Rule
    found: Subnetworks
    plan: Permutations

    def verdicts(self) -> Verdicts:
        p_genes = self.competitive_p()
        return Verdicts(p_genes, self.self_contained_p(p_genes < self.plan.gene_p))

    def competitive_p(self) -> Floats:
        """Each score against those of all the seeds, on networks whose genes are shuffled."""
        rule, found, count = self.rule, self.found, self.plan.of_genes
        age_ranks = centred_ranks(self.design.ages[None])

        def as_good(number: int) -> Integers:
            order = self.plan.gene_order(number, len(self.landscape))
            grown = self.landscape.with_genes_at(order, rule).grow(rule, age_ranks, found.seeds)
            null = np.sort(rule.scores(*grown)[:, 0], axis=0)
            below = [np.searchsorted(*pair) for pair in zip(null.T, found.scores.T, strict=True)]
            return np.asarray(len(null) - np.column_stack(below))

        counts = np.ones(found.scores.shape)
        with progress("Shuffling genes", count) as advance:
            for more in anywhere(as_good, range(count)):
                counts += more
                advance(1)
        return counts / (count * len(found.seeds) + 1)

    def self_contained_p(self, wanted: Mask) -> Floats:
        """Each score against the same seed's with shuffled ages, for as long as it can pass."""
        rule, found = self.rule, self.found
        shuffled = centred_ranks(self.design.shuffled(self.plan.of_ages, self.plan.seed))
        count, places = len(shuffled), np.flatnonzero(wanted.any(axis=1))

        def tested(chunk: Integers) -> Floats:
            seeds, scores, alive = found.seeds[chunk], found.scores[chunk], wanted[chunk]
            counts, start, batch = np.ones(scores.shape), 0, FIRST_BATCH
            while start < count and len(rows := np.flatnonzero(alive.any(axis=1))):
                ages = shuffled[start : start + batch]
                null = rule.scores(*self.landscape.grow(rule, ages, seeds[rows], alive[rows]))
                counts[rows] += (null >= scores[rows, None]).sum(axis=1)
                alive &= counts / (count + 1) < self.plan.age_p
                start, batch = start + batch, min(batch * BATCH_GROWTH, LARGEST_BATCH)
            return np.where(alive, counts / (count + 1), np.nan)

        p_values, chunks = np.full(found.scores.shape, np.nan), in_chunks(places)
        with progress("Shuffling ages", len(places)) as advance:
            for part, chunk in zip(anywhere(tested, chunks), chunks, strict=True):
                p_values[chunk] = part
                advance(len(chunk))
        return p_values
