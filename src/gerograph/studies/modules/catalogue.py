"""Tables of the modules: what they are, and how they overlap other studies and known genes."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from gerograph.arrays import Floats
from gerograph.ml.statistics import overlap_p_values
from gerograph.network.modules.growth import Nodes
from gerograph.network.modules.redundancy import representatives
from gerograph.studies.modules.inputs import Inputs
from gerograph.studies.modules.pools import activities, age_trends
from gerograph.studies.modules.samples import Samples
from gerograph.studies.modules.searching import Variant

Searches = dict[str, dict[str, Variant]]  # by data set, the one trained on first, and by variant


@dataclass(frozen=True)
class Catalogue:
    """Each distinct significant module. The non-redundant come first, best first."""

    modules: pd.DataFrame
    members: dict[str, Nodes]


def catalogue(inputs: Inputs, variant: Variant) -> Catalogue:
    distinct: dict[frozenset[int], int] = {}
    for seed in variant.significant:
        distinct.setdefault(frozenset(variant.members[seed].tolist()), seed)
    seeds = np.array(list(distinct.values()), np.int64)
    kept_for = np.fromiter(representatives(variant.members[seed] for seed in seeds), np.int64)
    is_redundant = kept_for != np.arange(len(seeds))
    order = np.argsort(is_redundant, kind="stable")
    names = pd.Series([f"M{place + 1}" for place in order.argsort()], dtype="str")

    members = [variant.members[seed] for seed in seeds]
    known = inputs.genes.isin(longevity_genes(inputs))
    measures = variant.seeds.iloc[seeds].reset_index(drop=True)
    table = pd.DataFrame(
        {
            "name": names,
            "seed": inputs.genes[seeds],
            "size": np.array([len(m) for m in members], np.int64),
            "score": measures["score"],
            "trend": _trends(members, inputs.train),
            **({"trend_in_test": _trends(members, inputs.test)} if inputs.test else {}),
            **measures[["modularity", "p_ages", "p_genes"]],
            "redundant_with": names.iloc[kept_for].where(is_redundant).array,
            "longevity_genes": [inputs.symbols[m[known[m]]].tolist() for m in members],
            "genes": [inputs.symbols[m].tolist() for m in members],
        }
    )
    by_name = {names[place]: members[place] for place in order}
    return Catalogue(table.iloc[order].reset_index(drop=True), by_name)


def _trends(members: list[Nodes], samples: Samples) -> Floats:
    return age_trends(activities(members, samples.z), samples.ages)


def longevity_genes(inputs: Inputs) -> pd.Index:
    return inputs.genes[:0].append(list(inputs.longevity.values())).unique()


def search_table(searches: Searches) -> pd.DataFrame:
    rows = []
    for dataset, variants in searches.items():
        for variant in variants.values():
            kept = variant.non_redundant(variant.significant)
            passed = variant.seeds.iloc[variant.significant]
            rows.append(
                {
                    "dataset": dataset,
                    "variant": variant.name,
                    "setting": variant.setting,
                    "significant": len(passed),
                    "non_redundant": len(kept),
                    "genes": len(variant.significant_genes),
                    "size": pd.Series([len(variant.members[s]) for s in passed.index]).median(),
                    **passed[["relevance", "modularity"]].median(),
                }
            )
    return pd.DataFrame(rows)


def overlap_table(searches: Searches, genes: int) -> pd.DataFrame:
    """Of the seeds that are significant in each of two studies."""
    rows = []
    first, second = searches.values()
    for one, other in zip(first.values(), second.values(), strict=True):
        sizes = (len(one.significant), len(other.significant))
        both = len(np.intersect1d(one.significant, other.significant))
        jaccard = both / (sum(sizes) - both) if sum(sizes) else np.nan
        p = float(overlap_p_values(both, *sizes, genes))
        rows.append((one.name, one.kind, one.setting, *sizes, both, jaccard, p))
    columns = ["variant", "kind", "setting", "in_training", "in_test", "in_both", "jaccard", "p"]
    return pd.DataFrame(rows, columns=columns)


def longevity_table(inputs: Inputs, searches: Searches, main: str) -> pd.DataFrame:
    rows = []
    for dataset, variants in searches.items():
        found = {"seeds": variants[main].significant, "members": variants[main].significant_genes}
        for name, known in inputs.longevity.items():
            for among, nodes in found.items():
                hits = int(inputs.genes[nodes].isin(known).sum())
                expected = len(nodes) * len(known) / len(inputs.genes)
                p = float(overlap_p_values(hits, len(nodes), len(known), len(inputs.genes)))
                rows.append((dataset, name, len(known), among, len(nodes), hits, expected, p))
    columns = ["dataset", "set", "in_network", "among", "genes", "hits", "expected", "p"]
    return pd.DataFrame(rows, columns=columns)
