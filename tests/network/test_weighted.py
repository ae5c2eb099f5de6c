import igraph
import networkx as nx
import numpy as np
import pytest
from measured_graphs import as_csr, assert_close, each_graph

from gerograph import GerographError
from gerograph.network.spectral import eigenvector
from gerograph.network.weighted import weighted_centrality

DRAWS = {
    "distinct": lambda rng, count: rng.uniform(0.01, 1, count),
    "tied": lambda rng, count: 10 / rng.integers(1, 4, count),  # 0.1 + 0.2 must tie with 0.3
    "equal": lambda rng, count: np.full(count, 0.7),
    "wide": lambda rng, count: 10 ** rng.uniform(-2, 2, count),
}


def check_against_igraph(graph, draw):
    weights, others = draw(np.random.default_rng(0), graph.number_of_edges()), len(graph) - 1
    peer = igraph.Graph(len(graph), list(graph.edges))
    distances = np.nan_to_num(peer.distances(weights=1 / weights), posinf=0)
    found = weighted_centrality(as_csr(graph, weights))
    assert_close(found["strength"], peer.strength(weights=weights))
    assert_close(found["clustering"], peer.transitivity_local_undirected(None, "zero", weights))
    reach, sums = (distances > 0).sum(axis=0), distances.sum(axis=0)
    assert_close(found["closeness"], reach**2 / others / np.where(sums > 0, sums, 1))
    pairs = others * (others - 1) / 2
    assert_close(found["betweenness"] * pairs, peer.betweenness(weights=1 / weights))
    dense, vector = as_csr(graph, weights).toarray(), found["eigenvector"]
    assert_close(dense @ vector, np.linalg.eigvalsh(dense)[-1] * vector)
    assert vector.max() == dense.any()


@each_graph
@pytest.mark.parametrize("draw", DRAWS.values(), ids=list(DRAWS))
def test_weighted_measures_equal_igraph(graph, draw):
    check_against_igraph(graph, draw)


def test_a_graph_of_several_tasks():
    check_against_igraph(nx.gnm_random_graph(600, 1100, seed=0), DRAWS["tied"])


def test_equal_components_share_the_eigenvector():
    graph = nx.disjoint_union_all([nx.cycle_graph(3), nx.path_graph(5), nx.cycle_graph(4)])
    assert_close(eigenvector(as_csr(graph)), [1] * 3 + [0] * 5 + [1] * 4)


def test_only_the_measures_asked_for_are_computed():
    found = weighted_centrality(as_csr(nx.path_graph(3), [1e-9, 1]), ["strength"])
    assert list(found) == ["strength"]


@pytest.mark.parametrize(
    ("weight", "cause"),
    [(0, "positive"), (-1, "positive"), (np.nan, "finite"), (1e-9, r"factor of 1e\+09")],
)
def test_unusable_weights_are_refused(weight, cause):
    with pytest.raises(GerographError, match=cause):
        weighted_centrality(as_csr(nx.path_graph(3), [weight, 1]))
