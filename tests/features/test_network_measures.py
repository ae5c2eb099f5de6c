import networkx as nx
import numpy as np
import pandas as pd
import pytest
from dataset_world import entrez, load, matrix_lines
from measured_graphs import assert_close
from small_world import GENE_INFO_HEADER, gene_row

from gerograph import GerographError
from gerograph.features import ppi_measures

# Gene 6 is non-coding, 7 and 8 are an island, and 9 has no partner.
GRAPH = nx.Graph([(1, 2), (1, 3), (2, 3), (3, 6), (6, 4), (4, 5), (7, 8)])
CODING = [1, 2, 3, 4, 5, 7, 8]
UNINET = [
    *("degree", "eccentricity", "k_core", "average_shortest_path", "betweenness", "closeness"),
    *("clustering", "neighbourhood_connectivity", "radiality", "stress", "topological_coefficient"),
]


@pytest.fixture
def loaded(workspace):
    genes = (
        gene_row(g, f"G{g}", type="ncRNA" if g == 6 else "protein-coding") for g in range(1, 10)
    )
    load(workspace, "gene-info", GENE_INFO_HEADER, *genes)
    load(workspace, "edges", *(f"G{a}\tG{b}" for a, b in GRAPH.edges), name="net")
    return workspace


def table(workspace, *families, **options):
    found = workspace.features(*families, **options)
    return pd.DataFrame(found.matrix.toarray(), map(entrez, found.genes), found.columns)


def test_centrality_is_of_the_whole_network_and_unknown_outside_it(loaded, cli, tmp_path):
    cli(loaded, "features", "centrality", "--network", "net", "--out", tmp_path / "x.tsv")
    found = pd.read_csv(tmp_path / "x.tsv", sep="\t")
    assert list(found) == ["gene", *UNINET]
    found = found.set_index("gene").rename(index=entrez)
    assert list(found.index) == [*CODING, 9]
    expected = pd.Series(nx.betweenness_centrality(GRAPH))
    assert_close(found["betweenness"][CODING], expected[CODING])
    assert found.loc[9].isna().all()
    assert found.loc[7, "closeness"] < found.loc[5, "closeness"]


def test_columns_are_prefixed_only_where_they_would_be_ambiguous(loaded):
    mixed = loaded.features("centrality", "hub-neighbours", "adjacency", hubs=1).columns
    assert mixed[:13] == [*UNINET, "NCBIGene:3", "adjacency:net:NCBIGene:1"]
    clashing = loaded.features("centrality", "ppi-measures").columns
    assert {"centrality:net:stress", "ppi-measures:net:degree"} < set(clashing)
    load(loaded, "edges", "G8\tG9", "G9\tG1", name="other")
    both = loaded.features("hub-neighbours", hubs=1).columns
    assert both == ["hub-neighbours:net:NCBIGene:3", "hub-neighbours:other:NCBIGene:9"]
    assert loaded.features("centrality", network="other").columns == UNINET


@pytest.mark.parametrize("orbits", [15, 73])
def test_graphlets_count_paths_through_non_coding_genes(loaded, orbits):
    found = table(loaded, "graphlets", orbits=orbits)
    assert list(found) == [*(f"orbit_{k}" for k in range(orbits)), "graphlet_degree_centrality"]
    assert found.loc[5, ["orbit_0", "orbit_1", "orbit_4"]].tolist() == [1, 1, 1]
    assert found.loc[7, "graphlet_degree_centrality"] == pytest.approx(np.log(2))
    assert found.loc[9].isna().all()


def test_hub_neighbours_keep_ties(loaded):
    found = table(loaded, "hub-neighbours", hubs=2).rename(columns=entrez)
    assert list(found) == [3, 1, 2, 4, 6]
    for gene, row in found.iterrows():
        assert row.tolist() == [GRAPH.has_edge(gene, hub) for hub in found]


def test_the_share_of_known_partners_needs_labels(loaded):
    assert table(loaded, "ppi-measures").shape[1] == 17
    load(loaded, "genes", "G1", "G5", "G9", name="known")
    found = table(loaded, "ppi-measures", labels="known")
    assert found.shape[1] == 18
    assert_close(found["known_partner_ratio"], [0, 1 / 2, 1 / 3, 1 / 2, 0, 0, 0, np.nan])


def test_weighted_centrality_has_a_column_per_measure_and_age(loaded):
    with pytest.raises(GerographError, match="age-weights"):
        loaded.features("weighted-centrality")
    levels = np.full((7, 3), 5.0)  # gene 8 is not measured, which leaves 7 with no partner
    levels[0] = 1, 5, 25
    samples = ["sample,age", "s0,20", "s1,40", "s2,60"]
    load(loaded, "expression", *matrix_lines(levels), samples=samples, scale="linear", name="e")
    loaded.weigh("net", "e", name="w")
    found = table(loaded, "weighted-centrality")
    assert found.shape[1] == 15
    assert list(found)[2:4] == ["strength_at_60", "clustering_at_20"]
    assert found.loc[1].iloc[:3].diff().iloc[1:].gt(0).all()
    assert_close(found["clustering_at_40"][:5], [1, 1, 1 / 3, 0, 0])  # equal levels, equal weights
    assert_close(found["betweenness_at_40"][:5], [0, 0, 0.6, 0.4, 0])
    assert found.loc[[7, 8, 9]].isna().all(axis=None)


def test_training_gives_the_ratio_only_each_folds_own_positives(world, monkeypatch):
    given, ratios = [], ppi_measures.ratios

    def watched(scope, positives):
        given.append(len(positives))
        return ratios(scope, positives)

    monkeypatch.setattr(ppi_measures, "ratios", watched)
    families = ["centrality", "ppi-measures", "hub-neighbours"]
    run = world.train(labels="known", features=families, folds=3, repeats=1)
    assert given == [20] * 3
    assert run.metrics["auroc"] > 0.6
