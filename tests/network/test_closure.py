import networkx as nx
import numpy as np
import pytest

from gerograph.network.closure import reachable_pairs


@pytest.mark.parametrize("seed", range(10))
def test_equals_networkx_on_graphs_with_cycles(seed):
    graph = nx.gnm_random_graph(40, 5 * seed + 1, seed=seed, directed=True)
    starts, ends = np.array(graph.edges).T
    found = set(zip(*reachable_pairs(starts, ends, 40), strict=True))
    assert found == set(nx.transitive_closure(graph, reflexive=True).edges)
