"""The networks' sizes, what they predict, how far they agree, and the check on cancer genes."""

from itertools import combinations, product

import numpy as np
import pandas as pd
from scipy import special

from gerograph.arrays import Mask
from gerograph.ml.statistics import false_discovery_rates, overlap_p_values
from gerograph.studies.age_networks import plan
from gerograph.studies.age_networks.inputs import Inputs
from gerograph.studies.age_networks.trial import NESTED, Trial

KNOWN, NOVEL = "true positives", "novel"


def sizes(inputs: Inputs) -> pd.DataFrame:
    networks = inputs.networks
    snapshots = {name: networks.unweighted(name).snapshots for name in plan.UNWEIGHTED}
    for name, weighted in (
        ("weighted-dynamic (normalised)", networks.normalised),
        ("weighted-dynamic (differential)", networks.differential),
        (plan.WEIGHTED_STATIC, networks.static_star),
    ):
        snapshots[name] = [weighted.adjacency] * len(weighted.labels)
    rows = [
        {
            "network": name,
            "snapshots": len(graphs),
            "genes": round(np.mean([np.count_nonzero(np.diff(x.indptr)) for x in graphs])),
            "interactions": round(np.mean([x.nnz / 2 for x in graphs])),
        }
        for name, graphs in snapshots.items()
    ]
    return pd.DataFrame(rows)


def overlaps(trial: Trial) -> pd.DataFrame:
    labels, tables = trial.task.labels, []
    kinds = {KNOWN: labels.positive, NOVEL: labels.judged & ~labels.positive}
    names = pd.DataFrame(combinations((*plan.NETWORKS, plan.DEGREE), 2), columns=["a", "b"])
    for (protocol, outcomes), (kind, among) in product(trial.outcomes.items(), kinds.items()):
        a, b = (np.array([outcomes[x].predicted[among] for x in names[side]]) for side in "ab")
        shared, in_a, in_b = (a & b).sum(axis=1), a.sum(axis=1), b.sum(axis=1)
        p_values = overlap_p_values(shared, in_a, in_b, among.sum())
        columns = {"protocol": protocol, "genes": kind, "a": names["a"], "b": names["b"]}
        columns |= {"in_a": in_a, "in_b": in_b, "shared": shared}
        columns["jaccard"] = shared / np.maximum(in_a + in_b - shared, 1)
        tables.append(pd.DataFrame(columns).assign(p=p_values, fdr=false_discovery_rates(p_values)))
    return pd.concat(tables, ignore_index=True)


def cancer_validation(trial: Trial, is_cancer: Mask) -> pd.DataFrame:
    labels, tables = trial.task.labels, []
    negative = labels.judged & ~labels.positive
    for protocol, outcomes in trial.outcomes.items():
        novel = np.array([outcome.predicted[negative] for outcome in outcomes.values()])
        count, hits = novel.sum(axis=1), novel[:, is_cancer[negative]].sum(axis=1)
        p_values = overlap_p_values(hits, count, is_cancer[negative].sum(), negative.sum())
        columns = {"protocol": protocol, "network": list(outcomes), "novel": count, "cancer": hits}
        table = pd.DataFrame(columns).assign(
            precision=hits / np.where(count > 0, count, np.nan),
            by_chance=is_cancer[negative].mean(),
            p=p_values,
            fdr=false_discovery_rates(p_values),
        )
        tables.append(table)
    return pd.concat(tables, ignore_index=True)


def novel_predictions(inputs: Inputs, trial: Trial, is_cancer: Mask) -> pd.DataFrame:
    outcomes, genes = trial.outcomes[NESTED], inputs.scope.genes
    by = pd.DataFrame({name: outcomes[name].predicted for name in plan.NETWORKS})
    table = pd.DataFrame(
        {
            "gene": genes,
            "symbol": inputs.scope.symbols(genes),
            "score": special.expit(outcomes[plan.ANY_NETWORK].margins),
            "networks": by.sum(axis=1),
            "only_by": by.idxmax(axis=1).where(by.sum(axis=1) == 1, ""),
            "by_degree_too": outcomes[plan.DEGREE].predicted,
            **({"cancer": is_cancer} if inputs.cancer else {}),
        }
    ).join(by)
    novel = table[by.any(axis=1) & ~trial.task.labels.positive]
    return novel.sort_values("score", ascending=False, kind="stable")
