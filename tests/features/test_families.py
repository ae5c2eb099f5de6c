from collections import defaultdict

import networkx as nx
import numpy as np
import obonet
import pandas as pd
import pytest
from scipy import sparse
from small_world import go, write

from gerograph import GerographError
from gerograph.features.exclusions import has_word
from gerograph.features.matrix_file import FeatureMatrix
from gerograph.features.settings import AGING_WORDS


def cells(features):
    found = features.matrix.tocoo()
    return {
        (features.genes[row], features.columns[column]): value
        for row, column, value in zip(found.row, found.col, found.data, strict=True)
    }


def rows_of(world, name):
    lines = (world.path.parent / name).read_text().splitlines()
    return [line.split("\t") for line in lines if not line.startswith("!")]


def curie(symbol):
    return f"NCBIGene:{symbol[1:]}"


def propagated(world, without=()):
    ontology = obonet.read_obo(world.path.parent / "go.obo")
    return {
        (curie(row[2]), term): 1
        for row in rows_of(world, "go.gaf")
        if row[4] not in without
        for term in {row[4], *nx.descendants(ontology, row[4])}
    }


def test_go_has_every_ancestor(world):
    assert cells(world.features("go")) == propagated(world)


def test_terms_that_restate_the_label_go_before_propagation(world):
    found = world.features("go", labels="known")
    assert cells(found) == propagated(world, without=[go(3)])
    assert go(4) not in found.columns  # reached only through "aging"


def test_evidence_codes_can_be_left_out(world):
    assert world.features("go", "pathways", exclude_evidence="ida").columns == (
        world.features("pathways").columns
    )


def test_adjacency_and_neighbour_labels_equal_networkx(world):
    graph = nx.Graph([tuple(map(curie, row)) for row in rows_of(world, "net.tsv")])
    expected = {(a, f"adjacency:net:{b}"): 1 for a in graph for b in graph[a]}
    assert cells(world.features("adjacency")) == expected
    known = {f"NCBIGene:{n}" for n in range(1, 31)}
    counts = {(g, "neighbour-labels:net"): len(known & set(graph[g])) for g in graph}
    found = cells(world.features("neighbour-labels", labels="known"))
    assert found == {key: count for key, count in counts.items() if count}


def test_pathways_have_their_members_and_lose_those_named_for_aging(world, tmp_path):
    world.load("gmt", write(tmp_path / "k.gmt", "KEGG_Longevity_regulating_pathway\tna\tG1\tG2"))
    members = defaultdict(set)
    for gene, pathway in cells(world.features("pathways", labels="known")):
        members[pathway].add(gene)
    expected = [set(map(curie, row[2:])) for row in rows_of(world, "paths.gmt")]
    assert sorted(map(sorted, members.values())) == sorted(map(sorted, expected))
    assert len(world.features("pathways").columns) == len(expected) + 1


@pytest.mark.parametrize(
    ("options", "name"),
    [({}, "Repair"), ({"name": "ps"}, "ps-Repair"), ({"name": "mine", "only": "Repair"}, None)],
)
def test_labels_taken_from_a_pathway_do_not_have_it_as_a_feature(world, options, name):
    layers = world.load("gmt", world.path.parent / "paths.gmt", as_="sets", **options)
    world.sets("difference", name or layers[0].name, "known", name="derived")
    for labels in (name or layers[0].name, "derived"):
        columns = world.features("pathways", labels=labels).columns
        assert len(columns) == 8
        assert "gerograph.pathway:9606/paths/Repair" not in columns


def test_a_mistyped_safeguard_does_not_pass_in_silence(world, caplog):
    assert go(3) not in world.features("go", exclude_words="aging*").columns
    world.features("go", exclude_words="aging senescence")
    assert "No GO term or pathway is named with 'aging senescence'" in caplog.text
    with pytest.raises(GerographError, match="no GO evidence code 'IAD'"):
        world.features("go", exclude_evidence="IAD")
    with pytest.raises(GerographError, match="--dataset needs"):
        world.features("go", dataset="any")


@pytest.mark.parametrize(
    ("name", "matches"),
    [
        ("cell aging", True),
        ("REACTOME_CELLULAR_SENESCENCE", True),
        ("determination of adult life-span", True),
        ("AGE_RELATED_decline", True),
        ("Aging2", True),
        ("DNA packaging", False),
        ("imaging", False),
        ("AGE-RAGE signalling", False),
    ],
)
def test_words_match_whole(name, matches):
    assert has_word(pd.Series([name]), AGING_WORDS).item() is matches


@pytest.mark.parametrize("suffix", ["parquet", "tsv", "npz"])
def test_files_hold_the_matrix(tmp_path, suffix):
    values = np.array([[0, 1, 0.25], [0, 0, 0], [1, 1, np.nan], [0, 0, -3e-20]])
    genes, columns = ["a", "b", "c", "d"], ["x", 'y "1"', "z"]
    path = tmp_path / f"m.{suffix}"
    FeatureMatrix(sparse.csr_array(values), genes, columns).save(path)
    if suffix == "npz":
        with np.load(path) as names:
            frame = pd.DataFrame(sparse.load_npz(path).toarray(), names["genes"], names["columns"])
    else:
        frame = pd.read_parquet(path) if suffix == "parquet" else pd.read_csv(path, sep="\t")
        assert frame.columns[0] == "gene"
        frame = frame.set_index("gene")
    assert (list(frame.index), list(frame.columns)) == (genes, columns)
    np.testing.assert_allclose(frame.to_numpy(float), values, rtol=1e-12)


def test_a_column_named_like_a_formula_stays_text(tmp_path):
    FeatureMatrix(sparse.csr_array([[1.0]]), ["a"], ["=1+1"]).save(tmp_path / "m.tsv")
    assert (tmp_path / "m.tsv").read_text() == "gene\t'=1+1\na\t1\n"


def test_mistakes_are_named(world):
    with pytest.raises(GerographError, match="Did you mean 'pathways'"):
        world.features("pathway")
    with pytest.raises(GerographError, match="--labels"):
        world.features("neighbour-labels")
    with pytest.raises(GerographError, match=r"\.parquet, \.tsv or \.npz"):
        world.features("go", out="m.csv")
