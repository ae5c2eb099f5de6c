from itertools import combinations
from math import comb

import networkx as nx
import numpy as np
import pytest
from measured_graphs import as_csr, each_graph, per_node

from gerograph import GerographError
from gerograph.network.graphlets import limits
from gerograph.network.graphlets.catalogue import ORBITS
from gerograph.network.graphlets.static import graphlet_degree_centrality, orbit_counts
from gerograph.network.graphs import undirected


def signature(graph, node):
    """It tells all 73 orbits apart, as a test shows."""

    def surroundings(v):
        return tuple(sorted(graph.degree[u] for u in graph[v]))

    return surroundings(node), tuple(sorted(map(surroundings, graph)))


NUMBERS = {signature(nx.Graph(x.edges), x.root): number for number, x in enumerate(ORBITS)}


def by_listing(graph):
    counts = np.zeros((len(graph), 73), int)
    for size in range(2, 6):
        for nodes in combinations(graph, size):
            part = nx.Graph(pair for pair in combinations(nodes, 2) if graph.has_edge(*pair))
            if len(part) == size and nx.is_connected(part):
                for node in nodes:
                    counts[node, NUMBERS[signature(part, node)]] += 1
    return counts


@pytest.mark.parametrize(("size", "orbits"), [(4, 15), (5, 73)])
def test_the_counts_are_orcas(shared_data, size, orbits):
    folder = shared_data / "checks/orca"
    (nodes, _), *edges = np.loadtxt(folder / "graph.in", int)
    found = orbit_counts(undirected(nodes, *np.transpose(edges)), orbits)
    np.testing.assert_array_equal(found, np.loadtxt(folder / f"node-{size}.out", int))


@pytest.mark.parametrize("density", [0.1, 0.3, 0.5, 0.8])
def test_the_counts_are_those_of_listing_every_set(density):
    assert len(NUMBERS) == 73
    graph = nx.gnp_random_graph(12, density, seed=1)
    np.testing.assert_array_equal(orbit_counts(as_csr(graph), 73), by_listing(graph))


@each_graph
def test_fifteen_orbits_are_the_first_of_all(graph):
    few = orbit_counts(as_csr(graph))
    np.testing.assert_array_equal(few, orbit_counts(as_csr(graph), 73)[:, :15])
    assert few[:, 3].tolist() == per_node(nx.triangles(graph))


def test_rows_of_several_words():
    counts = orbit_counts(as_csr(nx.complete_graph(70)), 73)
    expected = np.zeros(73, int)
    expected[[0, 3, 14, 72]] = [comb(69, others) for others in range(1, 5)]
    assert (counts == expected).all()


def test_centrality_weighs_the_logarithms():
    centre = graphlet_degree_centrality(orbit_counts(as_csr(nx.star_graph(3)), 73))[0]
    two, three = 1 - np.log([2, 3]) / np.log(73)
    assert centre == pytest.approx(np.log(4) + two * np.log(4) + three * np.log(2))


def test_counts_that_would_overflow_or_take_days_are_refused(monkeypatch):
    with pytest.raises(GerographError, match="60,000 partners"):
        orbit_counts(undirected(60_001, np.zeros(60_000), np.arange(1, 60_001)), 73)
    monkeypatch.setattr(limits, "MOST_STEPS", 1e5)
    with pytest.raises(GerographError, match="Count 15 orbits"):
        orbit_counts(as_csr(nx.complete_graph(40)), 73)
