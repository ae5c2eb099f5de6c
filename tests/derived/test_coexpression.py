import numpy as np
import pytest
from dataset_world import edges, load, matrix_lines, with_genes
from scipy import stats

from gerograph import GerographError
from gerograph.derived import coexpression
from gerograph.network import strongest

COUNTS = np.random.default_rng(0).geometric(0.02, (30, 12)).astype(float)


@pytest.fixture
def loaded(workspace, monkeypatch):
    monkeypatch.setattr(coexpression, "CELLS_AT_ONCE", 7 * len(COUNTS))
    load(with_genes(workspace), "expression", *matrix_lines(COUNTS), restricted=True)
    return workspace


@pytest.mark.parametrize("method", ["spearman", "pearson"])
@pytest.mark.parametrize(("partners", "least"), [(3, None), (None, 0.4), (2, 0.5), (None, -1)])
def test_agrees_with_scipy(loaded, method, partners, least):
    loaded.coexpress("data", name="net", method=method, partners=partners, min_score=least)
    logs = np.log2(COUNTS + 1)
    scores = {
        "spearman": stats.spearmanr(COUNTS, axis=1).statistic,
        "pearson": stats.pearsonr(logs[:, None], logs[None], axis=2).statistic,
    }[method].round(10)
    expected = {}
    for a, row in enumerate(scores, 1):
        others = sorted((-r, str(b)) for b, r in enumerate(row, 1) if b != a and r >= (least or 0))
        expected |= {tuple(sorted((a, int(b)))): -r for r, b in others[:partners]}
    assert edges(loaded, "net") == pytest.approx(expected)


def test_genes_with_gaps_or_without_variation_are_left_out(loaded):
    values = COUNTS[:6].copy()
    values[0, 0], values[1], values[2, 2:], values[:, 5] = np.nan, 7, 0, np.nan
    load(loaded, "expression", *matrix_lines(values))
    loaded.coexpress("data", name="net", min_score=-1)
    assert set(edges(loaded, "net")) == {(4, 5), (4, 6), (5, 6)}


def test_the_command_keeps_the_terms_and_goes_stale(loaded, cli):
    (layer,) = cli(loaded, "coexpress", "--expression", "data", "--partners", 2, "--json")["layers"]
    assert (layer["name"], layer["read"], layer["restricted"]) == ("data-coexpression", 60, True)
    load(loaded, "expression", *matrix_lines(COUNTS + 1))
    assert [layer.name for layer in loaded.layers() if layer.stale] == ["data-coexpression"]


def test_refusals(loaded, monkeypatch):
    load(loaded, "expression", *matrix_lines(COUNTS[:, :4]), name="few")
    load(loaded, "table", *matrix_lines(COUNTS), name="table")
    monkeypatch.setattr(strongest, "MOST_EDGES", 100)
    for name, options, cause in (
        ("few", {}, "4 samples"),
        ("table", {}, "not an expression matrix"),
        ("dta", {}, "Did you mean 'data'"),
        ("data", {"min_score": 0.999}, "No two genes"),
        ("data", {"method": "kendall"}, "method"),
        ("data", {}, "over 100 edges"),
    ):
        with pytest.raises(GerographError, match=cause):
            loaded.coexpress(name, **options)
