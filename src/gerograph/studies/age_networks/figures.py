"""The paper's three figures: accuracy, overlaps, and validation on cancer genes."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gerograph.report import style
from gerograph.studies.age_networks.outcomes import MEASURES
from gerograph.studies.age_networks.plan import RANDOM
from gerograph.studies.age_networks.trial import NESTED, PAPER

_MARKS: dict[str, tuple[float, dict[str, Any]]] = {
    NESTED: (-0.16, {"fmt": "o", "color": style.BLUE, "label": "Chosen on inner folds"}),
    PAPER: (0.16, {"fmt": "s", "color": style.GREY, "mfc": "white", "label": "Paper's protocol"}),
}
_TITLES = ("AUPR", "Precision", "Recall", "F-score")


def accuracy(table: pd.DataFrame) -> Figure:
    figure, panels = style.panels(1, len(MEASURES), style.PAGE_WIDTH, 3.9, sharex=True, sharey=True)
    for axes, measure, title in zip(panels, MEASURES, _TITLES, strict=True):
        _dots(axes, table, measure, f"{measure}_sd")
        chance = table.loc[table["network"] == RANDOM, measure].iloc[0]
        axes.axvline(chance, color=style.PALE, linestyle=":", linewidth=0.8)
        axes.set_xlabel(title)
    _finish(figure, panels[0], table, "predictions")
    return figure


def cancer(table: pd.DataFrame) -> Figure:
    figure, [axes] = style.panels(1, 1, style.PAGE_WIDTH * 0.75, 3.6)
    _dots(axes, table, "precision")
    chance = table["by_chance"].iloc[0]
    axes.axvline(chance, color=style.PALE, linestyle=":", label="All negatives")
    axes.set_xlabel("Share of novel predictions that are cancer genes")
    _finish(figure, axes, table, "novel")
    return figure


def _dots(axes: Axes, table: pd.DataFrame, column: str, spread: str | None = None) -> None:
    for protocol, (offset, look) in _MARKS.items():
        rows = table[table["protocol"] == protocol]
        places, bars = np.arange(len(rows)) + offset, rows[spread] if spread else None
        axes.errorbar(rows[column], places, xerr=bars, markersize=3.5, linewidth=0.7, **look)


def _finish(figure: Figure, axes: Axes, table: pd.DataFrame, count: str) -> None:
    labels = [
        f"{name} ({', '.join(map(str, counts))})" if counts.notna().all() else str(name)
        for name, counts in table.groupby("network", sort=False)[count]
    ]
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.set_xlim(left=0)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside upper center", ncols=3)


def overlaps(table: pd.DataFrame) -> Figure:
    """From one protocol's rows for one kind of gene."""
    columns, rows = (list(dict.fromkeys(table[side])) for side in "ab")
    sizes = {n: k for side in "ab" for n, k in zip(table[side], table[f"in_{side}"], strict=True)}
    figure, axes = style.panel(style.PAGE_WIDTH, 5.6, left=2.15, bottom=1.3)
    jaccard = table.pivot(index="b", columns="a", values="jaccard").loc[rows, columns]
    axes.pcolormesh(jaccard.to_numpy(), cmap="Blues", vmin=0, vmax=1, edgecolors="white")
    for cell in table.to_dict("records"):
        axes.text(
            columns.index(cell["a"]) + 0.5,
            rows.index(cell["b"]) + 0.5,
            f"{cell['jaccard']:.0%}\n{cell['shared']}\n{cell['fdr']:.1g}",
            ha="center",
            va="center",
            fontsize=style.FONT_SIZE - 1,
            color="white" if cell["jaccard"] > 0.6 else style.INK,
        )
    labels = [[f"{name} ({sizes[name]})" for name in names] for names in (columns, rows)]
    axes.set_xticks(np.arange(len(columns)) + 0.5, labels[0], rotation=35, ha="right")
    axes.set_yticks(np.arange(len(rows)) + 0.5, labels[1])
    axes.invert_yaxis()
    axes.spines[:].set_visible(False)
    return figure
