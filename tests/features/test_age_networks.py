import networkx as nx
import numpy as np
import pandas as pd
import pytest
from small_world import small_world
from snapshot_world import AGES, LEVELS, load_matrix

from gerograph import GerographError
from gerograph.features.age_networks import age_networks
from gerograph.features.scope import Scope
from gerograph.features.settings import FeatureSettings
from gerograph.network.graphs import edge_ends
from gerograph.network.netwalk import netwalk


def number(name):
    return int(name.removeprefix("G").removeprefix("NCBIGene:"))


@pytest.fixture(scope="module")
def aged(tmp_path_factory):
    with small_world(tmp_path_factory.mktemp("aged")) as workspace:
        load_matrix(workspace, "brain", LEVELS)
        load_matrix(workspace, "calls", (LEVELS > 8.3) * 1, "linear")
        load_matrix(workspace, "other", (LEVELS > 8.3) * 1, "linear", [1, 2, 3, 4, 5])
        workspace.weigh(network="net", expression="brain", name="w")
        yield workspace


@pytest.fixture(scope="module")
def networks(aged):
    with aged._engines.graph() as graph:
        found = age_networks(Scope(graph, FeatureSettings()))["w"]
        found.unweighted("entire"), found.source.levels
    return found


@pytest.fixture(scope="module")
def whole(aged):
    lines = (aged.path.parent / "net.tsv").read_text().splitlines()
    return nx.Graph(tuple(map(number, line.split())) for line in lines)


def pairs(genes, graph):
    ends = (genes[side].map(number) for side in edge_ends(graph))
    return [frozenset(pair) for pair in zip(*ends, strict=True)]


def snapshots(networks, name):
    found = networks.unweighted(name)
    return [set(pairs(found.genes, graph)) for graph in found.snapshots]


def edges(graph):
    return set(map(frozenset, graph.edges))


def table(workspace, family, **options):
    found = workspace.features(family, **options)
    return pd.DataFrame(found.matrix.toarray(), map(number, found.genes), found.columns)


def test_entire_and_induced_networks(networks, whole):
    largest = max(nx.connected_components(whole), key=len)
    assert snapshots(networks, "entire") == [edges(whole.subgraph(largest))]
    levels = LEVELS.rename(index=number).loc[networks.source.genes.map(number)]
    expected = [edges(whole.subgraph(x.index[x >= x.median()])) for _, x in levels.items()]
    assert snapshots(networks, "induced-dynamic") == expected
    assert snapshots(networks, "induced-static") == [set.union(*expected)]


def test_netwalk_networks_keep_the_highest_weights(networks):
    source = networks.source
    every = np.array(pairs(source.genes, source.adjacency))
    cut = sorted(source.weights.flat)[-round(0.27 * source.weights.size)]
    expected = [set(every[weights >= cut]) for weights in source.weights.T]
    assert snapshots(networks, "netwalk-dynamic") == expected
    assert snapshots(networks, "netwalk-static") == [union := set.union(*expected)]
    highest = 2 ** LEVELS.rename(index=number).loc[source.genes.map(number)].max(axis=1)
    static = netwalk(source.adjacency, highest.to_numpy()[:, None])[:, 0]
    assert snapshots(networks, "netwalk-static-star") == [
        set(every[static.argsort()[-len(union) :]])
    ]
    np.testing.assert_allclose(
        networks.static_star.weights[:, 0], np.interp(static, [min(static), max(static)], [0.01, 1])
    )


def test_differential_and_shuffled_weights(networks):
    before, after = networks.normalised.weights[7, 1:3]
    found = networks.differential
    assert found.labels == ["20-35", "35-50", "50-65", "65-80"]
    assert found.weights[7, 1] == pytest.approx((after - before) * 100 / (after + before))
    shuffled = found.shuffled(0).weights
    assert sorted(shuffled.tolist()) == sorted(found.weights.tolist())
    assert (shuffled == found.weights).mean() < 0.02


