from itertools import combinations
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from gerograph import GerographError
from gerograph.explore.neighbourhood import Neighbourhood
from gerograph.report import style
from gerograph.report.network_figure import MOST_DRAWN, network_figure, save_neighbourhood


def star(count, *, more=0, run=None, symbols=None):
    """A hub and its partners, with `more` random links among them."""
    rng = np.random.default_rng(0)
    ids = [f"g{n}" for n in range(count)]
    symbols = symbols or [f"{'ABCDEFGH'[: 1 + n % 8]}{n}" for n in range(count)]
    genes = pd.DataFrame({"gene": ids, "symbol": symbols, "hops": np.sign(range(count))})
    if run:
        genes = genes.assign(score=rng.random(count), known=rng.random(count) < 0.2)
        genes.loc[1:1, ["score", "known"]] = np.nan, False
    pairs = [(0, n) for n in range(1, count)]
    pairs += [sorted(rng.choice(count, 2, replace=False)) for _ in range(more)]
    links = pd.DataFrame([(ids[a], ids[b]) for a, b in pairs], columns=["gene", "partner"])
    return Neighbourhood(genes, links, run, 0)


def texts_of(path):
    return [x.text for x in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize(
    ("count", "more", "cut"), [(1, 0, 0), (2, 0, 0), (26, 200, 0), (26, 0, 20), (300, 0, 0)]
)
def test_every_label_is_inside_the_figure_and_clear_of_the_others(count, more, cut):
    found = star(count, more=more, run="r")
    with style.styled():
        figure = network_figure(found.genes.assign(bold=True), found.interactions[cut:], "r")
        renderer = FigureCanvasAgg(figure).get_renderer()
        boxes = [text.get_window_extent(renderer) for text in figure.axes[0].texts]

    assert len(boxes) == count
    assert all(figure.bbox.contains(*box.p0) and figure.bbox.contains(*box.p1) for box in boxes)
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert max(figure.get_size_inches()) < 25


@pytest.mark.parametrize("run", [None, "run"])
@pytest.mark.parametrize(
    ("name", "start"), [("n.png", b"\x89PNG"), ("n.SVG", b"<?xml"), ("n.pdf", b"%PDF")]
)
def test_formats(tmp_path, awkward, name, start, run):
    symbols = list(awkward.symbols)
    save_neighbourhood(star(len(symbols), run=run, symbols=symbols), tmp_path / name)

    assert [path.name for path in tmp_path.iterdir()] == [name]
    assert (tmp_path / name).read_bytes().startswith(start)


def test_names_stay_text_whatever_the_users_matplotlib_settings(tmp_path, awkward):
    symbols = [*awkward.symbols, "bell\x07\n1", "W" * 5000]
    with matplotlib.rc_context({"text.usetex": True}):
        save_neighbourhood(star(len(symbols), symbols=symbols), tmp_path / "n.svg")
        assert matplotlib.rcParams["text.usetex"]

    texts = texts_of(tmp_path / "n.svg")
    assert {*awkward.symbols, "bell  1"} <= set(texts)
    assert max(map(len, texts)) < 40


def test_too_many_genes_are_refused(tmp_path):
    with pytest.raises(GerographError, match="401 genes are too many to draw: the limit is 400"):
        save_neighbourhood(star(MOST_DRAWN + 1), tmp_path / "n.png")
    assert not list(tmp_path.iterdir())


def test_a_workspaces_neighbourhood_is_drawn_with_the_runs_scores(trained, tmp_path):
    found = trained.neighbourhood("G1", out=tmp_path / "n.svg")

    assert {*found.genes["symbol"], "Score in known"} <= set(texts_of(tmp_path / "n.svg"))
