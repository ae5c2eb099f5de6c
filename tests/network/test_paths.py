import igraph
import networkx as nx
import numpy as np
import pytest
from measured_graphs import as_csr, assert_close, each_graph, per_node
from scipy import sparse

from gerograph import GerographError, parallel
from gerograph.network import paths
from gerograph.network.centrality import uninet
from gerograph.network.hubs import hub_neighbours


def distances_and_counts(graph):
    """The shortest paths between two nodes are the walks of their distance."""
    adjacency = nx.to_numpy_array(graph, range(len(graph)))
    counts = walks = np.eye(len(graph))
    distances = np.where(counts, 0, np.inf)
    for length in range(1, len(graph)):
        walks = walks @ adjacency * np.isinf(distances)
        distances[walks > 0], counts = length, counts + walks
    return distances, counts


def topological_coefficient(graph, node):
    shared = [
        len(common) + graph.has_edge(node, other)
        for other in graph
        if other != node and (common := set(graph[node]) & set(graph[other]))
    ]
    return np.mean(shared) / graph.degree[node] if shared and graph.degree[node] > 1 else 0


@each_graph
def test_the_uninet_measures_equal_networkx_and_brute_force(graph):
    distances, counts = distances_and_counts(graph)
    joined = np.isfinite(distances) & (distances > 0)
    finite, nodes = np.where(joined, distances, 0), range(len(graph))
    diameter = max(finite.max(), 1)

    def stress(node):
        through = np.add.outer(distances[node], distances[node]) == distances
        ends = counts[node] * joined[node]
        return (np.outer(ends, ends) * through).sum()

    expected = {
        "degree": per_node(graph.degree),
        "eccentricity": finite.max(axis=0),
        "k_core": per_node(nx.core_number(graph)),
        "average_shortest_path": finite.sum(axis=0) / np.maximum(joined.sum(axis=0), 1),
        "betweenness": per_node(nx.betweenness_centrality(graph)),
        "closeness": per_node(nx.closeness_centrality(graph)),
        "clustering": per_node(nx.clustering(graph)),
        "neighbourhood_connectivity": per_node(nx.average_neighbor_degree(graph)),
        "radiality": ((diameter + 1 - finite) * joined).sum(axis=0) / diameter / (len(graph) - 1),
        "stress": [stress(node) for node in nodes],
        "topological_coefficient": [topological_coefficient(graph, node) for node in nodes],
    }
    found = uninet(as_csr(graph))
    assert list(found) == list(expected)
    for name, values in expected.items():
        assert_close(found[name], values, name)
    assert_close(paths.eccentricity(as_csr(graph))["eccentricity"], expected["eccentricity"])


def test_many_tasks_give_igraphs_answer_on_any_number_of_threads(monkeypatch):
    graph = nx.gnm_random_graph(900, 1500, seed=0)
    found = paths.shortest_path_measures(as_csr(graph, weights=0.3))  # weights are ignored
    peer = igraph.Graph(len(graph), list(graph.edges))
    assert_close(found["betweenness"], peer.betweenness())
    assert_close(found["eccentricity"], peer.eccentricity())
    assert_close(found["distance_sum"], np.nan_to_num(peer.distances(), posinf=0).sum(axis=0))
    monkeypatch.setattr(parallel, "thread_count", lambda: 1)
    for name, values in paths.shortest_path_measures(as_csr(graph)).items():
        assert (values == found[name]).all()


@pytest.mark.parametrize("edges", [0, 60, 150, 600])
def test_directed_graphs(edges):
    graph = nx.gnm_random_graph(70, edges, seed=edges, directed=True)
    graph.add_edge(3, 3)
    matrix = sparse.csr_array(nx.to_numpy_array(graph))
    expected = per_node(nx.betweenness_centrality(graph, normalized=False))
    assert_close(paths.directed_betweenness(matrix)["betweenness"], expected)
    distances = np.nan_to_num(distances_and_counts(graph)[0], posinf=0)
    chosen = np.random.default_rng(0).random(distances.shape) < 0.3
    for sources, counted in ((None, distances), (chosen, distances * chosen)):
        found = paths.distance_sums(matrix, sources)
        assert_close(found["distance_sum"], counted.sum(axis=0))
        assert_close(found["reach"], (counted > 0).sum(axis=0))


def test_a_graph_with_no_nodes_has_empty_columns():
    empty = as_csr(nx.Graph())
    assert {len(values) for values in uninet(empty).values()} == {0}
    assert hub_neighbours(empty, 3) == {}


def test_path_counts_that_overflow_are_refused():
    diamonds = nx.Graph(
        (3 * link + end, 3 * link + side)
        for link in range(1030)
        for end in (0, 3)
        for side in (1, 2)
    )
    with pytest.raises(GerographError, match="too many shortest paths"):
        paths.shortest_path_measures(as_csr(diamonds))


@pytest.mark.parametrize(("m", "hubs"), [(1, "2"), (2, "201"), (3, "201"), (99, "2013")])
def test_hubs_include_ties_and_no_isolated_node(m, hubs):
    graph = nx.Graph([(0, 1), (0, 2), (1, 2), (2, 3)])
    graph.add_node(4)
    found = hub_neighbours(as_csr(graph, weights=0.5), m)
    assert list(found) == list(hubs)
    for hub, column in found.items():
        assert column.tolist() == [graph.has_edge(int(hub), node) for node in range(5)]
