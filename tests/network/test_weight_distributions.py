from collections import Counter

import networkx as nx
import numpy as np
import pytest
from scipy import stats

from gerograph.network.graphs import edge_ends, undirected
from gerograph.network.weight_distributions import Weights, merged, neighbourhoods

DISTANCES = {1: [0, 1], 2: [1, 1], 3: [1, 2], 4: [2, 2]}
SIZE, SNAPSHOTS = 24, 4


def temporal_graph(seed):
    rng = np.random.default_rng(seed)
    graph = undirected(SIZE, *rng.integers(SIZE - 1, size=(2, 55)))  # the last node is alone
    return graph, rng.normal(scale=2, size=(graph.nnz // 2, SNAPSHOTS))


def edges_around(graph, node, kind):
    away = nx.shortest_path_length(nx.from_scipy_sparse_array(graph), node)
    pairs = enumerate(zip(*edge_ends(graph), strict=True))
    return [e for e, ends in pairs if sorted(away.get(x, 9) for x in ends) == DISTANCES[kind]]


def cramer_von_mises(sample, background):
    pooled = np.append(sample, background)
    gaps = [(sample <= x).mean() - (background <= x).mean() for x in pooled] if len(sample) else []
    return len(sample) * len(background) / len(pooled) ** 2 * np.square(gaps).sum()


def test_the_oracle_is_scipys_statistic_where_nothing_ties():
    first, second = np.split(np.random.default_rng(0).normal(size=40), [9])
    expected = stats.cramervonmises_2samp(first, second, method="asymptotic").statistic
    assert cramer_von_mises(first, second) == pytest.approx(expected)


@pytest.mark.parametrize("kind", DISTANCES)
@pytest.mark.parametrize("form", ["raw", "rounded", "binned"])
def test_all_three_approaches_equal_brute_force(kind, form):
    graph, raw = temporal_graph(kind)
    raw = raw.round(1) if form == "rounded" else raw
    weights = Weights.of(raw, binned=form == "binned")
    if form == "binned":
        lower_ends = raw.min() + np.arange(100)
        raw = lower_ends[np.digitize(raw, lower_ends) - 1]
    nodes = np.random.default_rng(0).permutation(SIZE)
    around = neighbourhoods(graph, nodes, kind)
    tally, snapshots, values = weights.tally()
    counts = (around @ tally).toarray()
    correlations, deviations = weights.correlations(around), weights.deviations(around)
    for row, node in enumerate(nodes):
        own = raw[edges_around(graph, node, kind)].T
        found = {(snapshots[c], values[c]): counts[row, c] for c in np.flatnonzero(counts[row])}
        assert found == Counter((place, x) for place in range(SNAPSHOTS) for x in own[place])
        by_weight = (own[:, :, None] == np.unique(raw)).sum(axis=1)
        expected = np.corrcoef(by_weight)[np.triu_indices(SNAPSHOTS, 1)] if own.size else 0
        np.testing.assert_allclose(correlations[row], expected, atol=1e-12)
        expected = [cramer_von_mises(sample, raw.ravel()) for sample in own]
        np.testing.assert_allclose(deviations[row], expected, atol=1e-10)


def test_merged_columns_stand_for_exactly_those_they_replace():
    tally = Weights.of(temporal_graph(0)[1].round(1)).tally()[0]
    fewer, copies = merged(tally)
    assert fewer.shape[1] < tally.shape[1]
    restored = fewer.toarray().repeat(copies.astype(int), axis=1)
    assert sorted(restored.T.tolist()) == sorted(tally.toarray().T.tolist())
