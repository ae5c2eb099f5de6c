"""The study's figures."""

from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from gerograph.arrays import Floats, Mask
from gerograph.report import run_figures, style
from gerograph.report.curves import mean_curves
from gerograph.studies.findings import Picture

_MEASURES = (
    ("precision", "precision", style.GREEN, (0, (4, 1.5))),
    ("recall", "recall", style.ORANGE, (0, (5, 1.5, 1, 1.5))),
    ("f1", "F1", style.BLUE, "solid"),
    ("mcc", "MCC", style.VERMILION, (0, (1, 1))),
    ("accuracy", "accuracy", style.GREY, "solid"),
    ("fall_out", "fall-out", style.PURPLE, (0, (2, 2))),
)
_CENTRES = np.array([(-0.55, 0.32), (0.55, 0.32), (0, -0.63)])


def roc(rankings: dict[str, Floats], positive: Mask) -> Picture:
    curves = {name: mean_curves(rows, positive) for name, rows in rankings.items()}
    caption = "ROC curves of the held-out predictions, averaged over the repeats."
    return Picture("roc", caption, partial(run_figures.roc, curves))


def thresholds(table: pd.DataFrame) -> Picture:
    def draw() -> Figure:
        figure, axes = style.panel(style.PANEL_WIDTH, 3.35, top=0.5)
        for column, name, colour, dashes in _MEASURES:
            axes.plot(table["threshold"], table[column], color=colour, ls=dashes, label=name)
        axes.set(xlim=(0, 1), xlabel="Threshold", ylabel="Measure")
        axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=3, columnspacing=1)
        return figure

    return Picture("thresholds", "The final prediction's measures at each threshold.", draw)


def venn(regions: pd.DataFrame, names: list[str]) -> Picture:
    def draw() -> Figure:
        figure, axes = style.panel(style.PANEL_WIDTH, 3.3, left=0, bottom=0, right=0, top=0)
        colours = (style.VERMILION, style.GREEN, style.BLUE)
        for (x, y), name, colour in zip(_CENTRES, names, colours, strict=True):
            axes.add_patch(Circle((x, y), 1, fc=(colour, 0.15), ec=colour))
            axes.text(1.4 * x, 1.42 if y > 0 else -1.82, style.label(name, 100), ha="center")
        for *inside, count in regions.to_dict("split")["data"]:
            if any(inside):
                x, y = _CENTRES[inside].sum(axis=0) * (1.7 if sum(inside) == 1 else 1.0)
                axes.text(x, y, f"{count:,}", ha="center", va="center")
        axes.set(xlim=(-1.9, 1.9), ylim=(-1.95, 1.65), aspect="equal")
        axes.set_axis_off()
        return figure

    return Picture("overlap", "Proteins that the three sets share. Areas are not to scale.", draw)
