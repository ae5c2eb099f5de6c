import networkx as nx
import numpy as np
import pytest
from measured_graphs import as_csr, assert_close, each_graph

from gerograph import GerographError
from gerograph.network.centrality import betweenness
from gerograph.network.paths import shortest_path_measures
from gerograph.network.weighted_paths import weighted_path_measures

SOURCES, SEEDS = 40, 60
MEASURERS = pytest.mark.parametrize("measure", [shortest_path_measures, weighted_path_measures])


def with_leaves_and_islands():
    """The hub of 60 leaves and the last two components would each upset a careless sample."""
    large = nx.powerlaw_cluster_graph(300, 2, 0.2, seed=0)
    large.add_edges_from((7, leaf) for leaf in range(300, 360))
    graph = nx.disjoint_union_all([large, nx.random_labeled_tree(90, seed=0), nx.path_graph(9)])
    return as_csr(graph, np.random.default_rng(0).uniform(1, 2, graph.number_of_edges()))


@MEASURERS
def test_estimates_are_unbiased_and_within_the_stated_standard_errors(measure):
    graph = with_leaves_and_islands()
    exact, samples = measure(graph), [measure(graph, SOURCES, seed) for seed in range(SEEDS)]
    for name in set(exact) - {"eccentricity"}:
        found = np.array([sample[name] for sample in samples])
        assert_close(found[:, -9:], np.tile(exact[name][-9:], (SEEDS, 1)), name)
        for nodes in (slice(0, 360), slice(360, 450)):
            sums = found[:, nodes].sum(axis=1)
            assert abs(sums.mean() - exact[name][nodes].sum()) <= 4 * sums.std() / SEEDS**0.5

    def typical_error(of):
        return np.sqrt(np.mean([(of(sample) - of(exact)) ** 2 for sample in samples], axis=0))

    assert typical_error(betweenness).max() > 0
    assert (typical_error(betweenness) <= np.sqrt(betweenness(exact) / SOURCES) + 1e-12).all()
    diameter = nx.diameter(nx.Graph(graph[:360, :360]))  # in steps, each of length 1 or more
    distance_errors = typical_error(lambda paths: paths["distance_sum"] / paths["reach"])
    assert distance_errors[:360].max() <= diameter / (2 * SOURCES**0.5)


def test_eccentricity_is_never_too_large_and_nearly_always_right():
    graph = as_csr(nx.gnm_random_graph(2000, 3000, seed=0))
    exact, found = (shortest_path_measures(graph, k)["eccentricity"] for k in (None, SOURCES))
    assert (found <= exact).all()
    assert (found == exact).mean() > 0.99


@each_graph
@MEASURERS
def test_enough_sources_give_the_exact_values(graph, measure):
    for name, values in measure(as_csr(graph)).items():
        assert (measure(as_csr(graph), len(graph))[name] == values).all()


@pytest.mark.parametrize("family", ["centrality", "ppi-measures"])
def test_the_option_changes_only_the_shortest_path_columns(world, family):
    exact, sampled = (
        world.features(family, labels="known", path_sources=k).to_frame() for k in (None, 100)
    )
    changed = {name for name in exact if not exact[name].equals(sampled[name])}
    assert {"betweenness", "closeness"} <= changed
    assert changed <= {"betweenness", "closeness", "average_shortest_path", "radiality", "stress"}
    with pytest.raises(GerographError, match="path_sources"):
        world.features(family, path_sources=5)
