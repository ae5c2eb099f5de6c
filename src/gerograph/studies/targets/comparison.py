"""TENET's ranking beside those that need no training, on the same nodes."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from gerograph.arrays import Floats
from gerograph.errors import GerographError
from gerograph.ml.evaluation import Estimate, evaluate
from gerograph.network.target_features import dense_ranks
from gerograph.studies.findings import Bench
from gerograph.studies.targets.candidates import Candidates, scaled
from gerograph.studies.targets.known import Known
from gerograph.studies.targets.learning import Learned
from gerograph.studies.targets.sensitivity import sensitivities
from gerograph.studies.targets.settings import Settings
from gerograph.training.baselines import baselines

TENET, RANDOM, DEGREE, SENSITIVITY = "TENET", "random", "degree", "local sensitivity"
BORDA, ADD_SCORE = "Borda fuse", "add-score fuse"
FAME = ("annotations", "publications")
LEAKY = "TENET, chosen on the test nodes (leaky)"


@dataclass(frozen=True)
class Comparison:
    """A ranking has a row of scores per repeat. Without targets there are no `estimates`."""

    rankings: dict[str, Floats]
    estimates: dict[str, Estimate]
    notes: list[str]

    @property
    def baselines(self) -> list[str]:
        return [name for name in self.estimates if name not in (TENET, LEAKY)]

    def gain(self, baseline: str) -> list[float]:
        return (self.estimates[TENET] - self.estimates[baseline]).intervals()["auroc"]


def compare(
    bench: Bench, candidates: Candidates, known: Known | None, learned: Learned, settings: Settings
) -> Comparison:
    features, size = candidates.features[settings.columns], len(candidates.ids)
    points = features.apply(lambda column: pd.Series(dense_ranks(column.to_numpy())).rank().array)
    rankings = {
        TENET: learned.margins,
        RANDOM: np.zeros(size),  # ties count as the mean of all orders, without one draw's luck
        DEGREE: candidates.features["total_degree"].to_numpy(),
        BORDA: points.sum(axis=1).to_numpy(),
        ADD_SCORE: scaled(features, "linear").sum(axis=1).round(9),
    }
    notes = []
    if candidates.network.is_model and not settings.no_simulation:
        try:
            rankings[SENSITIVITY] = _simulated(bench, candidates, settings.duration)
        except GerographError as error:
            notes.append(f"Local sensitivity analysis is left out. {error}")
    if known is None:
        return Comparison(rankings, {}, notes)

    fame = baselines(known.scope)[0] if known.scope else dict.fromkeys(FAME, np.zeros(size))
    rankings |= {name: fame[name] for name in FAME if fame[name].any()}
    rankings[LEAKY] = learned.margins_chosen_by_test()
    judged = known.labels.judged
    estimates = evaluate(
        {name: scores[..., judged] for name, scores in rankings.items()},
        known.labels.positive[judged],
        fame["publications"][judged],
        known.labels.groups[judged],
        np.random.default_rng([settings.seed, learned.repeats]),
    )
    return Comparison(rankings, estimates, notes)


def _simulated(bench: Bench, candidates: Candidates, duration: float) -> Floats:
    network = candidates.network
    [text] = bench.folder.table(network.layer, "document")["text"].to_pylist()
    found = sensitivities(text, candidates.output_label, duration)
    return np.asarray(network.nodes["label"][candidates.ids].map(found), np.float64)
