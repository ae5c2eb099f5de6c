"""Draws genes and their interactions, with every gene named."""

from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from gerograph.arrays import Floats, Integers
from gerograph.defaults import NOTABLE_FDR
from gerograph.errors import GerographError
from gerograph.explore.ages import NOT_MEASURED
from gerograph.explore.neighbourhood import Neighbourhood
from gerograph.report import style
from gerograph.report.network_layout import place

MOST_DRAWN = 400
_NODE, _LABEL_HEIGHT, _LONGEST_LABEL, _GAP = 10.0, 10.0, 110.0, 5.0  # points
_KEY_HEIGHT, _LEAST_WIDTH, _MARGIN = 40.0, 480.0, 8.0
_SCORE_COLOURS = ListedColormap(colormaps["Blues"](np.linspace(0.1, 1, 64)))


def save_neighbourhood(found: Neighbourhood, path: Path) -> None:
    """The suffix chooses the format."""
    if len(found.genes) > MOST_DRAWN:
        raise GerographError(
            f"{len(found.genes):,} genes are too many to draw: the limit is {MOST_DRAWN}. "
            "Lower --hops or --max-partners, or save a table (.tsv, .csv or .xlsx)."
        )
    genes = found.genes.assign(bold=found.genes["hops"] == 0)
    with style.styled():
        style.save(network_figure(genes, found.interactions, found.run), path)


