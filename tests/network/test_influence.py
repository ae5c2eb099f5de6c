import networkx as nx
import numpy as np
import pytest

from gerograph.network.influence import influences


def by_deletion(graph, source, target):
    below = nx.descendants(graph, source)
    if target not in below:
        return 0
    rest = graph.copy()
    rest.remove_nodes_from(nx.ancestors(graph, target) & (below | {source}))
    return 1 / (1 + len(nx.ancestors(rest, target)))


def test_only_ways_around_the_source_dilute_it():
    starts, ends = np.array([(0, 1), (1, 2), (3, 2), (4, 3), (5, 0), (2, 6)]).T
    assert influences(7, starts, ends, np.array([0])).tolist() == [[0, 1, 1 / 3, 0, 0, 0, 1]]


@pytest.mark.parametrize("edges", [0, 10, 18, 25, 60])
def test_it_equals_the_definition_on_graphs_with_cycles(edges):
    graph = nx.gnm_random_graph(15, edges, seed=edges, directed=True)
    starts, ends = np.array(graph.edges, int).reshape(-1, 2).T
    expected = [[by_deletion(graph, source, target) for target in graph] for source in graph]
    assert influences(15, starts, ends, np.arange(15)).tolist() == expected
