"""One set of labels, taken through both protocols."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from gerograph.ml.blocks import Block, side_by_side
from gerograph.ml.cross_validation import Fold, Labels, repeated_folds
from gerograph.ml.fitting import Examples
from gerograph.studies.protein_classifier import selection
from gerograph.studies.protein_classifier.features import Columns, Features, columns_of
from gerograph.studies.protein_classifier.protocols import Outcome, validate
from gerograph.training.settings import TrainSettings

# These stages select nothing, so that one protocol's result is the other's too.
UNSELECTED = (selection.DIRECT, selection.ANCESTORS)
SELECTED = (
    *(selection.FIRST_PASS, selection.SECOND_PASS),
    *(selection.EVERYTHING, selection.WITH_COUNTS),
)


@dataclass(frozen=True)
class Analysis:
    features: Features
    gene_labels: Labels
    settings: TrainSettings
    with_stages: bool

    @cached_property
    def labels(self) -> Labels:
        return self.features.proteins.labels(self.gene_labels)

    @cached_property
    def folds(self) -> list[Fold]:
        settings = self.settings
        return list(repeated_folds(self.labels, settings.folds, settings.repeats, settings.seed))

    def blocks_of_fold(self, fold: Fold) -> list[Block]:
        # A gene's proteins share a fold, so any of them tells whether the gene is held out.
        protein = self.features.proteins.best_of_genes(np.zeros(len(fold.held_out)))
        return self.features.given(self.gene_labels.positive & ~fold.held_out[protein])

    @cached_property
    def blocks_of_all_labels(self) -> list[Block]:
        return self.features.given(self.gene_labels.positive)

    @cached_property
    def blocks(self) -> list[Block]:
        return [*self.features.fixed, *self.blocks_of_all_labels]

    @cached_property
    def columns(self) -> Columns:
        return columns_of(self.blocks)

    @cached_property
    def everybody(self) -> Examples:
        labels = self.labels
        return Examples(side_by_side(self.blocks), labels.positive, labels.groups)

    @cached_property
    def selected_on_all_labels(self) -> selection.Selection:
        found = selection.select(self.everybody, self.columns)
        return selection.Selection(found.stages, found.final, fits={})

    @cached_property
    def leak_free(self) -> Outcome:
        stages = (*UNSELECTED, *SELECTED) if self.with_stages else ()
        select = partial(selection.select, columns=self.columns)
        fixed = self.features.fixed
        return validate("Leak-free folds", fixed, self.blocks_of_fold, select, stages, self.folds)

    @cached_property
    def paper(self) -> Outcome:
        """The held-out proteins' labels went into the counts, and into the choice of features."""
        stages = (selection.RESTATING, *SELECTED) if self.with_stages else ()
        blocks, chosen = self.blocks, self.selected_on_all_labels
        return validate(
            "The paper's protocol", blocks, lambda _: [], lambda _: chosen, stages, self.folds
        )
