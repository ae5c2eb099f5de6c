"""Candidates: the unlabelled genes that two models both take for restriction genes."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from gerograph.arrays import Floats
from gerograph.features.scope import Scope
from gerograph.ml.cross_validation import Labels
from gerograph.ml.voting import finite_log_odds
from gerograph.studies.dietary_restriction.settings import MODELS, TYPES
from gerograph.studies.dietary_restriction.trials import Trial

TOP, STRONG = 10, 0.8
Pair = tuple[str, str]  # a feature type and a model
_FOR_THE_SECOND = ("catboost", "xgboost", "balanced-forest", "easy-ensemble")


def usual_pairs(types: list[str], models: list[str]) -> list[Pair]:
    """GO with the forest and PathDIP with CatBoost, or what is nearest. No result has a say."""
    kinds = [kind for kind in TYPES if kind in types]
    first, second = (next(m for m in order if m in models) for order in (MODELS, _FOR_THE_SECOND))
    return list(dict.fromkeys([(kinds[0], first), (kinds[:2][-1], second)]))


@dataclass(frozen=True)
class Consensus:
    """Of the trials of one kind of folds. Frames are indexed by place among the scope's genes."""

    trials: list[Trial]

    @property
    def probabilities(self) -> pd.DataFrame:
        """A column per model, with gaps. A gene has the mean of its proteins."""
        return pd.DataFrame(
            {
                ":".join(trial.key[:2]): pd.Series(special.expit(trial.margins))
                .groupby(trial.features.rows)
                .mean()
                for trial in self.trials
            }
        ).sort_index()

    @property
    def scaled(self) -> pd.DataFrame:
        """Each model's, stretched from 0 to 1, for the genes that all of them scored."""
        found = self.probabilities
        return ((found - found.min()) / (found.max() - found.min()).replace(0, 1)).dropna()

    @property
    def scores(self) -> pd.Series:
        return self.scaled.mean(axis=1)

    @property
    def margins(self) -> Floats:
        return finite_log_odds(self.scores.to_numpy())

    def correlations(self, labels: Labels) -> dict[str, float]:
        """Pearson's, between the two models."""
        scaled = self.scaled
        known = labels.positive[scaled.index]
        among = {"all": np.ones_like(known), "known": known, "others": ~known}
        return {name: float(scaled[rows].corr().to_numpy()[0, -1]) for name, rows in among.items()}


def _named(scope: Scope, places: pd.Index) -> pd.DataFrame:
    genes = scope.genes[places]
    return pd.DataFrame({"gene": genes, "symbol": scope.symbols(genes)}, places)


def _family_names(scope: Scope, labels: Labels) -> pd.Series:
    """Paralogs score alike, and so are one lead, not several. A gene on its own has no name."""
    symbols = pd.Series(scope.symbols(scope.genes)).groupby(labels.groups)
    others = symbols.transform("size") - 1
    return (symbols.transform("min") + " +" + others.astype("str")).where(others > 0, "")


def candidate_table(
    scope: Scope, labels: Labels, family: Consensus, random: Consensus
) -> pd.DataFrame:
    """Every unlabelled gene that both models scored, the best by family folds first."""
    places = family.scaled.index[~labels.positive[family.scaled.index]]
    by_random = random.scores[places]
    table = _named(scope, places).assign(consensus=family.scores).join(family.scaled)
    table = table.assign(
        family=_family_names(scope, labels)[places],
        random_folds=by_random,
        random_rank=by_random.rank(method="min", ascending=False).astype(np.int64),
    )
    return table.sort_values("consensus", ascending=False, kind="stable", ignore_index=True)


def false_positive_table(scope: Scope, labels: Labels, both: list[Consensus]) -> pd.DataFrame:
    """Each model's ten best unlabelled genes, of those with a probability of at least a half."""
    tables = []
    for consensus in both:
        for name, found in consensus.probabilities.items():
            best = found[~labels.positive[found.index] & (found >= 0.5)].nlargest(TOP)
            about = {"model": name, "folds": consensus.trials[0].split, "probability": best}
            tables.append(_named(scope, best.index).assign(**about))
    return pd.concat(tables, ignore_index=True)
