"""Which genes are positives, which are judged, and which must share a fold."""

import logging
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse import csgraph

from gerograph.arrays import Integers
from gerograph.errors import GerographError, listed
from gerograph.features.scope import Scope
from gerograph.identifiers import Resolver
from gerograph.loaders.groups import read_groups
from gerograph.ml.cross_validation import Labels
from gerograph.training.settings import TrainSettings

log = logging.getLogger(__name__)
LEAST_PER_FOLD = 2


def labels_of(
    scope: Scope,
    settings: TrainSettings,
    resolver_for: Callable[[int], Resolver],
    also_families_of: Iterable[str] = (),
) -> Labels:
    members = scope.members(settings.labels)
    positive = scope.genes.isin(members)
    if len(outside := members.difference(scope.genes)):
        log.warning(
            "%d of the %d genes in '%s' are not among the genes ranked, and are not used: %s",
            *(len(outside), len(members), settings.labels, listed(scope.symbols(outside))),
        )
    judged = np.ones(len(positive), bool)
    if settings.negatives:
        negative = scope.genes.isin(scope.members(settings.negatives))
        if both := int((negative & positive).sum()):
            log.warning(
                "%d genes are among both the labels and the negatives: they count as positives",
                both,
            )
        judged = positive | negative
    ties = (
        [read_groups(Path(settings.groups), scope.taxon, resolver_for)] if settings.groups else []
    )
    sets = (settings.labels, settings.negatives, scope.universe_name, *also_families_of)
    ties += [_families(scope, name) for name in sets if name]
    labels = Labels(positive, judged, connected(scope.genes, ties))
    check_size(labels, settings)
    return labels


def _families(scope: Scope, name: str) -> pd.DataFrame:
    """Genes whose label came from one gene of another species are likely to be paralogs."""
    members = scope.graph.member_rows(scope.gene_set(name)).explode("sources")
    return members.dropna(subset="sources").rename(columns={"sources": "group"})[["gene", "group"]]


def connected(genes: pd.Index, ties: list[pd.DataFrame]) -> Integers:
    """A number per gene. Genes that share a `group`, directly or through others, share it."""
    pairs = pd.concat(ties)
    everything = genes.append(pd.Index(pairs["gene"]).difference(genes))
    codes, groups = pd.factorize(pairs["group"])
    size = len(everything) + len(groups)
    ends = (everything.get_indexer(pairs["gene"]), len(everything) + codes)
    links = sparse.coo_array((np.ones(len(pairs)), ends), shape=(size, size))
    return np.asarray(
        csgraph.connected_components(links, directed=False)[1][: len(genes)], np.int64
    )


def check_size(labels: Labels, settings: TrainSettings, which: str = "") -> None:
    least = LEAST_PER_FOLD * settings.folds
    negative = labels.judged & ~labels.positive
    for what, mask in (
        (f"genes of '{settings.labels}'{which}", labels.positive),
        (f"other genes{which}", negative),
    ):
        genes, groups = int(mask.sum()), len(np.unique(labels.groups[mask]))
        if genes < least:
            raise GerographError(
                f"Too few genes to cross-validate: {genes} {what} can be used, "
                f"and {settings.folds} folds need at least {least}."
            )
        if groups < settings.folds:
            raise GerographError(
                f"Too few groups to cross-validate: the {what} fall into {groups}, "
                f"and {settings.folds} folds need at least {settings.folds}."
            )
