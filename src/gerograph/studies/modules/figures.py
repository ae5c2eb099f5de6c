"""The paper's figures of overlap and of age prediction."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from gerograph.report import style
from gerograph.studies.findings import Picture
from gerograph.studies.modules.conclusions import FEATURES, POOLS
from gerograph.studies.modules.module_figure import modules_figure
from gerograph.studies.modules.outcome import Outcome
from gerograph.studies.modules.pools import KINDS, SIGNIFICANT, main_pool
from gerograph.studies.modules.prediction import ACROSS, Assessment

_COLOURS = dict(zip(KINDS, (style.GREEN, style.BLUE, style.GREY), strict=True))
_MARKERS = dict(zip(KINDS, "os^", strict=True))
_AXES = {"scc": "Squared correlation with age", "mse": "Mean squared error"}


def pictures(outcome: Outcome) -> Iterator[Picture]:
    if len(outcome.catalogue.modules):
        yield Picture(
            "modules",
            "The non-redundant modules with the most longevity genes (green). A gene's size is its "
            "correlation with age, and a link's width is co-expression. Of a large module, only "
            "some longevity genes and the first genes to join are drawn.",
            partial(modules_figure, outcome),
        )
    if outcome.overlap is not None:
        yield Picture(
            "overlap",
            "Of the seeds that are significant in either study, the share that are in both, for "
            "modular (m) and regular (r) subnetworks, with the count and the hypergeometric P.",
            partial(_overlap, outcome.overlap),
        )
    for assessment in outcome.assessments:
        name = assessment.protocol.replace(" ", "-")
        yield Picture(
            name,
            f"Age prediction on '{assessment.samples.layer.name}' ({assessment.protocol}): medians "
            "over the draws of features, with 95% intervals over samples. A hollow mark had fewer "
            "features than that, and used them all.",
            partial(_curves, outcome, assessment),
        )
        if assessment.protocol == ACROSS and assessment.results:
            yield Picture(
                "every-setting",
                "Across studies, the spread over draws for every pool: quartiles and range.",
                partial(_boxes, assessment, outcome.settings.sizes),
            )
        elif assessment.protocol != ACROSS:
            yield Picture(
                "predicted-ages",
                f"Held-out predictions of a typical draw of up to {outcome.settings.sizes[-1]} "
                "modular subnetworks, and of the clock's method.",
                partial(_ages, outcome, assessment),
            )


def _grid(rows: int, columns: int, height: float) -> tuple[Figure, list[Axes]]:
    return style.panels(rows, columns, style.PAGE_WIDTH, height, sharey="row")


def _overlap(table: pd.DataFrame) -> Figure:
    figure, [axes] = _grid(1, 1, 2.4)
    shares = 100 * table["jaccard"].fillna(0)
    bars = axes.bar(table["variant"], shares, color=table["kind"].map(_COLOURS).tolist())
    axes.bar_label(bars, [f"{row.in_both}\nP = {row.p:.1g}" for row in table.itertuples()])
    axes.set(ylabel="Overlap (%)", ylim=(0, max(1, 1.25 * shares.max())))
    return figure


def _curves(outcome: Outcome, assessment: Assessment) -> Figure:
    metrics, sizes = assessment.metrics, outcome.settings.sizes
    figure, panels = _grid(len(metrics), len(POOLS), 0.7 + 2.0 * len(metrics))
    table = outcome.accuracy[outcome.accuracy["protocol"] == assessment.protocol]
    for axes, (metric, chosen) in zip(
        panels, ((m, c) for m in metrics for c in POOLS), strict=True
    ):
        for shift, kind in enumerate(KINDS, -1):
            pool = main_pool(outcome.settings, kind, chosen)
            rows = table[(table["pool"] == pool) & (table["metric"] == metric)]
            x, colour = np.arange(len(rows)) + 0.12 * shift, _COLOURS[kind]
            axes.vlines(x, rows["low"], rows["high"], colour, lw=0.9)
            axes.plot(x, rows["median"], color=colour, lw=1)
            fills = np.where(rows["available"] < rows["features"], "white", colour).tolist()
            axes.scatter(x, rows["median"], 22, fills, marker=_MARKERS[kind], ec=colour, zorder=3)
        if not (table["chosen"] == chosen).any():
            axes.text(0.5, 0.5, "None was found", ha="center", transform=axes.transAxes)
        axes.set_xticks(range(len(sizes)), map(str, sizes))
        axes.set(xlabel="Features", xlim=(-0.4, len(sizes) - 0.6))
        axes.set_ylabel(_AXES[metric] if chosen == SIGNIFICANT else "")
        axes.set_title(f"From {POOLS[chosen]}", size=style.FONT_SIZE)
    key = [Line2D([], [], color=_COLOURS[k], marker=_MARKERS[k], label=FEATURES[k]) for k in KINDS]
    figure.legend(handles=key, loc="outside lower center", ncols=len(key))
    return figure


def _boxes(assessment: Assessment, sizes: tuple[int, ...]) -> Figure:
    figure, panels = _grid(1, len(sizes), 3.2)
    for axes, size in zip(panels, sizes, strict=True):
        results = [result for result in assessment.results.values() if result.size == size]
        for place, result in enumerate(results):
            marks = np.quantile(result.accuracy.of_draws["scc"], [0, 0.25, 0.5, 0.75, 1])
            colour = _COLOURS[result.pool.kind]
            axes.hlines([-place] * 2, marks[[0, 1]], marks[[4, 3]], colour, lw=[0.7, 6])
            axes.plot(marks[2], -place, "|", color=style.INK, ms=7)
        axes.set_yticks(-np.arange(len(results)), [result.pool.name for result in results])
        axes.set_xlim(-0.02, 1.02)
        axes.set_title(f"Up to {size} features", size=style.FONT_SIZE)
    figure.supxlabel(_AXES["scc"], size=style.FONT_SIZE)
    return figure


def _ages(outcome: Outcome, assessment: Assessment) -> Figure:
    settings, ages = outcome.settings, assessment.samples.ages
    keys = {chosen: (main_pool(settings, KINDS[0], chosen), settings.sizes[-1]) for chosen in POOLS}
    shown = {
        f"Modular, {chosen}": assessment.results[key].accuracy
        for chosen, key in keys.items()
        if key in assessment.results
    } | {"The clock's method": assessment.clock}
    figure, panels = _grid(1, len(shown), 2.6)
    for axes, (title, accuracy) in zip(panels, shown.items(), strict=True):
        axes.plot(*[[ages.min(), ages.max()]] * 2, color=style.PALE, lw=0.8, zorder=0)
        axes.scatter(ages, accuracy.typical, 14, style.GREEN, alpha=0.8, lw=0)
        axes.set_xlabel("Age")
        axes.set_title(title, size=style.FONT_SIZE)
    panels[0].set_ylabel("Predicted age")
    return figure
