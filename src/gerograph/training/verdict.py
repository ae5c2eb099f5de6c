"""Says plainly whether a model beat the baselines."""

from typing import Any

from gerograph.ml.evaluation import Estimate


def comparison(estimates: dict[str, Estimate]) -> dict[str, Any]:
    """A baseline is beaten if the gain in average precision has an interval above zero."""
    model = estimates["model"]
    baselines = {}
    for name, estimate in estimates.items():
        if name != "model":
            gain = (model - estimate).intervals()
            baselines[name] = estimate.by_metric() | {
                "intervals": estimate.intervals(),
                "gain_intervals": gain,
                "beaten": gain["average_precision"][0] > 0,
            }
    unbeaten = [name for name, baseline in baselines.items() if not baseline["beaten"]]
    above_chance = model.intervals()["auroc"][0] > 0.5
    return {
        "metrics": model.by_metric(),
        "intervals": model.intervals(),
        "baselines": baselines,
        "beats_baselines": above_chance and not unbeaten,
        "verdict": _in_words(unbeaten, above_chance),
    }


def _in_words(unbeaten: list[str], above_chance: bool) -> str:
    if not above_chance:
        return (
            "This model does not beat chance, let alone the baselines: "
            "do not choose genes by its ranking."
        )
    if unbeaten:
        return (
            f"This model does not beat the baseline{'s' * (len(unbeaten) > 1)} "
            f"{', '.join(unbeaten)}: its ranking may only show which genes are well studied."
        )
    return "This model beats the baselines in average precision."
