"""Draws example modules with their longevity genes."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from scipy import sparse

from gerograph.network.graphs import edge_ends
from gerograph.network.modules.search import Landscape
from gerograph.report import style
from gerograph.report.network_layout import place
from gerograph.studies.modules.catalogue import longevity_genes
from gerograph.studies.modules.inputs import Inputs
from gerograph.studies.modules.outcome import Outcome
from gerograph.studies.modules.pools import age_trends

MOST_MODULES, MOST_GENES, MOST_KNOWN = 6, 16, 8
_COLUMNS, _PANEL_HEIGHT = 2, 2.6
_ROOM, _MARGIN = (210.0, 140.0), np.array([30, 20])  # points


def modules_figure(outcome: Outcome) -> Figure:
    modules = outcome.catalogue.modules
    modules = modules[modules["redundant_with"].isna()]
    order = np.argsort([-len(genes) for genes in modules["longevity_genes"]], kind="stable")
    shown = modules.iloc[order[:MOST_MODULES]].to_dict("records")
    rows = -(-len(shown) // _COLUMNS)
    figure = Figure((style.PAGE_WIDTH, _PANEL_HEIGHT * rows))
    grid = figure.add_gridspec(rows, _COLUMNS, left=0, right=1, bottom=0, top=1 - 0.1 / rows)
    grid.update(wspace=0.02, hspace=0.12)
    for number, module in enumerate(shown):
        axes = figure.add_subplot(grid[number])
        _draw(axes, outcome.inputs, outcome.catalogue.members[module["name"]].tolist())
        course = "rises" if module["trend"] > 0 else "falls"
        title = f"{module['name']}: {module['size']} genes; {course} with age"
        axes.set_title(f"{title} ({module['trend']:+.2f})", size=style.FONT_SIZE, weight="bold")
    return figure


def _draw(axes: Axes, inputs: Inputs, members: list[int]) -> None:
    known = inputs.genes.isin(longevity_genes(inputs))
    first = [node for node in members if known[node]][:MOST_KNOWN]
    nodes = np.array(list(dict.fromkeys(first + members))[:MOST_GENES])
    links, z = sparse.csr_array(inputs.adjacency[nodes][:, nodes]), inputs.train.z[nodes]
    links.sort_indices()
    links.data = Landscape.of(links, z).weights
    pairs = np.column_stack(edge_ends(links))
    labels = [style.label(symbol, 60) for symbol in inputs.symbols[nodes]]
    points = place(pairs, np.array([(style.text_width(text) + 4, 22) for text in labels]), _ROOM)

    widths = 1.6 * links.toarray()[pairs[:, 0], pairs[:, 1]]
    lines = LineCollection(list(points[pairs]), colors=style.PALE, lw=widths, alpha=0.6, zorder=1)
    axes.add_collection(lines)
    sizes = 10 + 80 * np.abs(age_trends(z, inputs.train.ages))
    fills = np.where(known[nodes], style.GREEN, "white").tolist()
    axes.scatter(points[:, 0], points[:, 1], sizes, fills, ec=style.INK, lw=0.6, zorder=2)
    for point, text in zip(points, labels, strict=True):
        axes.annotate(
            text, point, (0, -6), textcoords="offset points", ha="center", va="top", size=7
        )
    centre, half = (points.max(axis=0) + points.min(axis=0)) / 2, np.ptp(points, axis=0) / 2
    low, high = (centre + side * (np.maximum(half, (90, 55)) + _MARGIN) for side in (-1, 1))
    axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    axes.set_axis_off()
