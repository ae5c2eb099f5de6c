"""Which nodes the searches for shortest paths start from: all, or a sample of each component."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from gerograph.arrays import Floats, Integers
from gerograph.network.leaves import Folded


@dataclass(frozen=True)
class Sample:
    """Each array has a value per node of the folded core."""

    drawn: Integers  # how many of the nodes that it stands for are sources
    scale: Floats  # turns a sum over its component's sources into one over all its nodes
    component: Integers

    @classmethod
    def of(cls, folded: Folded, most: int | None, seed: int = 0) -> Self:
        """At most `most` nodes of each component, all equally likely."""
        sizes, core = np.bincount(folded.component), len(folded.leaves)
        most = min(most or len(folded.component), len(folded.component))
        keys = np.random.default_rng(seed).random(len(folded.component))
        chosen = first_of_each(folded.component, keys, most)
        component = np.empty(core, np.int64)
        component[folded.anchor] = folded.component
        scale = (sizes / np.minimum(sizes, most))[component]
        return cls(np.bincount(folded.anchor[chosen], minlength=core), scale, component)


def first_of_each(groups: Integers, keys: Floats, count: int) -> Integers:
    """The places of the `count` least keys in each group."""
    order = np.lexsort((keys, groups))
    place_in_group = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return order[place_in_group < count]
