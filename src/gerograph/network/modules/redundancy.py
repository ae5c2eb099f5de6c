"""Tells apart the modules that mostly repeat a better one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from gerograph.network.modules.growth import Nodes

MOST_OVERLAP = 0.25


def representatives(best_first: Iterable[Nodes]) -> Iterator[int]:
    """For each module, the place of the best kept one whose Jaccard index with it is too high.

    If there is none, the module is kept, and that is its own place.
    """
    kept_with: dict[int, list[int]] = defaultdict(list)
    sizes: dict[int, int] = {}
    for place, members in enumerate(best_first):
        genes = members.tolist()
        shared = Counter(other for gene in genes for other in kept_with[gene])
        alike = [
            other
            for other, count in shared.items()
            if count > MOST_OVERLAP * (len(genes) + sizes[other] - count)
        ]
        if not alike:
            sizes[place] = len(genes)
            for gene in genes:
                kept_with[gene].append(place)
        yield min(alike, default=place)
