"""The study's tables."""

import numpy as np
import pandas as pd

from gerograph.explore.drugs import drug_column, target_tables
from gerograph.ml.characterisation import integrated
from gerograph.store.engines import Graph
from gerograph.studies.findings import Table
from gerograph.studies.targets.comparison import LEAKY, RANDOM, SENSITIVITY
from gerograph.studies.targets.known import INFERRED
from gerograph.studies.targets.outcome import Outcome

SHORTLIST = 10


def tables_of(graph: Graph, outcome: Outcome) -> list[Table]:
    def table(name: str, caption: str, rows: pd.DataFrame, printed: int = 0) -> Table:
        return Table(name, caption + outcome.caveat, rows.reset_index(drop=True), printed)

    ranking, nodes = _ranking(graph, outcome), outcome.candidates.network.nodes
    new = ranking[ranking["role"] == ""].drop(columns="role").head(SHORTLIST)
    features = nodes[["label"]].join(outcome.candidates.features, how="right")
    tables = [
        table("shortlist", "The best candidates that are not known targets.", new, SHORTLIST),
        table("ranking", "Every candidate, scored by models that did not see its label.", ranking),
        table(
            "predictive_features",
            "Each feature alone on the training nodes, with Wilcoxon's one-tailed p-values; its "
            "coefficient in the chosen model; and the share of folds whose model used it.",
            _predictive(outcome),
        ),
        table("features", "Each candidate's features.", features.rename(columns={"label": "node"})),
    ]
    if outcome.known is None:
        return tables
    variants = _variants(outcome)
    best = variants.loc[variants.groupby("selection", sort=False)["validation_score"].idxmax()]
    short = {"validation_score": "validation", "integrated_score": "integrated"}
    methods = _methods(outcome)
    return [
        table(
            "methods",
            "How each method ranks the targets, with 95% intervals. The gain is TENET's AUROC "
            "less the method's.",
            methods,
            len(methods),
        ),
        table(
            "selections",
            "Each selection at its best cost by validation, as a classifier of the test nodes. "
            "The integrated score holds test measures, so it chooses nothing.",
            best.drop(columns=["validation_accuracy", "feature_reduction"]).rename(columns=short),
            len(best),
        ),
        *tables,
        table("variants", "Every selection at every misclassification cost.", variants),
        table("target_ranks", "Each target's rank over the last, by method.", _ranks(outcome)),
    ]


def _ranking(graph: Graph, outcome: Outcome) -> pd.DataFrame:
    candidates, scores, known = outcome.candidates, outcome.scores, outcome.known
    network = candidates.network
    target = f"{INFERRED} target" if known and known.inferred else "target"
    roles = {
        target: scores["known"],
        f"possible {target}": ~scores["judged"] & (known is not None),
        "output": scores.index == candidates.output,
    }
    rows = scores[["rank", "score"]].join(network.nodes).rename(columns={"label": "node"})
    rows = rows[["rank", "node", "name", "score"]].assign(
        role=np.select(list(roles.values()), list(roles), "")
    )
    genes = network.genes[network.genes["node"].isin(candidates.ids)]
    if network.is_model:
        rows["genes"] = genes.groupby("node")["symbol"].agg(", ".join).astype("str")
    if SENSITIVITY in outcome.comparison.rankings:
        rows["sensitivity"] = outcome.comparison.rankings[SENSITIVITY]
    if sources := target_tables(graph.manifest, network.layer.taxon):
        drugs = drug_column(graph, sources[0].species_taxon, genes["gene"]).to_numpy()
        texts = genes["symbol"] + ": " + drugs if network.is_model else drugs
        rows["drugs"] = genes.assign(text=texts).groupby("node")["text"].agg(". ".join)
        rows["drugs"] = rows["drugs"].fillna("no gene is linked to this species")
    return rows.dropna(axis="columns", how="all").rename_axis(None).sort_values(["rank", "node"])


def _predictive(outcome: Outcome) -> pd.DataFrame:
    final, columns = outcome.learned.final, outcome.settings.columns
    places = np.arange(len(columns))
    used = [np.isin(places, one.chosen.variant.columns) for one in outcome.learned.trials]
    kept = {variant.selection: np.isin(places, variant.columns) for variant in final.variants}
    return pd.DataFrame(
        {
            "feature": columns,
            **outcome.tests,
            **{f"kept_by_{name}": mask for name, mask in kept.items() if name != "naive"},
            "coefficient": final.chosen.slopes,
            "share_of_folds": np.mean(used, axis=0),
        }
    )


def _methods(outcome: Outcome) -> pd.DataFrame:
    comparison, rows = outcome.comparison, []
    for name, estimate in comparison.estimates.items():
        values = estimate.by_metric()
        gain = comparison.gain(name) if name in comparison.baselines else None
        rows.append(
            {
                "method": name,
                "auroc": values["auroc"],
                "interval": "{:.3f} to {:.3f}".format(*estimate.intervals()["auroc"]),
                "average_precision": values["average_precision"],
                "gain": "{:+.3f} to {:+.3f}".format(*gain) if gain else "",
            }
        )
    return pd.DataFrame(rows)


def _variants(outcome: Outcome) -> pd.DataFrame:
    """Test measures are pooled over a repeat's folds, and averaged over the repeats."""
    learned = outcome.learned
    truth, variants = learned.truth, learned.final.variants
    score, accuracy, size = np.mean(
        [[(v.score, v.accuracy, len(v.columns)) for v in one.variants] for one in learned.trials], 0
    ).T
    called = np.zeros((learned.repeats, len(variants), learned.size), bool)
    for one in learned.trials:
        called[one.fold.repeat][:, one.tested] = one.called[:, one.tested]
    judged = np.flatnonzero(truth.judged[: learned.size])
    repeats = [integrated(accuracy, calls[:, judged], truth.positive[judged]) for calls in called]
    return pd.DataFrame(
        {
            "selection": [variant.selection for variant in variants],
            "cost": [variant.cost for variant in variants],
            "features": size,
            "feature_reduction": 1 - size / len(outcome.settings.columns),
            "validation_score": score,
            **{name: np.mean([one[name] for one in repeats], axis=0) for name in repeats[0]},
        }
    )


def _ranks(outcome: Outcome) -> pd.DataFrame:
    scores = {
        name: np.atleast_2d(ranking).mean(axis=0)
        for name, ranking in outcome.comparison.rankings.items()
        if name not in (RANDOM, LEAKY)
    }
    ranks = pd.DataFrame(scores, outcome.candidates.ids).rank(ascending=False)
    ranks = (ranks / ranks.max())[outcome.scores["known"]]
    ranks.insert(0, "node", outcome.candidates.network.nodes["label"])
    return ranks.rename_axis(None).sort_values([ranks.columns[1], "node"])
