from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from small_world import small_world, write
from snapshot_world import LEVELS, load_matrix

from gerograph import GerographError
from gerograph.ml.cross_validation import Labels, repeated_folds
from gerograph.ml.gram_grid import Grid, inner_folds
from gerograph.studies.age_networks import Settings, outcomes, plan
from gerograph.studies.age_networks.accuracy_tables import HYPOTHESES, signed_rank_p
from gerograph.studies.age_networks.features import Features
from gerograph.studies.age_networks.inputs import Task, gather
from gerograph.studies.age_networks.search import Search
from gerograph.studies.age_networks.trial import NESTED, run_trial
from gerograph.studies.findings import Bench

OPTIONS = {"labels": "known", "folds": 2}
SETS = {
    "LU_AGING_BRAIN_DN": range(100, 130),
    "alzheimers_up": range(140, 160),
    "imaging_hits": range(160, 180),
    "tumours": range(31, 61),
    "few": range(1, 4),
}


@pytest.fixture(scope="module")
def aged(tmp_path_factory):
    folder = tmp_path_factory.mktemp("aged")
    with small_world(folder) as workspace:
        load_matrix(workspace, "brain", LEVELS)
        rng = np.random.default_rng(0)  # the known genes have more partners here
        ends = zip(
            rng.integers(1, [31] * 200 + [301] * 1000), rng.integers(1, 301, 1200), strict=True
        )
        edges = write(folder / "hprd.tsv", *(f"G{a}\tG{b}" for a, b in ends))
        workspace.load("edges", edges)
        lines = ("\t".join([name, "na", *(f"G{g}" for g in own)]) for name, own in SETS.items())
        workspace.load("gmt", write(folder / "sets.gmt", *lines), as_="sets")
        yield workspace


@pytest.fixture(scope="module")
def result(aged):
    return aged.study("age-networks", cancer="tumours", **OPTIONS)


@pytest.fixture
def bench(aged):
    with aged._engines.graph() as graph:
        yield Bench(graph, aged._folder, aged._resolver)


def test_negatives_are_in_no_aging_list(bench):
    inputs = gather(bench, Settings.checked(**OPTIONS))
    numbers = inputs.scope.genes.str.removeprefix("NCBIGene:").astype(int)
    in_a_list = numbers.isin([*range(1, 31), *SETS["LU_AGING_BRAIN_DN"], *SETS["alzheimers_up"]])
    assert [task.name for task in inputs.tasks] == ["known", "LU_AGING_BRAIN_DN"]
    for task in inputs.tasks:
        assert (task.labels.judged & ~task.labels.positive).tolist() == (~in_a_list).tolist()


def test_the_run_is_in_the_graph_beside_the_controls(aged, result):
    overview = result.tables["overview"].set_index("network")
    assert {*plan.NETWORKS, plan.DEGREE, plan.SHUFFLED, plan.RANDOM} < set(overview.index)
    chosen = overview.loc[plan.ANY_NETWORK]
    assert result.summary()["metrics"]["average_precision"] == pytest.approx(chosen["pooled_ap"])
    assert chosen["aupr"] > 2 * overview.at[plan.RANDOM, "aupr"]
    # Raw weights only say which edges there are, so shuffling them changes nothing.
    assert overview.at[plan.SHUFFLED, "aupr"] == pytest.approx(overview.at[plan.PROPOSED, "aupr"])
    assert len(aged.top("known_age_networks", count=5)) == 5
    assert {"accuracy", "overlaps", "cancer"} < {x.stem for x in result.folder.glob("*.svg")}


def test_no_claim_about_age_holds_where_shuffled_weights_do_as_well(result):
    gains = result.tables["gains"]
    assert not gains["holds"][gains["claim"].isin(HYPOTHESES)].any()


def test_genes_that_were_not_assayed_are_no_negatives(world):
    load_matrix(world, "brain", LEVELS)
    hits, seen = (
        write(world.path.parent / f"{n}.txt", *(f"G{g}" for g in range(1, n))) for n in (31, 121)
    )
    world.load("genes", hits, name="hits", background=seen)
    with world._engines.graph() as graph:
        settings = Settings.checked(labels="hits", folds=2)
        inputs = gather(Bench(graph, world._folder, world._resolver), settings)
    numbers = inputs.scope.genes.str.removeprefix("NCBIGene:").astype(int)
    assert inputs.tasks[0].labels.judged.tolist() == (numbers < 121).tolist()
    assert numbers.max() > 121


