"""What the README claims, on the real data."""

import math
import random

import pytest

from benchmarks.reference import load_reference
from gerograph import Workspace
from gerograph.features.settings import DEFAULT_FAMILIES

pytestmark = pytest.mark.xdist_group("reference")


@pytest.fixture(scope="module")
def reference(shared_data, tmp_path_factory):
    with Workspace(tmp_path_factory.mktemp("reference")) as workspace:
        load_reference(workspace, shared_data)
        yield workspace


def test_genage_is_recovered_and_explained(reference):
    run = reference.train("genage", repeats=2)
    assert (run.summary()["genes"], run.summary()["positives"]) == (20_599, 306)
    assert run.metrics["auroc"] >= 0.945
    assert run.metrics["average_precision"] >= 0.48
    assert run.baselines["publications"]["auroc"] == pytest.approx(0.910, abs=0.002)
    for gene, score in run.scores()[["gene", "score"]].iloc[::3000].to_numpy():
        total = reference.explain(gene, "genage").contributions["contribution"].sum()
        assert 1 / (1 + math.exp(-total)) == pytest.approx(score, rel=1e-9)


def test_random_labels_are_not_learned(reference, tmp_path):
    chosen = random.Random(0).sample(reference.features("pathways").genes, 1000)
    (tmp_path / "random.txt").write_text("\n".join(chosen))
    reference.load("genes", tmp_path / "random.txt")
    families = [*DEFAULT_FAMILIES, "neighbour-labels", "walk"]
    run = reference.train("random", features=families, repeats=1)
    assert 0.45 < run.metrics["auroc"] < 0.55
    assert "does not beat" in run.verdict
