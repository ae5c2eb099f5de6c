"""How well each network and model did, and which differences hold up."""

from collections import Counter
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import stats

from gerograph.arrays import Floats
from gerograph.ml.statistics import false_discovery_rates
from gerograph.studies.age_networks import plan
from gerograph.studies.age_networks.outcomes import MEASURES
from gerograph.studies.age_networks.trial import NESTED, PAPER, Trial

WEIGHTS_MATTER = "the weights matter"
HYPOTHESES = {
    "propagation beats induced": ("induced-dynamic", "induced-static"),
    "dynamic beats static": ("netwalk-static", "netwalk-static-star", plan.WEIGHTED_STATIC),
    "weighted beats unweighted": ("netwalk-dynamic",),
    "proposed features beat existing": (plan.EXISTING,),
    "age-specific beats entire": ("entire",),
    WEIGHTS_MATTER: (plan.SHUFFLED,),
}
_AP = "average_precision"


def overview(trial: Trial) -> pd.DataFrame:
    rows = []
    nested, papers = trial.by_fold(NESTED), trial.by_fold(PAPER)
    for name in dict.fromkeys([*nested, *trial.estimates]):
        row: dict[str, object] = {"network": name}
        if estimate := trial.estimates.get(name):
            low, high = estimate.intervals()[_AP]
            row |= {"pooled_ap": estimate.by_metric()[_AP], "low": low, "high": high}
        if name in nested:
            row |= {"aupr": nested[name]["aupr"].mean(), "paper_aupr": papers[name]["aupr"].mean()}
        if models := trial.choices.by_fold.get(name):
            [(model, folds)] = Counter(models).most_common(1)
            row["most_chosen"] = f"{model} ({folds}/{len(models)})"
        rows.append(row)
    return pd.DataFrame(rows)


def accuracy(trial: Trial) -> pd.DataFrame:
    rows = []
    for protocol, outcomes in trial.outcomes.items():
        for name, by_fold in trial.by_fold(protocol).items():
            row = {"protocol": protocol, "network": name, **by_fold.mean().to_dict()}
            row |= by_fold.std().add_suffix("_sd").to_dict()
            if outcome := outcomes.get(name):
                row["predictions"] = outcome.predicted.sum()
                row["true_positives"] = (outcome.predicted & trial.task.labels.positive).sum()
            rows.append(row)
    return pd.DataFrame(rows).astype({"predictions": "Int64", "true_positives": "Int64"})


def choices(trial: Trial) -> pd.DataFrame:
    rows = []
    for name, models in trial.choices.by_fold.items():
        for fold, model in enumerate(models):
            found = trial.search.results[model]
            settings = dict(zip(("cost", "gamma"), found.settings[fold], strict=True))
            row = {"for": name, "chosen_on": f"inner folds of {fold + 1}", **model._asdict()}
            rows.append(row | settings | {"inner_aupr": found.inner_scores[fold]})
        rows.append(
            {"for": name, "chosen_on": "test folds", **trial.choices.papers[name]._asdict()}
        )
    return pd.DataFrame(rows)


def models(trial: Trial) -> pd.DataFrame:
    rows = [
        model._asdict()
        | {"in_papers_grid": model in trial.choices.papers_grid}
        | {"inner_aupr": found.inner_scores.mean()}
        | trial.search.on_test_folds[model].by_fold.mean().to_dict()
        for model, found in trial.search.results.items()
    ]
    return pd.DataFrame(rows).sort_values("inner_aupr", ascending=False, kind="stable")


def gains(trial: Trial) -> pd.DataFrame:
    pairs = [(claim, plan.PROPOSED, x) for claim, others in HYPOTHESES.items() for x in others]
    pairs += [("it beats degree", x, plan.DEGREE) for x in (*plan.NETWORKS, plan.ANY_NETWORK)]
    fame = (x for x in ("annotations", "publications") if x in trial.estimates)
    pairs += [("it beats fame", plan.ANY_NETWORK, x) for x in fame]
    rows = []
    for claim, first, second in pairs:
        gain = trial.estimates[first] - trial.estimates[second]
        low, high = gain.intervals()[_AP]
        rows.append((claim, first, second, gain.by_metric()[_AP], low, high, low > 0))
    table = pd.DataFrame(rows, columns=["claim", "network", "over", "gain", "low", "high", "holds"])
    # A gain that shuffled weights give too comes from the kind of feature, and not from age.
    is_of_age = table.loc[table["claim"] == WEIGHTS_MATTER, "holds"].all()
    return table.assign(holds=table["holds"] & (is_of_age | ~table["claim"].isin(HYPOTHESES)))


def wilcoxon_tests(trial: Trial) -> pd.DataFrame:
    rows = []
    for protocol in trial.outcomes:
        by_fold = trial.by_fold(protocol)
        del by_fold[plan.ANY_NETWORK]
        for measure in MEASURES:
            values = {name: table[measure].to_numpy() for name, table in by_fold.items()}
            for better, worse in combinations(sorted(values, key=lambda x: -values[x].mean()), 2):
                gaps = values[better] - values[worse]
                rows.append((protocol, measure, better, worse, gaps.mean(), signed_rank_p(gaps)))
    table = pd.DataFrame(rows, columns=["protocol", "measure", "better", "worse", "gain", "p"])
    fdr = table.groupby(["protocol", "measure"])["p"].transform(false_discovery_rates)
    return table.assign(fdr=fdr)


def signed_rank_p(gaps: Floats) -> float:
    """One-sided and exact, with ties too, for which scipy's takes 100 times as long."""
    gaps = gaps.round(12)
    gaps = gaps[gaps != 0]
    doubled = (2 * stats.rankdata(np.abs(gaps))).astype(np.int64)
    chances = np.ones(1)  # of each sum of the positive gaps' doubled ranks
    for rank in doubled:
        chances = (np.pad(chances, (0, rank)) + np.pad(chances, (rank, 0))) / 2
    return float(chances[doubled[gaps > 0].sum() :].sum())
