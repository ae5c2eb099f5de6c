"""Puts the results into sentences and figures."""

from functools import partial
from typing import Any

import pandas as pd

from gerograph.errors import listed
from gerograph.studies.dietary_restriction import figures, measures
from gerograph.studies.dietary_restriction.consensus import (
    STRONG,
    TOP,
)
from gerograph.studies.dietary_restriction.outcome import Outcome
from gerograph.studies.dietary_restriction.tables import tables_of
from gerograph.studies.findings import Findings, Picture
from gerograph.training.baselines import baselines


def findings_of(outcome: Outcome) -> Findings:
    settings, scope, labels = outcome.settings, outcome.scope, outcome.labels
    accuracy, plain = measures.accuracy_tables(
        outcome.trials, labels, baselines(scope)[0], settings.seed
    )
    beside = measures.side_by_side_table(accuracy)
    details = outcome.run.contents.details
    summary = {
        **outcome.counts,
        "grid": settings.grid,
        "skipped": outcome.skipped,
        "results": accuracy.to_dict("records"),
        "consensus": {
            "models": outcome.family.scaled.columns.tolist(),
            "correlations": outcome.family.correlations(labels),
            **{name: details[name] for name in ("metrics", "intervals", "baselines", "verdict")},
        },
    }
    named = filter(None, (scope.settings.labels, scope.settings.universe, settings.signature))
    inputs = [*map(scope.gene_set, named), *(x for found in outcome.sets for x in found.layers)]
    return Findings(
        settings.name,
        "Which aging genes does dietary restriction need?",
        _conclusions(outcome, accuracy, details),
        summary,
        inputs,
        tables_of(outcome, beside, accuracy, plain),
        _pictures(outcome, beside),
        [outcome.run],
        _doubts(outcome, details),
    )


def _doubts(outcome: Outcome, details: dict[str, Any]) -> list[str]:
    doubts = [f"Skipped {name}. {reason}" for name, reason in outcome.skipped.items()]
    if outcome.counts["families"] == outcome.counts["positives"]:
        doubts.append(
            "No two known genes are recorded as one family, so family folds can't keep paralogs "
            "together. Derive the labels with `gerograph sets orthologs`, or give --groups."
        )
    if not details["beats_baselines"]:
        doubts.append(f"The consensus, with family folds: {details['verdict']}")
    return doubts


def _conclusions(outcome: Outcome, accuracy: pd.DataFrame, details: dict[str, Any]) -> list[str]:
    counts, candidates = outcome.counts, outcome.candidates
    auroc = accuracy.pivot_table("auroc", ["type", "model"], "folds")
    chosen = auroc.loc[[trial.key[:2] for trial in outcome.family.trials]]
    both = "; ".join(
        f"{kind} with {model}, {random:.2f} and {family:.2f}"
        for kind, model, random, family in chosen[["random", "family"]].reset_index().to_numpy()
    )
    metrics, (low, high) = details["metrics"], details["intervals"]["auroc"]
    strong = candidates["symbol"][candidates["consensus"] > STRONG]
    by_random = candidates.nlargest(TOP, "random_folds")["symbol"]
    return [
        f"{counts['positives']:,} of {counts['genes']:,} genes are known to restriction, in "
        f"{counts['families']:,} families. Random folds, the paper's protocol, put paralogs on "
        "both sides of a split. Family folds don't, and say what to expect of a new family.",
        f"AUROC with random and with family folds ({outcome.settings.grid} grid): {both}.",
        f"The run '{outcome.run.name}' holds their consensus, from family folds: AUROC "
        f"{metrics['auroc']:.2f} (95% interval {low:.2f} to {high:.2f}), average precision "
        f"{metrics['average_precision']:.2f} where chance gives "
        f"{details['positives'] / details['genes']:.2f}."
        + f" {details['verdict']}"
        * details["beats_baselines"],
        f"Candidates above {STRONG}: {listed(strong, TOP) or 'none'}. Of the best {TOP}, "
        f"{candidates['symbol'].head(TOP).isin(by_random).sum()} are among the best {TOP} with "
        "random folds too.",
    ]


def _pictures(outcome: Outcome, beside: pd.DataFrame) -> list[Picture]:
    family, labels = outcome.family, outcome.labels
    types = list(dict.fromkeys(trial.features.name for trial in family.trials))
    pictures = [
        Picture(
            "accuracy",
            "What each feature type and model loses when paralogs share a fold.",
            partial(figures.accuracy_figure, beside),
        ),
        Picture(
            "roc",
            "ROC curves of all folds together: family folds solid, random folds dashed.",
            partial(figures.roc_figure, outcome.trials, types, labels),
        ),
        Picture(
            "probabilities",
            "The probabilities of known and of other genes, from family folds.",
            partial(figures.probability_figure, family, labels),
        ),
    ]
    if len(family.trials) == 2:
        r = family.correlations(labels)
        caption = (
            f"The two models correlate at {r['all']:.2f} ({r['known']:.2f} among known genes, "
            f"{r['others']:.2f} among the others). Past the dotted line the mean is over {STRONG}."
        )
        draw = partial(figures.agreement_figure, family, labels, outcome.candidates)
        pictures.append(Picture("agreement", caption, draw))
    return pictures
