"""The study's figures."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from gerograph.ml.cross_validation import Labels
from gerograph.report import style
from gerograph.report.curves import mean_curves
from gerograph.studies.dietary_restriction.consensus import STRONG, TOP, Consensus
from gerograph.studies.dietary_restriction.settings import MODELS
from gerograph.studies.dietary_restriction.trials import Trial

_COLOURS = dict(zip(MODELS, (style.BLUE, style.ORANGE, style.GREEN, style.PURPLE), strict=True))
_MARKERS = dict(zip(MODELS, "osD^", strict=True))


def accuracy_figure(table: pd.DataFrame) -> Figure:
    types = pd.Index(table["type"].unique())
    figure, axes = style.panel(style.PAGE_WIDTH, 1 + 0.46 * len(types), left=1.35, top=0.35)
    models = table["model"].unique()
    for number, model in enumerate(models):
        own, colour = table[table["model"] == model], _COLOURS[model]
        heights = types.get_indexer(own["type"]) + 0.19 * (number - (len(models) - 1) / 2)
        axes.hlines(heights, own["auroc family"], own["auroc random"], colour, linewidth=0.8)
        look: dict[str, Any] = {
            "marker": _MARKERS[model],
            "edgecolors": colour,
            "s": 16,
            "zorder": 3,
        }
        axes.scatter(own["auroc random"], heights, c="white", **look)
        axes.scatter(own["auroc family"], heights, c=colour, label=model, **look)
    axes.axvline(0.5, color=style.GREY, linewidth=0.6, linestyle=":")
    axes.set_yticks(range(len(types)), types)
    axes.set(ylim=(len(types) - 0.5, -0.5), xlabel="AUROC: family folds filled, random folds open")
    axes.legend(ncols=len(models), loc="lower left", bbox_to_anchor=(0, 1))
    return figure


def _panels(count: int, height: float) -> Figure:
    return style.panels(1, count, style.PANEL_WIDTH * count, height)[0]


def roc_figure(trials: list[Trial], types: list[str], labels: Labels) -> Figure:
    figure = _panels(len(types), 3.3)
    for axes, kind in zip(figure.axes, types, strict=True):
        for trial in (trial for trial in trials if trial.features.name == kind):
            curve = mean_curves(trial.margins, labels.positive[trial.features.rows])
            by_family, model = trial.split == "family", trial.grid.model
            axes.plot(
                [0, *curve.false_positive_rate, 1],
                [0, *curve.recall, 1],
                "-" if by_family else "--",
                color=_COLOURS[model],
                linewidth=1.2 if by_family else 0.7,
                label=model if by_family else None,
            )
        axes.plot([0, 1], [0, 1], ":", color=style.GREY, linewidth=0.6)
        axes.set(title=kind, xlabel="1 - specificity", ylabel="Sensitivity")
        axes.legend(loc="lower right")
    return figure


def probability_figure(consensus: Consensus, labels: Labels) -> Figure:
    probabilities = consensus.probabilities
    figure = _panels(probabilities.shape[1], 2.6)
    for axes, name in zip(figure.axes, probabilities, strict=True):
        found = probabilities[name].dropna()
        known = labels.positive[found.index]
        look: dict[str, Any] = {"bins": np.histogram_bin_edges(found, 25).tolist(), "density": True}
        axes.hist(found[~known], color=style.PALE, label="others", **look)
        axes.hist(found[known], color=style.VERMILION, histtype="step", label="known", **look)
        axes.axvline(0.5, color=style.INK, linewidth=0.6, linestyle=":")
        tenth = found[~known].nlargest(TOP).min()
        axes.axvline(
            tenth, color=style.BLUE, linewidth=0.8, linestyle="--", label="ten best others"
        )
        axes.set(title=name, xlabel="Out-of-fold probability", ylabel="Density")
        axes.legend()
    return figure


def agreement_figure(consensus: Consensus, labels: Labels, candidates: pd.DataFrame) -> Figure:
    scaled = consensus.scaled
    known, (first, second) = labels.positive[scaled.index], scaled.columns
    figure, axes = style.panel(5.4, 4, right=1.4)
    axes.scatter(scaled[first][~known], scaled[second][~known], 6, style.PALE, label="others")
    look: dict[str, Any] = {"color": style.VERMILION, "marker": "^", "label": "known"}
    axes.scatter(scaled[first][known], scaled[second][known], 12, **look)
    best = candidates.head(TOP).sort_values(second, ascending=False)
    axes.scatter(best[first], best[second], 14, style.BLUE, label="candidates")
    for number, (symbol, x, y) in enumerate(best[["symbol", first, second]].to_numpy()):
        line = {"arrowstyle": "-", "color": style.BLUE, "linewidth": 0.3, "relpos": (0, 0.5)}
        place = (1.1, 1 - 0.055 * number)
        axes.annotate(style.label(symbol, 75), (x, y), place, arrowprops=line, va="center")
    axes.plot([2 * STRONG - 1, 1], [1, 2 * STRONG - 1], ":", color=style.INK, linewidth=0.6)
    axes.set(xlabel=f"{first}, scaled", ylabel=f"{second}, scaled")
    axes.legend(loc="lower left", bbox_to_anchor=(1, 0))
    return figure
