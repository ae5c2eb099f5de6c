from types import SimpleNamespace

import networkx as nx
import numpy as np
import pandas as pd
import psutil
import pytest
from measured_graphs import as_csr, assert_close, each_graph, per_node
from scipy import sparse
from scipy.sparse import linalg

from gerograph import GerographError
from gerograph.network.centrality import uninet
from gerograph.network.graphs import undirected
from gerograph.network.markov import markov
from gerograph.network.ppi_measures import ppi_measures
from gerograph.network.subgraph import log_subgraph


def by_definition(graph, node):
    def within(start, distance):
        return len(nx.single_source_shortest_path_length(graph, start, distance)) - 1

    own, around = graph.degree[node], [graph.degree[other] for other in graph[node]]
    others = sorted(nx.node_connected_component(graph, node) - {node})
    steps = nx.to_numpy_array(graph, others) / np.array([graph.degree[n] for n in others])[:, None]
    times = np.linalg.solve(np.eye(len(others)) - steps, np.ones(len(others)))
    return {
        "diffusion": own + sum(around),
        "geodesic_k_path": within(node, 3),
        "leverage": np.mean([(own - other) / (own + other) for other in around] or 0),
        "lobby": max(h for h in range(own + 1) if sum(other >= h for other in around) >= h),
        "markov": graph.subgraph([node, *others]).size() / graph.size() / times.mean()
        if others
        else 0,
        "mnc": max(map(len, nx.connected_components(graph.subgraph(graph[node]))), default=0),
        "semilocal": sum(within(far, 2) for near in graph[node] for far in graph[near]),
    }


@each_graph
def test_the_measures_follow_their_definitions(graph):
    found, shared = ppi_measures(as_csr(graph)), uninet(as_csr(graph))
    assert len(found) == 17
    nodes = list(range(0, len(graph), 1 + len(graph) // 20))
    for name, values in pd.DataFrame([by_definition(graph, node) for node in nodes]).items():
        assert_close(found[name][nodes], values, name)
    assert_close(np.exp(found["log_subgraph"]), per_node(nx.subgraph_centrality(graph)))
    if graph.edges:
        drops = nx.laplacian_centrality(graph, normalized=False)
        assert_close(found["laplacian"], per_node(drops))
    for name in ("degree", "betweenness", "closeness", "k_core", "clustering"):
        assert_close(found[name], shared[name], name)
    for name in ("eccentricity", "topological_coefficient"):
        known = shared[name] > 0
        assert_close(found[f"reciprocal_{name}"][known], 1 / shared[name][known], name)


def with_chain(graph, length):
    nx.add_path(graph, range(len(graph) - 1, len(graph) + length))
    return graph


LARGER = {
    "hubs": nx.barabasi_albert_graph(400, 3, seed=0),
    "core and chain": with_chain(nx.gnp_random_graph(220, 0.3, seed=0), 30),
    "twin cliques": nx.barbell_graph(60, 100),
    "small core and chain": nx.lollipop_graph(90, 40),
    "bipartite": nx.complete_bipartite_graph(20, 230),
    "star": nx.star_graph(250),
    "ring": nx.cycle_graph(300),
}


@pytest.mark.parametrize("graph", LARGER.values(), ids=list(LARGER))
def test_subgraph_centrality_is_exact_even_far_from_the_core(graph):
    # Squaring a short series adds only positive numbers, so the smallest cells are accurate too.
    small = as_csr(graph).toarray() / 2**12
    power = np.eye(len(graph))
    for k in range(10, 0, -1):
        power = np.eye(len(graph)) + small @ power / k
    expected = np.log(np.linalg.matrix_power(power, 2**12).diagonal())
    np.testing.assert_allclose(log_subgraph(as_csr(graph)), expected, atol=2e-9, rtol=0)


def test_subgraph_centrality_does_not_overflow():
    size = 750
    clique = sparse.csr_array(1 - np.eye(size))
    assert_close(log_subgraph(clique), [size - 1 - np.log(size)] * size)


def test_markov_centrality_of_a_graph_of_many_blocks():
    graph = as_csr(nx.barabasi_albert_graph(700, 4, seed=0))
    steps = graph.toarray() / graph.sum(axis=1)[:, None]
    stationary = graph.sum(axis=1) / graph.sum()
    fundamental = np.linalg.inv(np.eye(700) - steps + stationary)
    times = (fundamental.diagonal() - fundamental) / stationary
    assert_close(markov(graph), 699 / times.sum(axis=0))


@pytest.mark.parametrize(("measure", "work"), [(ppi_measures, "Markov"), (uninet, "Shortest")])
def test_work_that_would_not_fit_is_refused(monkeypatch, measure, work):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=1000))
    with pytest.raises(GerographError, match=f"{work} .* memory"):
        measure(as_csr(nx.cycle_graph(50)))


def test_a_lone_pair_has_the_values_in_the_authors_table(shared_data):
    """Their network was not released, but a gene with an eccentricity of 1 here is in a pair."""
    theirs = pd.read_csv(shared_data / "dr/paper2022/PPImeasuresDataset.csv", index_col=0)
    names = {
        "Eccentricity": "reciprocal_eccentricity",
        "Geokpath": "geodesic_k_path",
        "Kcore": "k_core",
        **{name: name.lower() for name in ("Laplacian", "Leverage", "Lobby", "Mnc", "Semilocal")},
    }
    ours = ppi_measures(as_csr(nx.path_graph(2)))
    assert theirs.loc["MSTN", list(names)].tolist() == [ours[name][0] for name in names.values()]


def test_subgraph_centrality_on_biogrid_equals_scipys_exponential(shared_data):
    pairs = np.loadtxt(shared_data / "human/ppi/biogrid_human_entrez.milieu.txt.gz", int)
    genes, ends = np.unique(pairs, return_inverse=True)
    graph = undirected(len(genes), *ends.T)
    found = log_subgraph(graph)
    nodes = np.argsort(found)[[0, 30, 40, 60, 100, 500, 8000, -1]]
    halfway = linalg.expm_multiply(
        graph / 2, sparse.eye_array(len(genes)).tocsc()[:, nodes].toarray()
    )
    np.testing.assert_allclose(found[nodes], np.log((halfway**2).sum(axis=0)), atol=2e-9, rtol=0)
