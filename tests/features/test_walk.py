import networkx as nx
import numpy as np
import pytest

from gerograph import GerographError


def visits(world, known):
    graph = nx.read_edgelist(world.path.parent / "net.tsv", nodetype=lambda g: f"NCBIGene:{g[1:]}")
    ranks = nx.pagerank(graph, 0.5, dict.fromkeys(known, 1), tol=1e-12)
    return {gene: len(graph) * rank for gene, rank in ranks.items()}


KNOWN = [f"NCBIGene:{n}" for n in range(1, 31)]


def test_the_family_is_personalised_pagerank(world):
    found, expected = world.features("walk", labels="known"), visits(world, KNOWN)
    assert found.matrix.toarray().ravel() == pytest.approx(
        [expected.get(gene, 0) for gene in found.genes], abs=1e-6
    )


def test_the_model_walks_from_the_training_genes_only(world, monkeypatch):
    folds = np.arange(300) % 5
    monkeypatch.setattr("gerograph.ml.cross_validation.assign_folds", lambda *_: folds)
    scores = world.train("known", model="walk", repeats=1).scores().set_index("gene").sort_index()
    held_out = scores[folds == 0]
    seeds = [gene for gene in KNOWN if gene not in held_out.index]
    expected = visits(world, seeds)
    odds = [len(seeds) / (240 - len(seeds)) * expected.get(gene, 0) for gene in held_out.index]
    assert (held_out["score"] / (1 - held_out["score"])).tolist() == pytest.approx(odds, abs=1e-6)


def test_the_model_needs_a_network(world):
    world.drop("net")
    with pytest.raises(GerographError, match="needs a network"):
        world.train("known", model="walk")
