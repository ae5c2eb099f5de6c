"""The study's figures."""

from functools import partial

import pandas as pd
from matplotlib.figure import Figure

from gerograph.report import run_figures, style
from gerograph.report.curves import mean_curves
from gerograph.studies.findings import Picture
from gerograph.studies.targets.comparison import RANDOM, TENET
from gerograph.studies.targets.outcome import Outcome

_SWEPT = ("accuracy", "sensitivity", "specificity", "precision")
_LOOKS = ((style.GREY, "x"), (style.BLUE, "o"), (style.ORANGE, "s"), (style.GREEN, "^"))
_BASELINES_DRAWN = 3


def pictures_of(outcome: Outcome, tables: dict[str, pd.DataFrame]) -> list[Picture]:
    model = outcome.model
    drawings = {
        "coefficients": (
            "The chosen model: the log-odds that each feature adds, scaled from 0 to 1.",
            partial(_coefficients, model["features"], model["coefficients"]),
        )
    }
    if outcome.known:
        drawings = {
            "roc": ("TENET on held-out nodes, and the best baselines.", partial(_roc, outcome)),
            **drawings,
            "costs": (
                "The classifiers on held-out nodes, as the cost of missing a target rises.",
                partial(_sweep, tables["variants"]),
            ),
        }
    return [Picture(name, text + outcome.caveat, draw) for name, (text, draw) in drawings.items()]


def _roc(outcome: Outcome) -> Figure:
    comparison, scores = outcome.comparison, outcome.scores
    judged, known = scores["judged"].to_numpy(), scores["known"].to_numpy()
    others = [name for name in comparison.baselines if name != RANDOM]
    best = sorted(others, key=lambda x: -comparison.estimates[x].by_metric()["auroc"])
    return run_figures.roc(
        {
            name: mean_curves(comparison.rankings[name][..., judged], known[judged])
            for name in (TENET, *best[:_BASELINES_DRAWN])
        }
    )


def _coefficients(features: list[str], values: list[float]) -> Figure:
    order = pd.Series(values, [name.replace("_", " ") for name in features]).sort_values()[::-1]
    figure = run_figures.gap_bars(order.index.tolist(), order.tolist(), [False] * len(order))
    figure.axes[0].set_xlabel("Log-odds")
    return figure


def _sweep(variants: pd.DataFrame) -> Figure:
    figure, panels = style.panels(1, len(_SWEPT), style.PAGE_WIDTH, 2.3, sharey=True)
    for axes, measure in zip(panels, _SWEPT, strict=True):
        for (name, rows), (colour, marker) in zip(
            variants.groupby("selection", sort=False), _LOOKS, strict=False
        ):
            axes.plot(rows["cost"], rows[measure], c=colour, marker=marker, ms=3, lw=1, label=name)
        axes.set(
            title=measure.capitalize(), xlabel="Targets' cost", xlim=(0, 1), ylim=(-0.03, 1.03)
        )
    figure.legend(*axes.get_legend_handles_labels(), loc="outside upper right", ncols=len(_LOOKS))
    return figure
