"""The search from every seed, on one network and one expression matrix."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy import sparse, stats

from gerograph.arrays import Floats, Integers, Mask
from gerograph.network.modules import growth
from gerograph.network.modules.growth import Nodes, Ranks
from gerograph.network.modules.vector_ranks import LANES
from gerograph.parallel import in_parallel

MOST_SAMPLES = 1800  # beyond which a sum of products of ranks overflows 32 bits
SEEDS_AT_ONCE = 32
_NO_PATHS = np.zeros((0, 0, 0), np.int32)


@dataclass(frozen=True)
class Rule:
    """`settings` are cut-offs if the form is `growth.REGULAR`, and else values of beta."""

    form: int
    settings: tuple[float, ...]

    def scores(self, relevance: Floats, modularity: Floats) -> Floats:
        """The last axis follows `settings`. Regular subnetworks have no modularity."""
        return np.asarray(relevance + np.array(self.settings) * modularity)


def _padded(rows: Floats) -> Floats:
    return np.ascontiguousarray(np.pad(rows, ((0, 0), (0, -rows.shape[1] % LANES))))


def centred_ranks(rows: Floats) -> Ranks:
    """Doubled, so that tied ranks are whole numbers too."""
    return _padded(2 * stats.rankdata(rows, axis=1) - rows.shape[1] - 1).astype(np.int16)


@dataclass(frozen=True)
class Landscape:
    """A network whose nodes carry expression, and whose edges are weighted by co-expression."""

    starts: Nodes
    partners: Nodes
    weights: Floats
    strength: Floats
    z: Floats
    ranks: Ranks
    samples: int
    largest_z: float

    @classmethod
    def of(cls, adjacency: sparse.csr_array, z: Floats) -> Self:
        """`z` has a row per node, normalised, with no gaps."""
        if z.shape[1] > MOST_SAMPLES:
            raise ValueError(f"more than {MOST_SAMPLES} samples")
        rounded = np.rint(z * growth.GRID) / growth.GRID
        links, ranks = (adjacency.indptr, adjacency.indices), centred_ranks(rounded)
        starts, partners = (part.astype(np.int32) for part in links)
        weighted = growth.edge_weights(starts, partners, ranks)
        return cls(
            starts, partners, *weighted, _padded(rounded), ranks, z.shape[1], float(np.abs(z).max())
        )

    def __len__(self) -> int:
        return len(self.z)

    def with_genes_at(self, order: Integers, rule: Rule) -> Self:
        """Node i carries gene `order[i]`."""
        if rule.form == growth.REGULAR:  # which reads no weight
            return replace(self, z=self.z[order])
        ranks = self.ranks[order]
        weights, strength = growth.edge_weights(self.starts, self.partners, ranks)
        return replace(self, z=self.z[order], ranks=ranks, weights=weights, strength=strength)

    def grow(
        self,
        rule: Rule,
        age_ranks: Ranks,
        seeds: Integers,
        wanted: Mask | None = None,
        paths: Nodes = _NO_PATHS,
    ) -> tuple[Floats, Floats]:
        """Relevance and modularity, by seed, row of `age_ranks` and setting."""
        settings = np.array(rule.settings, np.float64)
        wanted = np.ones((len(seeds), len(settings)), bool) if wanted is None else wanted
        network = (self.starts, self.partners, self.weights, self.strength)
        data = (self.z, age_ranks, self.samples, self.largest_z)
        relevance, modularity = growth.grow(
            *network, *data, rule.form, settings, seeds, wanted, paths
        )
        shape = (len(seeds), len(age_ranks), len(settings))
        return relevance.reshape(shape), modularity.reshape(shape)


@dataclass(frozen=True)
class Subnetworks:
    """By seed and setting. Members are in the order of growth, so the seed is first."""

    seeds: Integers
    members: list[list[Nodes]]
    relevance: Floats
    modularity: Floats
    scores: Floats


def in_chunks(seeds: Integers) -> list[Integers]:
    return [seeds[start : start + SEEDS_AT_ONCE] for start in range(0, len(seeds), SEEDS_AT_ONCE)]


def search(landscape: Landscape, ages: Floats, rule: Rule, seeds: Integers) -> Subnetworks:
    """Of equally good genes, the lowest node is added."""
    age_ranks = centred_ranks(ages[None])

    def grown(chunk: Integers) -> tuple[list[list[Nodes]], Floats, Floats]:
        paths = np.full((len(chunk), len(rule.settings), len(landscape)), -1, np.int32)
        relevance, modularity = landscape.grow(rule, age_ranks, chunk, paths=paths)
        members = [[path[path >= 0] for path in of_seed] for of_seed in paths]
        return members, relevance[:, 0], modularity[:, 0]

    members, *measures = zip(*in_parallel(grown, in_chunks(seeds)), strict=True)
    relevance, modularity = map(np.concatenate, measures)
    joined = [of_seed for chunk in members for of_seed in chunk]
    return Subnetworks(seeds, joined, relevance, modularity, rule.scores(relevance, modularity))
