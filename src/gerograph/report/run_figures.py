"""The charts of a run's report. Call them inside `style.styled()`."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from gerograph.arrays import Floats
from gerograph.report import style
from gerograph.report.curves import Curves

_LINES = (
    (style.BLUE, "solid", 1.8),
    (style.GREEN, (0, (5, 1.5, 1, 1.5)), 1.1),
    (style.ORANGE, (0, (4, 1.5)), 1.1),
    (style.PURPLE, "solid", 1.1),
)
_LONGEST_BAR_NAME = 290  # points
_DEPTH_TICKS = np.array([0, 1, 3, 10, 30, 100, 300, 1000, 3000, 10_000])


def precision_recall(curves: Mapping[str, Curves], prevalence: float) -> Figure:
    """The model comes first."""
    lines = {name: (c.recall, c.precision) for name, c in curves.items()}
    return _curve_figure(lines, [prevalence, prevalence], "Recall", "Precision")


def roc(curves: Mapping[str, Curves]) -> Figure:
    lines = {
        name: (np.r_[0, c.false_positive_rate, 1], np.r_[0, c.recall, 1])
        for name, c in curves.items()
    }
    return _curve_figure(lines, [0, 1], "False positive rate", "True positive rate")


def _curve_figure(
    lines: Mapping[str, tuple[Floats, Floats]], chance: list[float], x_title: str, y_title: str
) -> Figure:
    figure, axes = style.panel(style.PANEL_WIDTH, 3.35, top=0.6)
    for place, (name, (x, y)) in enumerate(lines.items()):
        colour, dashes, width = _LINES[place % len(_LINES)]
        axes.plot(x, y, color=colour, ls=dashes, lw=width, label=name, zorder=3 if place else 4)
    axes.plot([0, 1], chance, color=style.GREY, ls=":", lw=0.9, label="chance")
    axes.set(xlim=(-0.01, 1.01), ylim=(-0.01, 1.01), xlabel=x_title, ylabel=y_title)
    _legend_above(axes, columns=2)
    return figure


def _legend_above(axes: Axes, columns: int) -> None:
    """Outside, since no corner is empty for every run."""
    axes.legend(
        loc="lower right",
        bbox_to_anchor=(1, 1.03),
        ncols=columns,
        borderaxespad=0,
        borderpad=0.2,
        labelspacing=0.3,
        columnspacing=1.2,
        handletextpad=0.5,
    )


def score_against_depth(
    genes: pd.DataFrame, candidates: pd.Series, corrected: pd.Series, unit: str
) -> Figure:
    """`genes` is a `RunView`'s; the two series hold ids."""
    figure, axes = style.panel(style.PAGE_WIDTH, 3.5, top=0.46)
    depth = genes["study_depth"].to_numpy()
    # Spread within its own count, so that the thousands of genes with one count can be seen.
    jitter = np.random.default_rng(0).uniform(-0.3, 0.3, len(genes))
    x, y = np.log1p(depth + jitter), genes["margin"].to_numpy()
    known = genes["known"].to_numpy()
    best, surprising = genes.index.isin(candidates), genes.index.isin(corrected)

    def dots(chosen: np.ndarray, name: str, marker: str, size: float, **look: object) -> None:
        axes.plot(x[chosen], y[chosen], marker, ms=size, label=name, **look)  # type: ignore[arg-type]

    dots(~known, "other genes", "o", 2.2, color=style.PALE, mew=0, alpha=0.6, rasterized=True)
    dots(known, "known genes", "D", 3, color=style.VERMILION, mew=0, alpha=0.8)
    dots(best, "top candidates", "o", 5, color=style.BLUE, mec="white", mew=0.5)
    dots(surprising, "top after correcting for depth", "s", 6, mfc="none", mec=style.INK, mew=0.7)
    levels, first = np.unique(depth, return_index=True)
    usual = (y - genes["corrected_score"].to_numpy())[first]
    axes.plot(np.log1p(levels), usual, color=style.INK, lw=1, label="usual score")

    ticks = _DEPTH_TICKS[: np.searchsorted(_DEPTH_TICKS, depth.max(), "right")]
    axes.set_xticks(np.log1p(ticks), [f"{tick:,}" for tick in ticks])
    axes.set(xlabel=f"Study depth ({unit}, log scale)", ylabel="Score (log-odds)")
    _legend_above(axes, columns=3)
    return figure


def gap_bars(titles: list[str], gaps: list[float], is_count: list[bool]) -> Figure:
    """Bars with long names, the first at the top."""
    titles = [style.label(title, _LONGEST_BAR_NAME) for title in titles]
    left = 0.25 + max(map(style.text_width, titles)) / style.POINTS_PER_INCH
    figure, axes = style.panel(style.PAGE_WIDTH, 0.55 + 0.19 * len(titles), left=left, right=0.25)
    places = np.arange(len(titles))
    colours = [style.PALE if count else style.BLUE for count in is_count]
    axes.barh(places, gaps, height=0.68, color=colours)
    axes.set_yticks(places, titles)
    axes.tick_params(axis="y", length=0)
    axes.axvline(0, color=style.INK, lw=0.6)
    axes.spines["left"].set_visible(False)
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.set(ylim=(len(titles) - 0.4, -0.6), xlabel="Log-odds: known genes minus others")
    return figure
