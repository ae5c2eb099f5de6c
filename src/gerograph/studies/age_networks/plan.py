"""Which models the quick and the full grid try on each network."""

from dataclasses import dataclass
from typing import NamedTuple

from gerograph.arrays import Floats
from gerograph.features import weight_distribution
from gerograph.ml.gram_grid import CLASSIFIERS, VALUES

EXISTING, PROPOSED = "weighted-dynamic-existing", "weighted-dynamic-proposed"
WEIGHTED_STATIC, SHUFFLED = "weighted-static-star", "shuffled-weights"
ANY_NETWORK, DEGREE, RANDOM = "any-network", "degree", "random"
UNWEIGHTED = (
    *("entire", "induced-dynamic", "induced-static"),
    *("netwalk-dynamic", "netwalk-static", "netwalk-static-star"),
)
NETWORKS = (*UNWEIGHTED, EXISTING, PROPOSED, WEIGHTED_STATIC)
WEIGHTED_CENTRALITIES = {
    "degc-wt": "strength",
    "clusc-wt": "clustering",
    "closec-wt": "closeness",
    "betwc-wt": "betweenness",
    "eigenc-wt": "eigenvector",
}


class Model(NamedTuple):
    network: str
    feature: str
    pca: bool
    classifier: str

    def __str__(self) -> str:
        return f"{self.feature} + {'pca + ' * self.pca}{self.classifier}"


@dataclass(frozen=True)
class Plan:
    static: tuple[str, ...]
    dynamic: tuple[str, ...]
    existing: tuple[str, ...]
    proposed: tuple[str, ...]
    weighted_classifiers: tuple[str, ...]
    values: Floats  # of the cost, and of gamma


PLANS = {
    "quick": Plan(
        static=("sgdv",),
        dynamic=("centramv",),
        existing=("degc-wt",),
        proposed=(weight_distribution.DEFAULT,),
        weighted_classifiers=CLASSIFIERS,
        values=VALUES[::3],
    ),
    "full": Plan(
        static=("sgdv", "uninet", "30bpis"),
        dynamic=("dgdv", "got", "gdc", "ecc", "kc", "degc", "centramv"),
        existing=tuple(WEIGHTED_CENTRALITIES),
        proposed=weight_distribution.PROPOSED,
        weighted_classifiers=("lr", "nb"),
        values=VALUES,
    ),
}
