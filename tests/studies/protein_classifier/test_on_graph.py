from dataclasses import replace

import numpy as np
import pytest
from scipy import special
from small_world import gaf_row, go, members, write

from gerograph import GerographError
from gerograph.features.scope import Scope
from gerograph.ml.cross_validation import Labels
from gerograph.store.folder import Folder
from gerograph.store.projection import Projection
from gerograph.studies.protein_classifier.analysis import Analysis
from gerograph.studies.protein_classifier.features import Features
from gerograph.studies.protein_classifier.proteins import Proteins
from gerograph.training.settings import TrainSettings

QUICK = {"labels": "known", "folds": 3, "repeats": 1, "quick": True}


def load_proteins(world, first=1):
    """G1 has two proteins, G299 and G300 share one, and G298 has none."""
    genes = {f"P{g:05}": f"{g};" for g in range(first, 298)} | {
        "Q00001": "1;",
        "Q00002": "299;300;",
    }
    rows = [f"{entry}\t{entry}_HUMAN\t{ids}\t9606" for entry, ids in genes.items()]
    header = "Entry\tEntry Name\tGeneID\tOrganism (ID)"
    world.load("uniprot", write(world.path.parent / "proteins.tsv", header, *rows))


def load_more_aging_genes(world):
    rows = [gaf_row(f"G{g}", go(2)) for g in range(100, 110)]
    world.load(
        "gaf", write(world.path.parent / "more.gaf", "!gaf-version: 2.2", *rows), name="more"
    )


def scored_proteins(world):
    folder = Folder(world.path)
    parts = [p for p in Projection(folder, folder.manifest()).parts if p.type == "SCORED_PROTEIN"]
    return {row["end"]: row["score"] for part in parts for row in part.table().to_pylist()}


def test_the_whole_study(world):
    load_proteins(world)
    load_more_aging_genes(world)
    pairs = write(world.path.parent / "co.tsv", *(f"G{g}\tG{g + 1}" for g in range(1, 300)))
    world.load("edges", pairs, edge_kind="coexpression")
    result = world.study("protein-classifier", labels="known", folds=3, repeats=2)
    summary, tables = result.summary(), result.tables

    assert (summary["proteins"], summary["positives"]) == (299, 31)
    assert "1 of 300 genes have no loaded protein" in " ".join(result.conclusions)
    # Only the term below "aging" could tell the known genes from their look-alikes.
    assert 0.8 < summary["leak_free"]["mean of the three"]["auroc"] < 0.99
    stages = tables["stages"]
    assert stages["paper_auroc"][0] > 0.995
    assert np.isnan(stages["auroc"][0])
    assert stages["features"][5] - stages["features"][4] == 11 + 3  # count, ratio, co-expression
    assert tables["additive"]["feature"].tolist()[1] == go(5)
    assert len(tables["algorithms"]) == 12
    assert tables["labels"]["positives"].tolist() == [31, 41]
    regions = tables["overlap"].groupby(["in_set", "go_aging"])["proteins"].sum()
    assert regions.tolist() == [258, 10, 0, 31]
    alike = {f"G{g}" for g in range(31, 46)}
    assert len(alike.intersection(tables["candidates"]["genes"][:12])) >= 9
    assert {path.stem for path in result.folder.glob("*.svg")} == {
        *("roc", "thresholds", "overlap", "network")
    }

    scores = tables["predictions"].set_index("genes")["score"]
    for symbol, row in (("G1", "G1"), ("G40", "G40"), ("G300", "G299, G300")):
        found = world.explain(symbol, run="known_proteins")
        assert found.score == pytest.approx(scores[[row]].max())
        total = found.contributions["contribution"].sum()
        assert special.expit(total) == pytest.approx(found.score, abs=1e-5)
    assert "number of papers cited" not in world.get_run("known_proteins").report().read_text()
    quick = world.study("protein-classifier", **QUICK | {"repeats": 2})
    assert quick.tables["predictions"].equals(tables["predictions"])


def test_proteins_are_scored_in_the_graph_as_long_as_it_has_them(world):
    load_proteins(world)
    predictions = world.study("protein-classifier", **QUICK).tables["predictions"]
    expected = predictions.set_index("protein")["score"].to_dict()
    assert scored_proteins(world) == expected
    load_proteins(world, first=11)
    assert scored_proteins(world) == {
        p: score for p, score in expected.items() if p >= "UniProtKB:P00011"
    }
    world.drop("uniprot")
    assert scored_proteins(world) == {}
    assert len(world.top("known_proteins", 5)) == 5


def test_genes_stand_in_for_proteins_and_the_union_becomes_a_set(world, cli):
    load_more_aging_genes(world)
    world.drop("net")
    options = ("--labels", "known", "--repeats", 1, "--quick", "--union", "--json")
    found = cli(world, "study", "protein-classifier", *options)
    assert (found["proteins"], found["positives"]) == (300, 40)
    said = " ".join(found["conclusions"])
    assert "each counts as one protein" in said
    assert "no network features" in said
    assert members(world, "known_or_go_aging") == {*range(1, 31), *range(100, 110)}
    assert world.get_run(found["run"]).summary()["settings"]["labels"] == "known_or_go_aging"


def test_held_out_labels_reach_only_the_papers_protocol(world):
    load_proteins(world)
    settings = TrainSettings(labels="known", folds=3, repeats=1)
    with world._engines.graph() as graph:
        whole = Scope(graph, settings)
        proteins = Proteins.of(whole)
        features = Features(whole.restricted_to(proteins.genes), None, proteins, False)
        known, count = proteins.genes.isin(whole.members("known")), len(proteins.genes)
        labels = Labels(known, np.ones(count, bool), np.arange(count))
        first = Analysis(features, labels, settings, False)
        twins = proteins.ids.get_indexer(["UniProtKB:P00001", "UniProtKB:Q00001"])
        assert all(len(set(fold.held_out[twins])) == 1 for fold in first.folds)

        held_out = first.folds[0].held_out
        hidden = proteins.pairs["gene"][proteins.pairs["protein"].isin(proteins.ids[held_out])]
        flipped = replace(labels, positive=known ^ proteins.genes.isin(hidden))
        second = Analysis(features, flipped, settings, False)
        vars(second)["folds"] = first.folds
        for protocol, is_same in (("leak_free", True), ("paper", False)):
            margins = [getattr(x, protocol).margins[0, held_out] for x in (first, second)]
            assert np.array_equal(*margins) == is_same


def test_labels_drawn_at_random_are_doubted(world):
    genes = np.random.default_rng(0).choice(np.arange(1, 301), 40, replace=False)
    world.load("genes", write(world.path.parent / "noise.txt", *(f"G{g}" for g in genes)))
    result = world.study("protein-classifier", **QUICK | {"labels": "noise"})
    assert "does not beat" in result.conclusions[0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"labels": "genage"}, "genage"),
        ({"union": True}, "--union would add nothing"),
        ({"coexpression": "absent"}, "absent"),
        ({"name": "Bad Name"}, "can't name a run"),
        ({"exclude_words": "process"}, "None of the genes has a GO term"),
    ],
)
def test_mistakes_are_named(world, options, message):
    with pytest.raises(GerographError, match=message):
        world.study("protein-classifier", **QUICK | options)


def test_it_says_what_to_load(world):
    world.drop("gaf")
    with pytest.raises(GerographError, match="gerograph load gaf"):
        world.study("protein-classifier", **QUICK)
