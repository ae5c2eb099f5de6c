"""All that the study computed, before it is put into words."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from gerograph.features.scope import Scope
from gerograph.ml.cross_validation import Labels
from gerograph.store.change import NewLayer
from gerograph.studies.dietary_restriction.consensus import (
    Consensus,
    Pair,
    candidate_table,
)
from gerograph.studies.dietary_restriction.feature_sets import FeatureSet
from gerograph.studies.dietary_restriction.settings import Settings
from gerograph.studies.dietary_restriction.trials import Trial


@dataclass
class Outcome:
    settings: Settings
    scope: Scope
    labels: Labels
    sets: list[FeatureSet]
    skipped: dict[str, str]
    trials: list[Trial]
    family: Consensus
    random: Consensus
    drivers: dict[Pair, pd.DataFrame]
    run: NewLayer

    @cached_property
    def candidates(self) -> pd.DataFrame:
        table = candidate_table(self.scope, self.labels, self.family, self.random)
        if self.settings.signature:
            table["in_signature"] = table["gene"].isin(self.scope.members(self.settings.signature))
        return table

    @cached_property
    def counts(self) -> dict[str, int]:
        positive, groups = self.labels.positive, self.labels.groups
        families = len(np.unique(groups[positive]))
        return {"genes": len(positive), "positives": int(positive.sum()), "families": families}
