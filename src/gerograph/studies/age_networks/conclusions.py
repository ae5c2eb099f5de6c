"""Says in words what the leak-free figures support."""

import pandas as pd

from gerograph.studies.age_networks import plan
from gerograph.studies.age_networks.accuracy_tables import HYPOTHESES, gains
from gerograph.studies.age_networks.trial import NESTED, PAPER, Trial


def of_trial(trial: Trial) -> list[str]:
    labels, table = trial.task.labels, gains(trial)
    positives, judged = labels.positive.sum(), labels.judged.sum()
    pooled = {name: x.by_metric()["average_precision"] for name, x in trial.estimates.items()}
    nested, papers = (
        trial.outcomes[protocol][plan.ANY_NETWORK].by_fold["aupr"].mean()
        for protocol in (NESTED, PAPER)
    )
    best = trial.choices.papers[plan.ANY_NETWORK]
    held = table[table["claim"].isin(HYPOTHESES)].groupby("claim", sort=False)["holds"].all()
    shuffled = _gain(table, plan.PROPOSED, plan.SHUFFLED)
    verdict = "The weights add to it" if shuffled["holds"] else "Age is not shown to add to it"
    if shuffled["low"] == shuffled["high"] == 0:
        verdict = "The rankings are the same: it only tells which edges lie around a gene"
    return [
        f"{trial.task.name}: {positives:,} positives and {judged - positives:,} negatives, so "
        f"chance is {positives / judged:.3f}. The model chosen on inner folds has an average "
        f"precision of {pooled[plan.ANY_NETWORK]:.3f}, and degree alone {pooled[plan.DEGREE]:.3f} "
        f"({_interval(_gain(table, plan.ANY_NETWORK, plan.DEGREE))}). Its mean AUPR by fold is "
        f"{nested:.3f}; choosing on the test folds, as the paper does, gives {papers:.3f} "
        f"({best.network}: {best}).",
        f"The proposed feature reaches {pooled[plan.PROPOSED]:.3f}, and "
        f"{pooled[plan.SHUFFLED]:.3f} on shuffled weights ({_interval(shuffled)}). {verdict}. "
        f"Claims that hold, for which the weights must beat shuffled ones: "
        f"{'; '.join(held.index[held]) or 'none'}. "
        f"Not shown: {'; '.join(held.index[~held]) or 'none'}.",
    ]


def of_cancer(validation: pd.DataFrame) -> str:
    rows = validation[validation["protocol"] == NESTED].set_index("network")
    model, degree = (
        f"{rows.at[name, 'cancer']} of {rows.at[name, 'novel']}"
        for name in (plan.ANY_NETWORK, plan.DEGREE)
    )
    return (
        f"Cancer genes among novel predictions: {model} for the chosen model and {degree} for "
        f"degree alone, against {rows['by_chance'].iloc[0]:.0%} of all negatives."
    )


def _gain(table: pd.DataFrame, network: str, over: str) -> pd.Series:
    return table[(table["network"] == network) & (table["over"] == over)].iloc[0]


def _interval(row: pd.Series) -> str:
    return f"gain {row['gain']:+.3f}, 95% interval {row['low']:+.3f} to {row['high']:+.3f}"
