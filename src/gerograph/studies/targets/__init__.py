"""TENET (Chua et al. 2015): which topological features mark a signalling network's drug targets?"""

from typing import Any

from gerograph.errors import GerographError
from gerograph.store.manifest import slug
from gerograph.studies.findings import Bench, Findings
from gerograph.studies.targets.candidates import candidates_of
from gerograph.studies.targets.comparison import LEAKY, TENET, compare
from gerograph.studies.targets.conclusions import conclusions_of, doubts_of
from gerograph.studies.targets.figures import pictures_of
from gerograph.studies.targets.known import known_targets
from gerograph.studies.targets.layers import layers_of
from gerograph.studies.targets.learning import cross_validated, transferred
from gerograph.studies.targets.networks import read_network
from gerograph.studies.targets.outcome import Outcome
from gerograph.studies.targets.settings import Settings
from gerograph.studies.targets.tables import tables_of
from gerograph.training.run_layer import run_name

__all__ = ["Settings", "run"]


def run(bench: Bench, settings: Settings) -> Findings:
    outcome = _outcome(bench, settings)
    layers, tables = layers_of(outcome), tables_of(bench.graph, outcome)
    doubts = doubts_of(outcome, bench.graph.manifest)
    if outcome.is_run and not (details := layers[-1].contents.details)["beats_baselines"]:
        doubts.append(f"As a run, judged by average precision: {details['verdict']}")
    return Findings(
        outcome.name,
        f"Targets upstream of {outcome.model['output']} in {outcome.model['network']}",
        conclusions_of(outcome),
        _summary(outcome),
        outcome.inputs,
        tables,
        pictures_of(outcome, {table.name: table.rows for table in tables}),
        layers,
        doubts,
    )


def _outcome(bench: Bench, settings: Settings) -> Outcome:
    network = read_network(bench.graph, settings)
    candidates = candidates_of(bench, network, str(settings.output))
    words = (network.layer.name[:40], settings.pathway or "", candidates.output_label[:40])
    name = run_name(settings.name, " ".join(words) + " transferred" * bool(settings.trained_on))
    if slug(name) in map(slug, settings.trained_on):
        raise GerographError(f"This would replace '{name}', which it trains on. Give a new --name.")
    known = known_targets(bench, candidates, settings)
    if known and not settings.trained_on:
        learned = cross_validated(candidates, known, settings)
    else:
        learned = transferred(bench, candidates, known, settings)
    comparison = compare(bench, candidates, known, learned, settings)
    return Outcome(name, settings, candidates, known, learned, comparison)


def _summary(outcome: Outcome) -> dict[str, Any]:
    comparison, known = outcome.comparison, outcome.known

    def figures(name: str) -> dict[str, Any]:
        estimate = comparison.estimates[name]
        values = {metric: estimate.by_metric()[metric] for metric in outcome.metrics}
        return values | {"auroc_interval": estimate.intervals()["auroc"]}

    return {
        "nodes": len(outcome.candidates.network.nodes),
        "candidates": len(outcome.candidates.ids),
        "targets": known.count if known else 0,
        "targets_are_inferred": outcome.inferred,
        "trained_on": [layer.name for layer in outcome.learned.teachers],
        "run": outcome.name if outcome.is_run else None,
        "model": outcome.model,
        "metrics": figures(TENET) if known else None,
        "leaky_metrics": figures(LEAKY) if known else None,
        "baselines": {
            name: figures(name) | {"gain_interval": comparison.gain(name)}
            for name in comparison.baselines
        },
    }
