import networkx as nx
import numpy as np
import pytest

from gerograph.graph_schema.signalling import TOPOLOGY
from gerograph.network.directed import reaching
from gerograph.network.target_features import SignalFlow, dense_ranks, target_features


def by_definition(graph):
    plain, size = graph.to_undirected(), len(graph)
    distance = dict(nx.all_pairs_shortest_path_length(plain))
    betweenness = nx.betweenness_centrality(graph, normalized=False)

    def share(pairs):
        pairs = [(a, b) for a, b in pairs if a != b]
        return np.mean([graph.has_edge(*pair) for pair in pairs]) if pairs else 0

    for u in graph:
        into, out, above = graph.pred[u], graph.succ[u], nx.ancestors(graph, u)
        onward = [
            graph.out_degree[v] / (graph.degree[v] - 1) for v in plain[u] if graph.degree[v] > 1
        ]
        mean_distance = np.mean([distance[u][v] for v in above] or [1])
        yield {
            "in_degree": len(into),
            "out_degree": len(out),
            "total_degree": graph.degree[u],
            "closeness": 1 / (sum(distance[u].values()) or np.inf),
            "eccentricity": 1 / (max(distance[u].values()) or np.inf),
            "betweenness": betweenness[u],
            "bridging_coefficient": sum(onward) / (graph.degree[u] or 1),
            "undirected_clustering": nx.clustering(plain, u),
            "in_clustering": share((a, b) for a in into for b in into),
            "out_clustering": share((a, b) for a in out for b in out),
            "cycle_clustering": share((b, a) for a in into for b in out),
            "middleman_clustering": share((a, b) for a in into for b in out),
            "proximity_prestige": len(above) / (size - 1) / mean_distance,
            "downstream_effect": sum(graph.degree[w] for w in nx.descendants(graph, u)),
        }


@pytest.mark.parametrize(("size", "edges"), [(2, 1), (12, 8), (30, 60), (70, 110), (15, 120)])
def test_features_follow_their_definitions(size, edges):
    graph = nx.gnm_random_graph(size, edges, seed=size, directed=True)
    starts, ends = np.array([*graph.edges, *graph.edges, (0, 0)]).T
    flow = SignalFlow.of_relations(size, starts, ends)
    found, expected = target_features(flow), list(by_definition(graph))
    assert list(found) == list(TOPOLOGY)
    for name in expected[0]:
        assert found[name] == pytest.approx([row[name] for row in expected]), name
    assert reaching(flow.whole, 1).tolist() == sorted({1, *nx.ancestors(graph, 1)})


def test_rounding_error_breaks_no_tie():
    assert dense_ranks(np.array([0.3, 0, 0.1 + 0.2, 1e-12, 7])).tolist() == [3, 1, 3, 2, 4]
