import networkx as nx
import pytest
from small_world import write

from gerograph import GerographError


def network(world):
    lines = (world.path.parent / "net.tsv").read_text().splitlines()
    return nx.Graph([line.split("\t") for line in lines])


@pytest.mark.parametrize("hops", [1, 2, 3])
def test_without_a_cap_or_a_run_it_is_the_ego_graph(world, hops):
    found = world.neighbourhood("G7", hops=hops, max_partners=0)
    whole = network(world)
    distances = dict(zip(found.genes["symbol"], found.genes["hops"], strict=True))
    assert distances == nx.single_source_shortest_path_length(whole, "G7", hops)
    graph = found.to_networkx()
    named = nx.relabel_nodes(nx.Graph(graph), dict(graph.nodes(data="symbol")))
    assert set(map(frozenset, named.edges)) == set(
        map(frozenset, nx.ego_graph(whole, "G7", hops).edges)
    )


def test_the_cap_and_the_minimum_score_keep_the_best(world, caplog):
    scores = world.train("known", repeats=1).scores().set_index("symbol")["score"]
    partners = scores[list(network(world)["G7"])].sort_values(ascending=False)
    capped = world.neighbourhood("G7", max_partners=2)
    assert capped.genes["symbol"].tolist() == ["G7", *partners.index[:2]]
    assert capped.left_out == len(partners) - 2
    assert "left out by the cap" in caplog.text
    assert len(world.neighbourhood("G7", min_score=partners.iloc[2]).genes) == 4


def test_one_network_and_a_minimum_weight(world, tmp_path):
    rows = ["gene_a\tgene_b\tweight", "G7\tG100\t0.9", "G7\tG101\t0.2", "G100\tG102\t0.8"]
    world.load("edges", write(tmp_path / "weighted.tsv", *rows))
    found = world.neighbourhood("G7", network="weighted", min_weight=0.5, hops=2)
    assert found.genes["symbol"].tolist() == ["G7", "G100", "G102"]
    assert found.interactions["weight"].tolist() == [0.8, 0.9]


def test_as_a_py2neo_subgraph(world):
    found = world.neighbourhood("G7")
    subgraph = found.to_py2neo()
    assert {node["id"] for node in subgraph.nodes} == set(found.genes["gene"])
    pairs = {(r.start_node["id"], r.end_node["id"]) for r in subgraph.relationships}
    assert pairs == set(found.interactions[["gene", "partner"]].itertuples(index=False, name=None))


def test_a_gene_with_no_partners_stands_alone(world, cli, tmp_path):
    world.load("edges", write(tmp_path / "net.tsv", "G1\tG2", "G2\tG3"))
    found = cli(world, "neighbourhood", "G9", "--json")
    assert ([gene["symbol"] for gene in found["genes"]], found["interactions"]) == (["G9"], [])
    with pytest.raises(GerographError, match="needs a run"):
        world.neighbourhood("G9", min_score=0.1)


def test_a_hub_and_a_leaf_find_the_known_genes_that_they_reach(world, tmp_path):
    """Paths are looked up from the gene's side, or for a hub from that of the known genes."""
    pairs = [*(f"G300\tG{g}" for g in range(100, 140)), "G100\tG1", "G300\tG2", "G299\tG100"]
    world.load("edges", write(tmp_path / "net.tsv", *pairs))
    world.train("known", repeats=1)
    hub, leaf = (world.explain(g).nearby.set_index("best_path") for g in ("G300", "G299"))
    assert hub["closeness"].to_dict() == pytest.approx(
        {"G300 - G2": 41**-0.5, "G300 - G100 - G1": 41**-0.5 / 3}
    )
    assert leaf["closeness"].to_dict() == pytest.approx({"G299 - G100 - G1": 1 / 3})
