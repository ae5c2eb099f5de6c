import networkx as nx
import numpy as np
import pandas as pd
import pytest
from small_world import GENE_INFO_HEADER, gaf_row, gene_row, go, write

from gerograph import GerographError


def frame(found):
    return pd.DataFrame(found.matrix.toarray(), found.genes, found.columns)


def cells(found, number):
    row = frame(found).loc[f"NCBIGene:{number}"]
    return set(row.index[row != 0])


def test_evidence_splits_direct_terms_and_obeys_what_is_left_out(world, tmp_path):
    rows = [(5, "IDA"), (5, "IEA"), (6, "TAS"), (3, "IMP")]
    annotations = (gaf_row("G1", go(term), evidence=code) for term, code in rows)
    world.load("gaf", write(tmp_path / "go.gaf", "!gaf-version: 2.2", *annotations))
    kept = {f"go-evidence:experimental:{go(5)}", f"go-evidence:inferred:{go(6)}"}
    assert cells(world.features("go-evidence", labels="known", exclude_evidence="IEA"), 1) == kept
    assert cells(world.features("go-evidence"), 1) - kept == {
        f"go-evidence:inferred:{go(5)}",
        f"go-evidence:experimental:{go(3)}",
    }


def test_names_give_words_and_stems_unless_they_restate_the_label(workspace, tmp_path):
    names = {"MAPK1": "MAP kinase 1", "SMP30": "senescence marker protein", "X1": "-"}
    rows = (
        gene_row(number, symbol).replace(f"{symbol} protein", name)
        for number, (symbol, name) in enumerate(names.items(), 1)
    )
    workspace.load("gene-info", write(tmp_path / "gene_info", GENE_INFO_HEADER, *rows))
    found = workspace.features("names", exclude_words="senescence")
    assert cells(found, 1) == {
        "names:word 'map' in its name",
        "names:word 'kinase' in its name",
        "names:symbol starts with MAPK",
    }
    assert (cells(found, 2), cells(found, 3)) == (set(), set())
    assert "names:symbol starts with SMP" in cells(workspace.features("names"), 2)


def test_partner_go_counts_partners_outside_the_universe_too(world, tmp_path):
    world.load("genes", write(tmp_path / "half.txt", *(f"G{n}" for n in range(1, 151))))
    found = frame(world.features("partner-go", universe="half", labels="known"))
    terms = [column.removeprefix("partner-go:") for column in found]
    annotated = frame(world.features("go", labels="known"))[terms]
    graph = nx.read_edgelist(world.path.parent / "net.tsv", nodetype=lambda g: f"NCBIGene:{g[1:]}")
    around = [annotated.loc[[gene, *graph.adj.get(gene, ())]] for gene in found.index]
    excess = np.array([rows.mean() - pd.concat(around).mean() for rows in around[:10]])
    excess *= -np.log(annotated.loc[found.index].mean().to_numpy())
    assert found[:10].to_numpy() == pytest.approx(excess / np.linalg.norm(excess, axis=1)[:, None])

    members = annotated.loc[found.index].to_numpy()
    shared, sizes = members.T @ members, members.sum(axis=0)
    assert np.triu(shared / (sizes + sizes[:, None] - shared), 1).max() < 0.3
    assert go(5) in terms
    assert go(3) not in terms


def test_an_excluded_term_leaves_no_trace_in_any_default_family(world, tmp_path):
    rows = [gaf_row(f"G{n}", go(5 + n % 2)) for n in range(1, 60)]
    restating = [gaf_row(f"G{n}", go(3), evidence=("IMP", "IEA")[n % 2]) for n in range(40, 80)]
    found = []
    for annotations in (rows, rows + restating):
        world.load("gaf", write(tmp_path / "go.gaf", "!gaf-version: 2.2", *annotations))
        found.append(frame(world.features(labels="known")))
    pd.testing.assert_frame_equal(*found)
    assert not frame(world.features(labels="known", exclude_words="")).equals(found[0])


def test_explanations_say_whether_many_or_few_partners_have_a_term(world):
    values = frame(world.features("partner-go", labels="known"))[f"partner-go:{go(5)}"]
    world.train("known", repeats=1)
    for gene, side, sign in ((values.idxmax(), "many", 1), (values.idxmin(), "few", -1)):
        found = world.explain(gene)
        shares = found.contributions.set_index("title")["contribution"]
        assert sign * shares[f"{side} partners with DNA repair"] > 0
        assert shares.sum() == pytest.approx(found.log_odds)


def test_defaults_pass_over_what_lacks_data(world):
    world.drop("gaf")
    assert world.train("known", repeats=1).summary()["settings"]["features"] == [
        *("pathways", "adjacency", "names")
    ]
    with pytest.raises(GerographError, match="annotations"):
        world.features("partner-go")


def test_annotations_with_no_broad_term_still_train(world, tmp_path):
    world.load("gaf", write(tmp_path / "go.gaf", "!gaf-version: 2.2", gaf_row("G1", go(3))))
    assert world.train("known", repeats=1).metrics["auroc"] > 0.7
