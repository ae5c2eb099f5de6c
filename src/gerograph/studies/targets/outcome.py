"""Everything that one study worked out, from which its layers, tables and words are made."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from gerograph.arrays import Floats, Mask
from gerograph.ml.elimination import rank_tests
from gerograph.store.manifest import Layer
from gerograph.studies.targets.candidates import Candidates
from gerograph.studies.targets.comparison import TENET, Comparison
from gerograph.studies.targets.known import INFERRED, Known
from gerograph.studies.targets.learning import Learned
from gerograph.studies.targets.settings import Settings


@dataclass(frozen=True)
class Outcome:
    name: str
    settings: Settings
    candidates: Candidates
    known: Known | None
    learned: Learned
    comparison: Comparison

    @property
    def inputs(self) -> list[Layer]:
        gene_set = self.known.gene_set if self.known else None
        return [*self.candidates.network.layers, *filter(None, [gene_set]), *self.learned.teachers]

    @property
    def is_run(self) -> bool:
        """Cross-validated on genes, and so a run like any other."""
        return not (self.candidates.network.is_model or self.learned.teachers)

    @property
    def trained_on(self) -> str:
        if self.known and not self.learned.teachers:
            return self.known.title
        return "; ".join(
            f"{layer.details['targets']} in {layer.details['model']['network']}"
            for layer in self.learned.teachers
        )

    @property
    def inferred(self) -> bool:
        """Whether any target that trained or tested the model is inferred."""
        own = bool(self.known and self.known.inferred)
        return own or any(layer.details["inferred"] for layer in self.learned.teachers)

    @property
    def caveat(self) -> str:
        """For every caption."""
        return f" This rests on {INFERRED} targets, not on a published list." * self.inferred

    @property
    def metrics(self) -> dict[str, float]:
        if self.known is None:
            return {}
        found = self.comparison.estimates[TENET].by_metric()
        return {name: found[name] for name in ("auroc", "average_precision")}

    @cached_property
    def tests(self) -> dict[str, Floats | Mask]:
        """Of each feature alone, on all the training nodes."""
        final = self.learned.final
        rows = final.fold.training.judged
        return rank_tests(final.matrix[rows], final.fold.training.positive[rows])

    @cached_property
    def model(self) -> dict[str, Any]:
        """The properties of its `TargetModel`."""
        ranker = self.learned.final.chosen
        variant = ranker.variant
        return {
            "network": self.candidates.network.layer.name,
            "output": self.candidates.output_label,
            "labels": self.trained_on,
            "selection": variant.selection,
            "target_cost": variant.cost,
            "penalty": variant.penalty,
            "features": [self.settings.columns[column] for column in variant.columns],
            "coefficients": ranker.slopes[list(variant.columns)].tolist(),
            "intercept": ranker.intercept,
        }

    @cached_property
    def scores(self) -> pd.DataFrame:
        """By id. No score comes from a model that saw the node's label."""
        margin = pd.Series(self.learned.margins.mean(axis=0), self.candidates.ids)
        truth, size = self.learned.truth, self.learned.size
        return pd.DataFrame(
            {
                "score": special.expit(margin),
                "rank": margin.rank(method="min", ascending=False).astype(np.int64),
                "known": truth.positive[:size],
                "judged": truth.judged[:size],
                "group": truth.groups[:size],
            }
        ).rename_axis("node")
