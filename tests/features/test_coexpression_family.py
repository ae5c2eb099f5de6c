import numpy as np
import pytest
from dataset_world import entrez, load, matrix_lines, with_genes

from gerograph.features import coexpression


def test_rows_are_pearson_correlations_and_unusable_genes_are_missing(workspace, monkeypatch):
    values = np.random.default_rng(0).normal(8, 1, (10, 9)).round(3)
    values[2], values[4, 0] = 7, np.nan
    values[6] = 8 + 3 * (values[6] - 8)
    load(with_genes(workspace, 12), "expression", *matrix_lines(values), scale="log2")

    found = workspace.features("coexpression", dataset="data")
    rows = [entrez(gene) - 1 for gene in found.genes]
    columns = [int(name.split(":")[-1]) - 1 for name in found.columns]
    usable = [0, 1, 3, 5, 6, 7, 8, 9]
    expected = np.full((12, 12), np.nan)
    expected[np.ix_(usable, usable)] = np.corrcoef(values[usable])
    assert sorted(columns) == usable
    assert found.matrix.toarray() == pytest.approx(expected[np.ix_(rows, columns)], nan_ok=True)

    monkeypatch.setattr(coexpression, "MOST_CELLS", 50)
    monkeypatch.setattr(coexpression, "PARTNERS_IF_TOO_MANY", 1)
    assert workspace.features("coexpression").columns == ["coexpression:data:NCBIGene:7"]