def test_overlaps_and_cancer_counts_follow_from_the_predictions(result):
    novel, tables = result.tables["predictions"], result.tables
    negatives = result.summary()["negatives"]
    a, b = novel["entire"], novel["induced-static"]
    row = tables["overlaps"].set_index(["protocol", "genes", "a", "b"]).sort_index()
    row = row.loc[NESTED, "novel", "entire", "induced-static"]
    assert row["jaccard"] == (a & b).sum() / (a | b).sum()
    assert row["p"] == pytest.approx(
        stats.hypergeom.sf((a & b).sum() - 1, negatives, sum(a), sum(b))
    )
    in_cancer = novel["symbol"][a].isin([f"G{gene}" for gene in SETS["tumours"]])
    row = tables["cancer"].iloc[0]
    assert (row["network"], row["novel"], row["cancer"]) == ("entire", a.sum(), in_cancer.sum())


def test_a_second_run_resumes_and_stored_weights_give_the_same(aged, result, monkeypatch):
    monkeypatch.delattr(Grid, "nested")
    aged.weigh(network="hprd", expression="brain", name="w")
    with aged._engines.graph() as graph:
        bench = Bench(graph, aged._folder, aged._resolver)
        inputs = gather(bench, Settings.checked(weights="w", **OPTIONS))
        search = Search(bench, Features(bench, inputs), inputs.tasks[0], plan.PLANS["quick"])
        search.choices()
    assert len(search.results) == (result.tables["models"]["labels"] == "known").sum()


def test_held_out_labels_reach_no_choice_score_or_prediction(bench):
    inputs = gather(bench, Settings.checked(**OPTIONS))
    task, features = inputs.tasks[0], Features(bench, inputs)
    held_out = task.folds[0].held_out
    positive, tested = task.labels.positive.copy(), held_out & task.labels.judged
    positive[tested] = np.random.default_rng(0).permutation(positive[tested])
    changed = replace(task, labels=replace(task.labels, positive=positive))
    first, second = (
        run_trial(inputs, own, Search(bench, features, own, plan.PLANS["quick"])).outcomes[NESTED]
        for own in (task, changed)
    )
    for name, outcome in first.items():
        assert outcome.margins[held_out].tolist() == second[name].margins[held_out].tolist()
        assert outcome.predicted[held_out].tolist() == second[name].predicted[held_out].tolist()


def test_the_full_grid_is_the_papers_table(bench):
    inputs = gather(bench, Settings.checked(**OPTIONS))
    full = replace(plan.PLANS["full"], values=np.ones(1))
    models = Search(bench, Features(bench, inputs), inputs.tasks[0], full).choices().papers_grid
    counts = pd.Series([model.network for model in models]).value_counts()
    assert counts[list(plan.NETWORKS)].tolist() == [18, 42, 18, 42, 18, 18, 12, 62, 4]


def test_the_threshold_keeps_precision_at_least_recall():
    positive = np.array([1, 1, 0, 0, 1, 0, 0, 0], bool)
    # The top five have the best F-score, but more predictions than there are positives.
    assert outcomes.papers_threshold(np.array([1, 3, 2, 4, 5, 6, 7, 8]), positive) == 3
    assert outcomes.papers_threshold(np.array([1, 2, 2, 2, 5, 6, 7, 8]), positive) == 1


def test_random_accuracy_is_the_share_of_positives():
    labels = Labels(np.arange(1000) < 200, np.ones(1000, bool), np.arange(1000))
    folds = list(repeated_folds(labels, 5, 1, 0))
    found = outcomes.random_accuracy(Task("x", labels, folds, inner_folds(folds, 2)), 0)
    np.testing.assert_allclose(found.mean(), 0.2, atol=0.03)


@pytest.mark.parametrize("gaps", [[1, 2, 3, 4, 5], [3, -1, 2, 5, -4], [2, 2, -2, 0, 1]])
def test_the_signed_rank_test_is_scipys(gaps):
    expected = stats.wilcoxon(gaps, alternative="greater").pvalue
    assert signed_rank_p(np.array(gaps, float)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"labels": "few"}, r"Too few positives: \d of the 3 genes of 'few' .* eight networks"),
        ({"second_labels": "few"}, "Too few positives"),
        ({"edge_share": 0.001}, "Too few positives"),
        ({"edge_share": 2}, "Bad value for 'edge_share'"),
        ({"weights": "w", "network": "net"}, "not both"),
    ],
)
def test_mistakes_are_named(aged, options, cause):
    with pytest.raises(GerographError, match=cause):
        aged.study("age-networks", **OPTIONS | options)


def test_missing_or_single_ages_are_named(world, cli):
    with pytest.raises(GerographError, match="needs an expression matrix with ages"):
        world.study("age-networks", labels="known")
    load_matrix(world, "brain", LEVELS, ages=[40] * 5)
    done = cli(world, "study", "age-networks", "--labels", "known", status=2)
    assert "'brain' has too few ages: 1" in done.stderr
