"""Carries out the study, and holds all that it found."""

import logging
from dataclasses import dataclass

import pandas as pd

from gerograph.ml.age_accuracy import interval
from gerograph.store.manifest import Layer
from gerograph.studies.findings import Bench
from gerograph.studies.modules import catalogue, comparison, prediction
from gerograph.studies.modules.catalogue import Catalogue, Searches
from gerograph.studies.modules.clock import Clock
from gerograph.studies.modules.functions import Functions, infer_functions
from gerograph.studies.modules.inputs import Inputs, read_inputs, too_few_samples
from gerograph.studies.modules.pools import pools_of
from gerograph.studies.modules.prediction import Assessment
from gerograph.studies.modules.searching import Searcher, Variant
from gerograph.studies.modules.settings import MODULAR, ModuleSettings

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Outcome:
    settings: ModuleSettings
    inputs: Inputs
    searches: Searches
    main: Variant
    balancing_beta: float
    catalogue: Catalogue
    functions: Functions
    overlap: pd.DataFrame | None
    longevity: pd.DataFrame
    assessments: list[Assessment]
    accuracy: pd.DataFrame
    comparison: pd.DataFrame
    clock: Clock

    @property
    def layers(self) -> list[Layer]:
        return [*self.inputs.layers, *self.functions.layers]


def carry_out(bench: Bench, settings: ModuleSettings) -> Outcome:
    inputs = read_inputs(bench.graph, settings)
    train, test, main = inputs.train, inputs.test, settings.main(MODULAR)
    searcher, searches = Searcher(bench, inputs.adjacency, settings), {}
    for samples in (train, test):
        if samples and not too_few_samples(samples, settings):
            log.info("Searching '%s' from %d seeds", samples.layer.name, len(inputs.genes))
            searches[samples.layer.name] = searcher.variants(samples)
    variants = searches[train.layer.name]
    pools = pools_of(train, variants, settings)
    assessments = [prediction.across_studies(train, pools, test, settings)] if test else []
    if settings.folds:
        assessments.append(prediction.cross_validation(train, searcher))
    accuracy = [*map(_clock_accuracy, assessments)] or ["Its accuracy was not measured."]
    found = catalogue.catalogue(inputs, variants[main])
    return Outcome(
        settings,
        inputs,
        searches,
        variants[main],
        searcher.balancing_beta(train),
        found,
        infer_functions(bench.graph, inputs, found),
        catalogue.overlap_table(searches, len(inputs.genes)) if len(searches) > 1 else None,
        catalogue.longevity_table(inputs, searches, main),
        assessments,
        comparison.accuracy_table(assessments, settings.seed),
        comparison.comparison_table(assessments, settings),
        Clock.fitted(inputs, prediction.clock_pool(pools, settings), accuracy),
    )


def _clock_accuracy(assessment: Assessment) -> str:
    clock, samples = assessment.clock, assessment.samples
    low, high = interval(clock.resampled["scc"])
    scc = f"its squared correlation with age is {clock.median('scc'):.2f} ({low:.2f} to {high:.2f})"
    if "mse" not in assessment.metrics:
        return f"On '{samples.layer.name}', {scc}."
    return (
        f"In cross-validation, {scc}, and its root mean squared error is "
        f"{clock.median('mse') ** 0.5:.3g}; always guessing the mean age gives "
        f"{samples.ages.std():.3g}."
    )
