"""Graphs on which the network measures are compared with other implementations."""

import networkx as nx
import numpy as np
import pytest

from gerograph.network.graphs import undirected


def _apart(*parts):
    return nx.disjoint_union_all(parts)


def _shuffled(graph):
    names = np.random.default_rng(0).permutation(len(graph)).tolist()
    return nx.relabel_nodes(graph, dict(zip(graph, names, strict=True)))


GRAPHS = {
    "no edges": nx.empty_graph(3),
    "pair": nx.path_graph(2),
    "star": nx.star_graph(5),
    "chain": nx.path_graph(70),
    "clique": nx.complete_graph(7),
    "grid": nx.grid_2d_graph(9, 10),
    "tree": nx.random_labeled_tree(60, seed=1),
    "hubs": nx.powerlaw_cluster_graph(90, 2, 0.5, seed=2),
    "dense": nx.gnp_random_graph(40, 0.4, seed=3),
    "islands": _apart(nx.star_graph(3), nx.path_graph(2), nx.empty_graph(2), nx.wheel_graph(9)),
    **{f"sparse {seed}": nx.gnm_random_graph(80, 50 + 20 * seed, seed) for seed in range(4)},
}
each_graph = pytest.mark.parametrize("graph", [*map(_shuffled, GRAPHS.values())], ids=list(GRAPHS))


def as_csr(graph, weights=1.0):
    return undirected(len(graph), *np.array(graph.edges, int).reshape(-1, 2).T, weights)


def per_node(values):
    return [values[node] for node in range(len(values))]


def assert_close(found, expected, name=""):
    np.testing.assert_allclose(found, expected, rtol=1e-9, atol=1e-11, err_msg=name)
