"""What the study writes to the graph."""

import numpy as np
from scipy import sparse

from gerograph.graph_schema.signalling import TOPOLOGY
from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents, Tally
from gerograph.ml.blocks import Block
from gerograph.ml.contributions import INTERCEPT
from gerograph.store.change import NewLayer
from gerograph.store.manifest import Origin, as_inputs
from gerograph.studies.targets.outcome import Outcome
from gerograph.training.run_layer import run_layer
from gerograph.training.settings import TrainSettings

_LOCAL = {"targets", "groups"}  # these can hold paths of the user's machine


def layers_of(outcome: Outcome) -> list[NewLayer]:
    """The model with its candidates' features and ranks, and for genes, an ordinary run too."""
    known, network = outcome.known, outcome.candidates.network.layer
    settings = outcome.settings.model_dump(mode="json", exclude=_LOCAL)
    given = {name: value for name, value in outcome.settings.given().items() if name in settings}
    restricted = any(layer.origin.restricted for layer in outcome.inputs)
    origin = Origin("study targets", options=given, restricted=restricted)
    details = {
        "model": outcome.model,
        "settings": settings,
        "metrics": outcome.metrics,
        "targets": known and known.title,
        "inferred": bool(known and known.inferred),
        "network_sha256": network.origin.sha256,
    }
    rows = outcome.scores.join(outcome.candidates.features).rename_axis("node").reset_index()
    contents = Contents(
        Kind.TARGET_MODEL, network.taxon, {"candidates": rows}, Tally(len(rows)), details=details
    )
    layers = [NewLayer(outcome.name, contents, as_inputs(outcome.inputs), origin)]
    if not (outcome.is_run and known and known.scope):
        return layers

    learned = outcome.learned
    training = TrainSettings(
        labels=known.source,
        name=outcome.name,
        model="TENET's linear support vector regression",
        folds=len(learned.trials) // learned.repeats,
        repeats=learned.repeats,
        seed=outcome.settings.seed,
        groups=outcome.settings.groups,
    )
    run = run_layer(
        known.scope,
        training,
        known.labels,
        learned.margins,
        features=[f"topology in {network.name}, upstream of {outcome.candidates.output_label}"],
        contributions=_contributions(outcome),
        origin=origin,
        more_inputs=tuple(outcome.inputs),
    )
    return [*layers, run]


def _contributions(outcome: Outcome) -> list[Block]:
    """About the average candidate, so that a feature's part says how unusual the gene is."""
    learned, columns = outcome.learned, outcome.settings.columns
    parts = np.zeros((learned.size, len(columns)))
    for one in learned.trials:
        centred = one.matrix[one.tested] - one.matrix.mean(axis=0)
        parts[one.tested] += centred * one.chosen.slopes / learned.repeats
    rest = learned.margins.mean(axis=0) - parts.sum(axis=1)
    titles = [f"{name.replace('_', ' ')}: {TOPOLOGY[name].lower()}" for name in columns]
    return [
        Block("topology", sparse.csr_array(parts), columns, titles, False),
        Block("intercept", sparse.csr_array(rest[:, None]), [INTERCEPT], ["intercept"], False),
    ]
