"""The study's results, as tables."""

import numpy as np
import pandas as pd
from scipy import special

from gerograph.arrays import Mask
from gerograph.ml.staged_xgboost import fit_stumps
from gerograph.studies.protein_classifier import selection
from gerograph.studies.protein_classifier.additive import additive_table
from gerograph.studies.protein_classifier.analysis import SELECTED, UNSELECTED, Analysis
from gerograph.studies.protein_classifier.ensemble import METHODS
from gerograph.studies.protein_classifier.measures import best_threshold, of_calls, over_repeats
from gerograph.studies.protein_classifier.protocols import LEAK_FREE, PAPER, Outcome
from gerograph.training.baselines import baselines

MEAN = "mean of the three"


def beside(name: str, rows: dict[str, tuple[dict[str, float], dict[str, float]]]) -> pd.DataFrame:
    """Each row's leak-free measures, and then those by the paper's protocol."""
    flat = [
        {name: key, **ours, **{f"paper_{measure}": value for measure, value in theirs.items()}}
        for key, (ours, theirs) in rows.items()
    ]
    return pd.DataFrame(flat)


def of_methods(outcome: Outcome, positive: Mask, protocol: str) -> dict[str, dict[str, float]]:
    joined = outcome.mean_probabilities if protocol == PAPER else outcome.margins
    rankings = {**dict(zip(METHODS, outcome.by_method, strict=True)), MEAN: joined}
    found = {name: over_repeats(rows, positive) for name, rows in rankings.items()}
    return found | {"and over the repeats": over_repeats(joined.mean(axis=0), positive)}


def methods(analysis: Analysis) -> pd.DataFrame:
    ours = of_methods(analysis.leak_free, analysis.labels.positive, LEAK_FREE)
    theirs = of_methods(analysis.paper, analysis.labels.positive, PAPER)
    return beside("method", {name: (ours[name], theirs[name]) for name in ours})


def stages(analysis: Analysis) -> pd.DataFrame:
    def measured(outcome: Outcome, stage: str) -> dict[str, float]:
        if stage == selection.FINAL:
            width, margins = outcome.chosen.total() / len(analysis.folds), outcome.by_method[0]
        else:
            width, margins = float(np.mean(outcome.widths[stage])), outcome.by_stage[stage]
        found = over_repeats(margins, analysis.labels.positive)
        return {"features": round(width), "auroc": found["auroc"], "auroc_sd": found["auroc_sd"]}

    ours, theirs = analysis.leak_free, analysis.paper
    leaky = measured(theirs, selection.RESTATING)
    rows = {selection.RESTATING: (dict.fromkeys(leaky, np.nan), leaky)}
    rows |= {stage: (measured(ours, stage), measured(ours, stage)) for stage in UNSELECTED}
    rows |= {s: (measured(ours, s), measured(theirs, s)) for s in (*SELECTED, selection.FINAL)}
    return beside("stage", rows).astype({"features": "Int64"})


def at_paper_threshold(outcome: Outcome, positive: Mask) -> pd.DataFrame:
    scores = outcome.mean_probabilities.mean(axis=0)
    threshold = best_threshold(scores, positive)
    found = of_calls(scores[None] >= threshold, positive)
    return pd.concat([pd.DataFrame({"protocol": [PAPER], "threshold": threshold}), found], axis=1)


def calls(analysis: Analysis) -> pd.DataFrame:
    outcome, positive = analysis.leak_free, analysis.labels.positive
    theirs = at_paper_threshold(analysis.paper, positive)
    ours = {"protocol": LEAK_FREE, "threshold": np.median(outcome.thresholds)}
    ours |= of_calls(outcome.called, positive).mean().to_dict()
    counts = dict.fromkeys(("tp", "fp", "fn", "tn"), 0)
    table = pd.concat([pd.DataFrame([ours]), theirs], ignore_index=True)
    return table.round(counts).astype(dict.fromkeys(counts, "int64"))


def additive(analysis: Analysis) -> pd.DataFrame:
    final = analysis.selected_on_all_labels.final
    narrow = analysis.everybody.among(final)
    table = additive_table(fit_stumps(narrow), narrow.matrix.toarray(), narrow.positive)
    names = [name for b in analysis.blocks for name in zip(b.features, b.titles, strict=True)]
    shares = [analysis.leak_free.chosen[column] / len(analysis.folds) for column in final]
    places = table.pop("column")
    named = [("", "every protein") if place < 0 else names[final[place]] for place in places]
    table = pd.concat([pd.DataFrame(named, columns=["feature", "title"]), table], axis=1)
    table["share_of_folds"] = np.append(shares, 1)[places]
    # A feature's ranges stay together, and the strongest features come first.
    strength = table["score"].abs().groupby(places).transform("max").where(places >= 0, np.inf)
    return table.iloc[np.lexsort((places, -strength))]


def predictions(analysis: Analysis, in_go: Mask) -> pd.DataFrame:
    """In the order of the proteins."""
    features, outcome = analysis.features, analysis.leak_free
    proteins, matrix = features.proteins, analysis.everybody.matrix
    final = np.intersect1d(analysis.selected_on_all_labels.final, analysis.columns.go)
    terms = matrix[:, final]
    counts = matrix[:, analysis.columns.counts].toarray()
    by_method = special.expit(outcome.by_method.mean(axis=1))
    depth = baselines(features.scope)[0]["publications"].astype(np.float64)
    table = proteins.named(features.scope).assign(
        score=outcome.scores,
        **dict(zip(METHODS, by_method, strict=True)),
        known=analysis.labels.positive,
        go_aging=in_go,
        table_terms=terms.sum(axis=1).astype(np.int64),
        known_partners=counts.max(axis=1, initial=0).astype(np.int64),
        study_depth=proteins.highest(depth).astype(np.int64),
    )
    margins = pd.Series(outcome.margins.mean(axis=0))
    table.insert(0, "rank", margins.rank(method="min", ascending=False).astype("int64"))
    return table


def overlap(sets: dict[str, Mask]) -> pd.DataFrame:
    """A row for each region of the Venn diagram."""
    regions = pd.MultiIndex.from_product([[True, False]] * len(sets), names=list(sets))
    counts = pd.DataFrame(sets).value_counts().reindex(regions, fill_value=0)
    return counts.rename("proteins").reset_index()