def test_centralities_at_each_age(aged, networks):
    families = table(aged, "gdc,ecc,kc,degc,centramv")
    graph = nx.Graph(map(tuple, snapshots(networks, "netwalk-dynamic")[2]))
    farthest = {g: max(nx.shortest_path_length(graph, g).values()) for g in graph}
    measured = networks.source.genes.map(number)
    for name, expected in {
        "degc": pd.Series(dict(graph.degree)),
        "kc": pd.Series(nx.core_number(graph)),
        "ecc": 1 / pd.Series(farthest),
    }.items():
        found = families.loc[measured, f"{name}:w:netwalk-dynamic:{name}_at_50"]
        np.testing.assert_allclose(found, expected.reindex(measured, fill_value=0))
    gdc = families.filter(like="gdc_at").loc[measured]
    lone_pair = next(g for g in graph if len(nx.node_connected_component(graph, g)) == 2)
    assert gdc.loc[lone_pair].iloc[2] == pytest.approx(np.log(2))
    summary = families.filter(like="centramv").loc[measured]
    assert summary.shape[1] == 8
    np.testing.assert_allclose(summary.iloc[:, :2], np.c_[gdc.mean(axis=1), gdc.var(axis=1)])
    assert families.loc[290].isna().all()


def test_dynamic_graphlets_follow_the_genes(aged, networks):
    before, *_ = by_age = [nx.Graph(map(tuple, x)) for x in snapshots(networks, "netwalk-dynamic")]
    dynamic, moves = table(aged, "dgdv"), table(aged, "got")
    assert (dynamic.shape[1], moves.shape[1]) == (3727, 121)
    events = dynamic["dgdv:w:netwalk-dynamic:constrained:a in ab"]
    assert events[list(before)].tolist() == [
        sum(len(graph[gene]) for graph in by_age if gene in graph) for gene in before
    ]
    assert table(aged, "dgdv", counting="full").to_numpy().sum() > dynamic.to_numpy().sum()
    assert not dynamic.loc[290].any()
    assert moves.loc[290].isna().all()


def test_calls_decide_which_genes_are_active(aged, whole):
    found = table(aged, "degc", age_network="induced-dynamic", calls="calls").iloc[:, 0].dropna()
    present = whole.subgraph(LEVELS.index[LEVELS["s20"] > 8.3].map(number))
    assert found[found > 0].to_dict() == {gene: k for gene, k in present.degree if k}


def test_weight_distributions_count_each_neighbourhood(aged, whole):
    measured = whole.subgraph(range(1, 281))
    default = table(aged, "weight-distribution")
    triangles = pd.Series(nx.triangles(measured))
    assert default.sum(axis=1)[triangles.index].tolist() == (4 * triangles).tolist()
    static = table(aged, "weight-distribution", distribution="static-bin-1")
    assert static.shape[1] <= 100
    assert static.sum(axis=1)[list(measured)].to_dict() == dict(measured.degree)
    rounded = table(aged, "weight-distribution", decimals=0)
    assert all(column.endswith(".0") for column in rounded)
    assert rounded.sum(axis=1).equals(default.sum(axis=1))


def test_all_gives_the_papers_thirty(aged):
    columns = aged.features("weight-distribution", distribution="all").columns
    widths = pd.Series([column.split(":")[0] for column in columns]).value_counts()
    assert len(widths) == 30
    changes = len(AGES) - 1
    assert (widths["diff-bin-cvm-all"], widths["diff-nobin-cor-3"]) == (4 * changes, 6)


def test_the_families_train(aged):
    features = "centramv,got,dgdv,weight-distribution"
    run = aged.train(labels="known", features=features, distribution="diff-bin-all", repeats=1)
    assert run.summary()["metrics"]["auroc"] > 0.6


@pytest.mark.parametrize(
    ("family", "options", "cause"),
    [
        ("degc", {"age_network": "netwalk-static"}, "snapshots at several ages"),
        ("degc", {"age_network": "induced-dynamic", "calls": "brain"}, "1 for present"),
        ("degc", {"age_network": "induced-dynamic", "calls": "other"}, "not of the same ages"),
        ("weight-distribution", {"distribution": "static-bin-cor-1"}, "a static network has one"),
        ("weight-distribution", {"distribution": "diff-nobin-5"}, "Did you mean"),
    ],
)
def test_mistakes_are_named(aged, family, options, cause):
    with pytest.raises(GerographError, match=cause):
        aged.features(family, **options)
