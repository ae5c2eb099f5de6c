import numpy as np
import pandas as pd
import pytest
from dataset_world import NAN, load, matrix_lines

from gerograph import GerographError, Workspace

TABLE = ("gene,size,Longevity.score,imaging", "G1,0,1,2.5", "G2,NA,1,-3")


def rows_of(features, *genes):
    return features.matrix[[features.genes.index(f"NCBIGene:{gene}") for gene in genes]].toarray()


def test_what_is_not_measured_is_nan(world, cli, tmp_path):
    load(world, "table", *TABLE)
    cli(world, "features", "table", "--out", tmp_path / "out.tsv")
    saved = pd.read_csv(tmp_path / "out.tsv", sep="\t", index_col="gene")
    assert saved.columns[0] == "table:data:size"
    np.testing.assert_equal(
        saved.loc[[f"NCBIGene:{gene}" for gene in (1, 2, 3)]].to_numpy(),
        [[0, 1, 2.5], [NAN, 1, -3], [NAN] * 3],
    )


def test_columns_that_restate_the_label_are_left_out(world):
    load(world, "table", *TABLE)
    features = world.features("table", labels="known")
    assert features.columns == ["table:data:size", "table:data:imaging"]
    np.testing.assert_equal(rows_of(features, 1, 2), [[0, 2.5], [NAN, -3]])


def test_choosing_data_sets(world):
    load(world, "table", "gene,a", "G1,1", name="first")
    with pytest.raises(GerographError, match="gerograph load expression"):
        world.features("expression")
    load(world, "table", "gene,b", "G1,2", name="second")
    load(world, "expression", "gene,s", "G1,3", name="brain")
    assert rows_of(world.features("table"), 1).tolist() == [[1, 2]]
    assert rows_of(world.features("table", "expression", dataset="second"), 1).tolist() == [[2, 3]]
    with pytest.raises(GerographError, match="belongs to the family 'expression'"):
        world.features("table", dataset="brain")


def test_training_learns_from_a_table_with_gaps(world):
    values = np.random.default_rng(0).normal(100, 1, (280, 2))
    values[:30, 0] += 4
    values[::9, 1] = NAN
    load(world, "table", *matrix_lines(values))
    assert world.train("known", features="table", repeats=1).metrics["auroc"] > 0.95


def test_neo4j_gives_the_same_values(world, neo4j_uri):
    load(world, "table", *TABLE)
    load(world, "expression", "gene,a,b", "age,NA,3", "G1,1e-300,NA", "G7,0,0.1", name="brain")
    with Workspace(world.path, neo4j=neo4j_uri) as served:
        there = served.features("table", "expression")
        ages = served.query("MATCH (d:Dataset {name: 'brain'}) RETURN d.ages AS ages")["ages"][0]
    here = world.features("table", "expression")
    assert (there.genes, there.columns) == (here.genes, here.columns)
    np.testing.assert_equal(there.matrix.toarray(), here.matrix.toarray())
    np.testing.assert_equal(ages, [NAN, 3])
