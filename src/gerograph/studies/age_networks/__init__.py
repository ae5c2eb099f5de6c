"""Li et al. (2021): do age-specific networks predict aging genes better than a static one?"""

import numpy as np

from gerograph.store.change import NewLayer
from gerograph.store.manifest import Origin
from gerograph.studies.age_networks import conclusions, exhibits
from gerograph.studies.age_networks.features import Features
from gerograph.studies.age_networks.inputs import Inputs, gather
from gerograph.studies.age_networks.plan import ANY_NETWORK, PLANS
from gerograph.studies.age_networks.search import Search
from gerograph.studies.age_networks.settings import Settings
from gerograph.studies.age_networks.trial import NESTED, Trial, run_trial
from gerograph.studies.findings import Bench, Findings
from gerograph.training.run_layer import run_layer

__all__ = ["Settings", "run"]


def run(bench: Bench, settings: Settings) -> Findings:
    inputs = gather(bench, settings)
    features, genes = Features(bench, inputs), inputs.scope.genes
    trials = [
        run_trial(inputs, task, Search(bench, features, task, PLANS[settings.grid]))
        for task in inputs.tasks
    ]
    is_cancer = genes.isin([gene for x in inputs.cancer for gene in bench.graph.members(x)])
    tables = exhibits.tables(inputs, trials, is_cancer)
    rows = {table.name: table.rows for table in tables}
    layer = _run_layer(inputs, trials[0], settings)
    details, weights = layer.contents.details, inputs.networks.source
    models = len(trials[0].choices.papers_grid)
    said = [
        f"{weights.network.name} with {weights.expression.name} at {len(weights.ages)} ages: the "
        f"eight networks share {len(genes):,} genes. The {settings.grid} grid has {models} models.",
        *conclusions.of_trial(trials[0]),
        *([conclusions.of_cancer(rows["cancer"])] if inputs.cancer else []),
        f"The chosen model's scores are the run '{layer.name}'. {details['verdict']}",
        *(text for trial in trials[1:] for text in conclusions.of_trial(trial)),
    ]
    summary = {
        "run": layer.name,
        "grid": settings.grid,
        "models": models,
        "ages": len(weights.ages),
        "aging_lists": [x.name for x in inputs.aging_lists],
        **{
            key: details[key] for key in ("genes", "positives", "negatives", "metrics", "baselines")
        },
    }
    return Findings(
        layer.name,
        f"Age-specific networks: {trials[0].task.name}",
        said,
        summary,
        [*inputs.sources, *inputs.aging_lists, *inputs.cancer],
        tables,
        exhibits.pictures(rows),
        [layer],
        inputs.doubts,
    )


def _run_layer(inputs: Inputs, trial: Trial, settings: Settings) -> NewLayer:
    chosen = trial.choices.by_fold[ANY_NETWORK]
    return run_layer(
        inputs.scope,
        inputs.training,
        trial.task.labels,
        np.atleast_2d(trial.outcomes[NESTED][ANY_NETWORK].margins),
        features=list(dict.fromkeys(f"{model.network}: {model}" for model in chosen)),
        contributions=[],
        origin=Origin("study age-networks", options=settings.given()),
        more_inputs=(*inputs.sources, *inputs.aging_lists),
    )
