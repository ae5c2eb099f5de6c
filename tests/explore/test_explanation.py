import math

import networkx as nx
import pytest
from small_world import go, write

from gerograph import GerographError, Workspace


def test_contributions_add_up_to_the_score_in_the_graph(world):
    families = ["go", "pathways", "adjacency", "neighbour-labels"]
    scores = world.train("known", repeats=2, features=families).scores()
    for gene, score in scores[["gene", "score"]].iloc[::40].to_numpy():
        total = world.explain(gene).contributions["contribution"].sum()
        assert 1 / (1 + math.exp(-total)) == pytest.approx(score, rel=1e-9)


def test_names_what_was_planted(world):
    best = world.train("known", repeats=1).top(1)["symbol"][0]
    found = world.explain(best.lower())
    strongest = found.contributions.query("block == 'go'").iloc[0]
    assert (strongest["feature"], strongest["title"]) == (go(5), "DNA repair")
    assert (found.run, found.symbol, found.known) == ("known", best, False)
    assert found.cancer == "not known: no human cancer list is loaded"


def test_nearby_genes_equal_a_sum_over_paths(world, tmp_path):
    lines = (world.path.parent / "net.tsv").read_text().splitlines()
    world.load("edges", write(tmp_path / "again.tsv", *lines[:200]))
    world.train("known", repeats=1)
    graph = nx.Graph([line.split("\t") for line in lines])
    for centre in ("G35", "G3"):
        expected = {
            known: sum(
                1 / math.prod(graph.degree[gene] for gene in path[1:-1])
                for path in nx.all_simple_paths(graph, centre, known, cutoff=2)
            )
            / math.sqrt(graph.degree[centre] * graph.degree[known])
            for known in {f"G{n}" for n in range(1, 31)} - {centre}
        }
        nearby = world.explain(centre).nearby
        assert nearby["closeness"].tolist() == pytest.approx(
            sorted(filter(None, expected.values()))[::-1][:10]
        )
        assert nearby["closeness"].tolist() == pytest.approx(
            [expected[s] for s in nearby["symbol"]]
        )
        assert all(nx.is_path(graph, path.split(" - ")) for path in nearby["best_path"])


def test_orthologs_with_evidence_come_first(world, tmp_path):
    genes = [(9606, 35, "G35"), (6239, 9001, "aaa-1"), (6239, 9002, "daf-2")]
    rows = [f"1\t{taxon}\t{entrez}\t{symbol}\t1\tNP_1.1" for taxon, entrez, symbol in genes]
    world.load("orthologs", write(tmp_path / "homologene.data", *rows))
    world.load("genes", write(tmp_path / "long-lived.txt", "9002"), species="worm")
    world.train("known", repeats=1)
    found = world.explain("G35").orthologs
    assert found[["gene", "species", "sets"]].to_numpy().tolist() == [
        ["NCBIGene:9002", "worm", ["long-lived"]],
        ["NCBIGene:9001", "worm", []],
    ]


def test_works_without_a_network_and_names_mistakes(world, cli, tmp_path):
    world.drop("net")
    world.load("genes", write(tmp_path / "last.txt", "G300"))
    world.train("known", repeats=1, exclude="last")
    assert "Known genes nearby: none" in cli(world, "explain", "G40").stdout
    with pytest.raises(GerographError, match="did not score G300"):
        world.explain("G300")
    with pytest.raises(GerographError, match=r"no human gene 'GG299'\. Did you mean 'G299'"):
        world.explain("GG299")


def test_both_engines_explore_alike(world, neo4j_uri):
    world.train("known", repeats=1)
    with Workspace(world.path, neo4j=neo4j_uri) as served:
        assert served.explain("G35").to_dict() == world.explain("G35").to_dict()
        assert served.top(max_per_group=2).equals(world.top(max_per_group=2))
        here, there = (w.neighbourhood("G35", hops=2, max_partners=3) for w in (world, served))
        assert there.genes.equals(here.genes)
        assert there.interactions.equals(here.interactions)
