"""Says plainly whether a model beat the baselines."""

from typing import Any

from gerograph.arrays import Floats
from gerograph.ml.evaluation import Estimate

_REVERSED = " (fewest first)"


def both_ways(baselines: dict[str, Floats]) -> dict[str, Floats]:
    """Labels can favour obscure genes, and finding those takes no model either."""
    return baselines | {name + _REVERSED: -scores for name, scores in baselines.items()}


def comparison(estimates: dict[str, Estimate]) -> dict[str, Any]:
    """A baseline is beaten if the gain in average precision has an interval above zero."""
    model = estimates["model"]
    gains = {name: (model - x).intervals() for name, x in estimates.items() if name != "model"}
    lost = [name for name, gain in gains.items() if gain["average_precision"][0] <= 0]
    unbeaten = [name for name in lost if name not in {other + _REVERSED for other in lost}]
    baselines = {
        name: estimates[name].by_metric()
        | {
            "intervals": estimates[name].intervals(),
            "gain_intervals": gain,
            "beaten": name not in lost and name + _REVERSED not in lost,
        }
        for name, gain in gains.items()
        if not name.endswith(_REVERSED)
    }
    above_chance = model.intervals()["auroc"][0] > 0.5
    auroc = model.by_metric()["auroc"]
    ahead = [name for name in gains if estimates[name].by_metric()["auroc"] > auroc]
    return {
        "metrics": model.by_metric(),
        "intervals": model.intervals(),
        "baselines": baselines,
        "beats_baselines": above_chance and not unbeaten,
        "verdict": _in_words(unbeaten, above_chance, ahead),
    }


def _in_words(unbeaten: list[str], above_chance: bool, ahead_in_auroc: list[str]) -> str:
    if not above_chance:
        return (
            "This model does not beat chance, let alone the baselines: "
            "do not choose genes by its ranking."
        )
    if unbeaten:
        return (
            f"This model does not beat the baseline{'s' * (len(unbeaten) > 1)} "
            f"{', '.join(unbeaten)}: its ranking may only show how well studied genes are."
        )
    if ahead_in_auroc:
        return (
            "This model beats the baselines in average precision, but its AUROC is below that of "
            f"{', '.join(ahead_in_auroc)}: trust only the top of its ranking."
        )
    return "This model beats the baselines in average precision."