def network_figure(genes: pd.DataFrame, interactions: pd.DataFrame, run: str | None) -> Figure:
    """`genes` has `gene`, `symbol` and `bold`, and with a run, `score` and `known`."""
    ids = pd.Index(genes["gene"])
    ends = np.column_stack([ids.get_indexer(interactions[end]) for end in ("gene", "partner")])
    pairs, first, networks = np.unique(ends, axis=0, return_index=True, return_counts=True)
    bold = genes["bold"].to_numpy()
    labels = [style.label(symbol, _LONGEST_LABEL) for symbol in genes["symbol"]]
    widths = [style.text_width(text, bold=b) for text, b in zip(labels, bold, strict=True)]
    boxes = np.array([(max(w, _NODE), _NODE + _LABEL_HEIGHT + 2) for w in widths]) + _GAP

    side = min(440.0, 85 * np.sqrt(len(genes)))
    centres = place(pairs, boxes, (side, 0.7 * side))
    points = centres + np.array([0, _LABEL_HEIGHT / 2])
    arcs = _arcs(points[pairs])
    figure, axes = _canvas(np.vstack([centres - boxes / 2, centres + boxes / 2, *arcs]))
    if "weights" in interactions:
        key = _draw_age_links(axes, arcs, interactions.iloc[first])
    else:
        key = _draw_links(axes, arcs, networks)
    key = [*_draw_nodes(figure, axes, points, genes, run), *key]
    for (x, y), text, is_bold in zip(points, labels, bold, strict=True):
        axes.text(
            *(x, y - _NODE / 2 - 2.5, text),
            ha="center",
            va="top",
            weight="bold" if is_bold else "normal",
            bbox={"boxstyle": "square,pad=0.05", "fc": "white", "ec": "none", "alpha": 0.8},
        )
    if key:
        figure.legend(handles=key, loc="lower left", ncols=(len(key) + 1) // 2, columnspacing=1)
    return figure


def _canvas(drawn: Floats) -> tuple[Figure, Axes]:
    """One unit is one point: the figure grows with the network, and the type stays readable."""
    low, high = drawn.min(axis=0) - _MARGIN, drawn.max(axis=0) + _MARGIN
    spare = max(0, _LEAST_WIDTH - (high[0] - low[0])) / 2
    low, high = low - (spare, _KEY_HEIGHT), high + np.array([spare, 0])
    width, height = (high - low) / style.POINTS_PER_INCH
    figure, axes = style.panel(width, height, left=0, bottom=0, right=0, top=0)
    axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    axes.set_axis_off()
    return figure, axes


def _draw_links(axes: Axes, arcs: Floats, networks: Integers) -> list[Line2D]:
    # The more links there are, the fainter each is, or they would hide the genes.
    strength = float(np.clip(np.sqrt(50 / max(len(arcs), 1)), 0.08, 1))
    key = []
    for chosen, name, colour, width in (
        (networks == 1, "in one network", style.PALE, 0.6),
        (networks > 1, "in several networks", style.GREY, 0.8),
    ):
        if chosen.any():
            lines = list(arcs[chosen])
            axes.add_collection(
                LineCollection(lines, colors=colour, linewidths=width, alpha=strength, zorder=1)
            )
            key.append(Line2D([], [], color=colour, lw=width, label=f"interaction {name}"))
    return key


def _draw_age_links(axes: Axes, arcs: Floats, links: pd.DataFrame) -> list[Line2D]:
    """The further a value is from zero, the wider its link. A trend that may be chance is pale."""
    if "trend" in links:
        values, is_clear = links["trend"].to_numpy(), links["trend_fdr"].to_numpy() < NOTABLE_FDR
        up, down = "weight rises with age", "weight falls with age"
    else:
        values, is_clear = links["age_weight"].to_numpy(), links["weights"].notna().to_numpy()
        up, down = "more flux than at even expression", "less flux"
    is_measured = links["weights"].notna().to_numpy()
    sizes = np.nan_to_num(np.abs(values))
    widths = 0.3 + 1.7 * (sizes / max(1, sizes.max(initial=0))) ** 2
    key = []
    for chosen, name, colour, dashes in (
        (is_clear & (values >= 0), up, style.VERMILION, "-"),
        (is_clear & (values < 0), down, style.BLUE, "--"),
        (is_measured & ~is_clear, f"no trend at FDR < {NOTABLE_FDR}", style.PALE, "-"),
        (~is_measured, NOT_MEASURED, style.GREY, ":"),
    ):
        if chosen.any():
            lines = LineCollection(list(arcs[chosen]), colors=colour, linestyles=dashes, zorder=1)
            axes.add_collection(lines).set(linewidth=widths[chosen], alpha=0.7)
            key.append(Line2D([], [], color=colour, ls=dashes, label=name))
    return key


def _arcs(ends: Floats) -> Floats:
    """Slightly bent: a straight link past a third gene would look like two links to it."""
    start, span = ends[:, :1], ends[:, 1:] - ends[:, :1]
    along = np.linspace(0, 1, 13)[:, None]
    return np.asarray(start + along * span + 0.3 * along * (1 - along) * span[..., ::-1] * (-1, 1))


def _draw_nodes(
    figure: Figure, axes: Axes, points: Floats, genes: pd.DataFrame, run: str | None
) -> list[Line2D]:
    if run is None:
        colours = np.where(genes["bold"], style.BLUE, "white").tolist()
        axes.scatter(
            points[:, 0], points[:, 1], s=_NODE**2, c=colours, ec=style.INK, lw=0.7, zorder=2
        )
        return []

    scores, known = genes["score"].to_numpy(np.float64), genes["known"].to_numpy()
    unscored = np.isnan(scores)
    scale = ScalarMappable(Normalize(0, scores[~unscored].max(initial=1e-6)), _SCORE_COLOURS)
    fills = scale.to_rgba(np.nan_to_num(scores))
    fills[unscored] = 1
    key = []
    for chosen, name, marker, size, outline, width in (
        (~known & ~unscored, "candidate", "o", _NODE, style.INK, 0.6),
        (known, "known gene", "D", 0.85 * _NODE, style.VERMILION, 1.4),
        (~known & unscored, "not scored", "s", 0.7 * _NODE, style.GREY, 0.8),
    ):
        if chosen.any():
            x, y = points[chosen].T
            axes.scatter(x, y, size**2, fills[chosen], marker=marker, ec=outline, lw=width)
            key.append(Line2D([], [], ls="", marker=marker, mfc="white", mec=outline, label=name))
    if not unscored.all():
        _draw_scale(figure, scale, run)
    return key


def _draw_scale(figure: Figure, scale: ScalarMappable, run: str) -> None:
    width, height = figure.get_size_inches() * style.POINTS_PER_INCH
    bar = figure.add_axes((1 - 140 / width, 18 / height, 120 / width, 6 / height))
    figure.colorbar(scale, bar, orientation="horizontal")
    top = scale.get_clim()[1]
    bar.set_xticks([0, top / 2, top], [f"{value:.2g}" for value in (0, top / 2, top)])
    bar.tick_params(length=2, pad=2)
    bar.set_title(style.label(f"Score in {run}", 140), size=style.FONT_SIZE, pad=3)
