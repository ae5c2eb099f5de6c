"""What `explain` and `report` say of models that are not linear."""

import pytest
from small_world import go


def test_trees_are_explained_by_features_that_the_gene_has(world):
    run = world.train(labels="known", model="xgboost", folds=2, repeats=1)
    rows = [line.split("\t") for line in (world.path.parent / "go.gaf").read_text().splitlines()]
    repairing = next(row[2] for row in rows[1:] if row[4] == go(5))
    found = world.explain(repairing, run=run.name)
    having = found.contributions.set_index("title")["contribution"]
    assert having.sum() == pytest.approx(found.log_odds, abs=1e-4)
    assert having["DNA repair"] > 0
    lacking = world.explain("G200", run=run.name).contributions.set_index("title")["contribution"]
    assert "DNA repair" not in lacking
    assert lacking["all that it lacks, together"] < 0
    assert "DNA repair" in run.report().read_text()


def test_a_forest_says_that_it_does_not_split_its_score(world):
    run = world.train(labels="known", model="balanced-forest", folds=2, repeats=1)
    [title] = world.explain("G2", run=run.name).contributions["title"]
    assert "does not split its score" in title
    assert "no contributions of single features" in run.report().read_text()


def test_the_report_says_which_genes_a_least_studied_run_was_tested_on(world):
    run = world.train(labels="known", model="xgboost", folds=2, repeats=1, test_on="least-studied")
    split = run.summary()["split"]
    said = f"trained on the {split['trained']['positives']} genes of known"
    assert said in run.report().read_text()
