"""What the study found, and what should make a user doubt it, in words."""

from gerograph.errors import listed
from gerograph.store.manifest import Manifest
from gerograph.studies.targets.comparison import LEAKY, TENET
from gerograph.studies.targets.known import INFERRED
from gerograph.studies.targets.outcome import Outcome

# Below this, the bootstrap too often finds a gain in noise: with 5 targets, 3 times as often.
FEW_TARGETS = 20


def conclusions_of(outcome: Outcome) -> list[str]:
    candidates, known, model = outcome.candidates, outcome.known, outcome.model
    network = candidates.network
    said = [
        f"Of the {len(network.nodes):,} {network.unit} in {network.layer.name}, "
        f"{len(candidates.ids):,} reach {candidates.output_label}."
    ]
    if len(network.layers) > 1:
        said[0] += " Physical interactions count in both directions."
    if known:
        kind = f"{INFERRED} targets" if known.inferred else "targets"
        said[0] += f" They include {known.count:,} of the {known.given:,} {kind} in {known.source}."
        said.append(_accuracy(outcome))
    said.append(
        f"The chosen model, trained on {outcome.trained_on}, has the selection "
        f"{model['selection']}, a target cost of {model['target_cost']:g}, C = "
        f"{model['penalty']:g} and the features {', '.join(model['features'])}."
    )
    if {"wre", "wre-bse"} & {*outcome.settings.plan.selections} and not outcome.tests[
        "passes"
    ].any():
        said.append(
            "No feature passes both of WRE's tests, so it keeps the one with the best AUROC."
        )
    stored = f"The model, the features and the ranks are in the graph as '{outcome.name}'."
    explore = f" See `gerograph top {outcome.name}`." * outcome.is_run
    return [*said, *outcome.comparison.notes, stored + explore]


def _accuracy(outcome: Outcome) -> str:
    comparison, learned = outcome.comparison, outcome.learned
    repeats = f"{learned.repeats} repeat{'s' * (learned.repeats > 1)}"
    how = (
        "Trained on other networks"
        if learned.teachers
        else f"Cross-validated ({len(learned.trials) // learned.repeats} folds, {repeats})"
    )
    low, high = comparison.estimates[TENET].intervals()["auroc"]
    beaten = [name for name in comparison.baselines if comparison.gain(name)[0] > 0]
    is_clear = low > 0.5 and outcome.known and outcome.known.count >= FEW_TARGETS
    return (
        f"{how}, TENET's AUROC is {outcome.metrics['auroc']:.3f} ({low:.3f} to {high:.3f}). "
        + (f"By that measure it beats {listed(beaten, 9)}. " if beaten and is_clear else "")
        + "Choosing the variant by the integrated score on the test nodes, as the paper does, "
        f"would show {comparison.estimates[LEAKY].by_metric()['auroc']:.3f}."
    )


def doubts_of(outcome: Outcome, manifest: Manifest) -> list[str]:
    known, comparison, teachers = outcome.known, outcome.comparison, outcome.learned.teachers
    doubts = []
    if outcome.inferred:
        doubts.append(
            f"Targets used here are {INFERRED}, not a published list: no figure reproduces the "
            "paper's accuracy."
        )
    if not any(outcome.model["coefficients"]):
        doubts.append("The chosen model gives every node the same score: it learned nothing.")
    if known is None:
        doubts.append(
            "This network has no known targets, so the ranking is untested here. Models often "
            "carry over poorly from one network to another: treat it as a hypothesis."
        )
    elif comparison.estimates[TENET].intervals()["auroc"][0] <= 0.5:
        doubts.append("TENET does not beat chance here: do not choose targets by its ranking.")
    elif unbeaten := [name for name in comparison.baselines if comparison.gain(name)[0] <= 0]:
        doubts.append(f"In AUROC, TENET does not clearly beat {listed(unbeaten, 9)}.")
    if known and known.count < FEW_TARGETS:
        doubts.append(
            f"With only {known.count} targets the intervals are too narrow: even a gain over "
            "chance may be luck."
        )
    if outcome.learned.repeats == 1 and not teachers:
        doubts.append("From one split, the order at the top is partly luck: try --repeats 5.")
    doubts += [
        f"The study '{layer.name}' is stale: {listed(changed)} changed. Run it again."
        for layer in teachers
        if (changed := manifest.changed_inputs(layer))
    ]
    return doubts
