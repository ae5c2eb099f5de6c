import networkx as nx
import numpy as np
import pytest

from gerograph.network.graphs import edge_ends, undirected
from gerograph.network.netwalk import netwalk
from gerograph.network.walks import restart_walk


def random_graph(seed, size=40, edges=45):
    """Several components, and some nodes with no edge."""
    rng = np.random.default_rng(seed)
    return undirected(size, *rng.integers(size, size=(2, edges))), rng


def dense_flux(adjacency, level):
    around = adjacency @ level
    steps = adjacency * level / np.where(around > 0, around, 1)[:, None]
    visits = np.linalg.solve(np.eye(len(level)) - 0.99 * steps.T, 0.01 * level / level.sum())
    flux = visits[:, None] * steps
    return flux + flux.T


def test_a_graph_has_each_pair_once_and_no_loop():
    graph = undirected(4, [2, 0, 1, 3], [0, 2, 1, 1], [5, 6, 7, 8])
    assert graph.toarray().tolist() == [[0, 0, 5, 0], [0, 0, 0, 8], [5, 0, 0, 0], [0, 8, 0, 0]]
    assert np.column_stack(edge_ends(graph)).tolist() == [[0, 2], [1, 3]]


@pytest.mark.parametrize("seed", range(4))
def test_netwalk_equals_a_dense_solve(seed):
    graph, rng = random_graph(seed)
    levels = 2 ** rng.normal(8, 4, (40, 11))
    even = dense_flux(graph.toarray(), np.ones(40))[edge_ends(graph)]
    expected = [np.log2(dense_flux(graph.toarray(), x)[edge_ends(graph)] / even) for x in levels.T]
    assert netwalk(graph, levels) == pytest.approx(np.transpose(expected), abs=1e-7)
    assert netwalk(graph, np.full((40, 1), 7.0)) == pytest.approx(0, abs=1e-9)


def test_a_walk_is_personalised_pagerank():
    graph, _ = random_graph(5, edges=120)
    seeds = np.flatnonzero(np.diff(graph.indptr))[:3]
    restarts = np.bincount(seeds, minlength=40) / 3
    expected = nx.pagerank(nx.Graph(graph), 0.7, dict.fromkeys(seeds.tolist(), 1), tol=1e-13)
    assert restart_walk(graph, restarts, 0.3) == pytest.approx(list(expected.values()), abs=1e-9)
