import shutil
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from dataset_world import load
from restriction_world import restriction_world
from scipy import sparse
from sklearn.metrics import average_precision_score, roc_auc_score
from small_world import gaf_row, go, members, write

from gerograph import GerographError, Workspace
from gerograph.ml import evaluation
from gerograph.ml.blocks import Block
from gerograph.ml.cross_validation import repeated_folds
from gerograph.ml.fitting import Examples
from gerograph.studies.dietary_restriction import Settings, figures, grids, study, trials, tuning
from gerograph.studies.dietary_restriction.consensus import usual_pairs
from gerograph.studies.dietary_restriction.feature_sets import FeatureSet
from gerograph.studies.dietary_restriction.settings import MODELS, TYPES

STUDY, FEW = "dietary-restriction", {"folds": 3, "inner_folds": 2}
FOREST = FEW | {"models": "balanced-forest"}


@pytest.fixture(scope="module", autouse=True)
def _less_work():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(evaluation, "RESAMPLES", 50)
        patch.setitem(grids._QUICK["balanced-forest"], "n_estimators", 60)
        patch.setitem(grids._IN_QUICK_TRIALS["balanced-forest"], "n_estimators", 5)
        patch.setitem(grids._QUICK["easy-ensemble"], "n_estimators", 3)
        patch.setitem(grids._QUICK["xgboost"], "n_estimators", 10)
        patch.setitem(grids._QUICK["catboost"], "iterations", 10)
        yield


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """The workspace, the result of every type, and the trials behind it."""
    seen = []
    with (
        pytest.MonkeyPatch.context() as patch,
        restriction_world(tmp_path_factory.mktemp("dr")) as ws,
    ):
        present = study.findings_of
        patch.setattr(
            study, "findings_of", lambda outcome: seen.append(outcome) or present(outcome)
        )
        result = ws.study(STUDY, signature="known", **FOREST)
        patch.undo()
        yield ws, result, seen[0]


@pytest.fixture
def copy(whole, tmp_path, monkeypatch):
    from matplotlib.figure import Figure

    for name in ("accuracy", "roc", "probability", "agreement"):
        monkeypatch.setattr(figures, f"{name}_figure", lambda *_: Figure())
    with Workspace(shutil.copytree(whole[0].path, tmp_path / "copy")) as workspace:
        yield workspace


def trial_of(outcome, kind, split):
    return next(t for t in outcome.trials if t.key == (kind, "balanced-forest", split))


def test_labels_come_through_orthologs_and_every_type_is_run(whole):
    workspace, result, _ = whole
    assert members(workspace, "dr-study-labels") == set(range(1, 31))
    summary, sets = result.summary(), result.tables["feature-sets"].set_index("type")
    assert [summary[x] for x in ("genes", "positives", "families", "skipped")] == [120, 30, 10, {}]
    assert sets.index.tolist() == list(TYPES)
    expected = {"coexpression": 100, "tissue-expression": 110, "merged-imputed": 120}
    assert sets["genes"][list(expected)].to_dict() == expected
    assert sets["genes"]["merged-intersection"] <= 100
    assert sets.loc["protein-descriptors", ["genes", "instances"]].tolist() == [120, 140]
    assert sets["features"]["ppi-measures"] == 18
    parts = sets["features"][:9].drop("protein-descriptors")
    assert sets["features"][9:].tolist() == [parts.sum()] * 2
    assert len(list(result.folder.glob("*.svg"))) == 4


def test_folds_keep_families_or_else_a_genes_proteins_together(whole):
    outcome = whole[2]
    for trial in outcome.trials:
        rows = trial.features.rows
        folds = pd.Series(trial.fold)
        assert folds.groupby(rows).nunique().max() == 1
        split_families = folds.groupby(outcome.labels.groups[rows]).nunique().max() > 1
        assert split_families == (trial.split == "random")
    assert len(set(outcome.labels.groups)) == 40


def test_only_random_folds_reward_knowing_the_family(copy):
    result = copy.study(STUDY, types="pathdip", least_genes=1, **FOREST)
    (row,) = result.tables["accuracy"].to_dict("records")
    assert row["auroc random"] > 0.9
    assert row["auroc family"] == 0.5
    assert "does not beat chance" in result.conclusions[0]


def test_measures_are_those_of_the_held_out_scores(whole):
    _, result, outcome = whole
    trial = trial_of(outcome, "go", "family")
    truth = outcome.labels.positive[trial.features.rows]
    folds = [(truth[trial.fold == n], trial.margins[trial.fold == n]) for n in range(3)]
    gmeans = [np.sqrt(np.mean(m[y] > 0) * np.mean(m[~y] <= 0)) for y, m in folds]
    row = result.tables["measures"].set_index(["type", "folds"]).loc["go", "family"]
    assert row["auroc"] == pytest.approx(np.mean([roc_auc_score(*fold) for fold in folds]))
    assert row["gmean"] == pytest.approx(np.mean(gmeans))
    assert row["average_precision"] == pytest.approx(average_precision_score(truth, trial.margins))
    assert row["false_positives"] == np.sum(~truth & (trial.margins > 0))


def test_the_true_cause_is_found_and_the_restated_label_is_not(whole):
    table = whole[1].tables["features-go-balanced-forest"]
    assert table.loc[0, ["title", "score", "significant"]].tolist() == ["DNA repair", 100, True]
    assert not table["title"].isin(["aging", "telomere loss"]).any()


def test_a_column_named_for_restriction_is_left_out(copy):
    rows = (f"G{g},{int(g <= 30)},{g % 2}" for g in range(1, 121))
    load(copy, "table", "gene,Calorie.restriction.response,other", *rows, name="pathdip")
    result = copy.study(STUDY, types="pathdip", **FOREST)
    assert result.tables["features-pathdip-balanced-forest"]["title"].tolist() == ["other"]


def test_one_of_several_pooled_sources_cannot_be_named(copy):
    load(copy, "gaf", gaf_row("G1", go(2)), name="other")
    with pytest.raises(GerographError, match="can't choose 'other'"):
        copy.study(STUDY, source="go=other")


def test_the_graph_gets_the_consensus_of_family_folds(whole):
    workspace, result, outcome = whole
    chances = (1 / (1 + np.exp(-trial_of(outcome, x, "family").margins)) for x in ("go", "pathdip"))
    expected = sum((p - p.min()) / (np.ptp(p) or 1) for p in chances) / 2
    expected = pd.Series(expected, outcome.scope.genes)
    candidates = result.tables["candidates"]
    assert len(candidates) == 90
    assert not candidates["in_signature"].any()
    assert candidates["consensus"].tolist() == pytest.approx(expected[candidates["gene"]].tolist())
    top = workspace.top(STUDY, 5)
    assert top["score"].tolist() == pytest.approx(candidates["consensus"][:5].tolist(), abs=2e-3)
    assert workspace.explain(top["symbol"].iloc[0], run=STUDY)
    assert "consensus of balanced-forest on go" in workspace.get_run(STUDY).report().read_text()


def test_a_held_out_label_changes_no_score_of_its_fold(copy, monkeypatch):
    checked, run_trial = [], trials.run_trial

    def run_twice(bench, settings, features, labels, model, split):
        trial = run_trial(bench, settings, features, labels, model, split)
        folds = list(repeated_folds(trials.instance_labels(features, labels, split), 3, 1, 0))
        wrong = replace(labels, positive=labels.positive.copy())
        wrong.positive[features.rows[folds[0].held_out]] ^= True
        with monkeypatch.context() as patch:
            patch.setattr(trials, "repeated_folds", lambda *_: iter(folds))
            same = (
                run_trial(bench, settings, features, wrong, model, split).margins == trial.margins
            )
        checked.append(same[folds[0].held_out].all() and not same.all())
        return trial

    monkeypatch.setattr(study, "run_trial", run_twice)
    copy.study(STUDY, types="ppi-measures,merged-imputed,merged-intersection", **FOREST)
    assert checked == [True] * 6


def test_all_four_models_learn_and_a_second_run_fits_nothing(copy, monkeypatch):
    first = copy.study(STUDY, types="go", **FEW)
    assert first.tables["accuracy"]["model"].tolist() == list(MODELS)
    assert first.tables["accuracy"]["auroc family"].min() > 0.65
    assert first.tables["features-go-catboost"]["title"][0] == "DNA repair"
    monkeypatch.setattr(tuning, "fit_model", None)
    assert copy.study(STUDY, types="go", **FEW).summary() == first.summary()


def features_of(values, **more):
    names = list(map(str, range(values.shape[1])))
    block = Block("x", sparse.csr_array(values.astype(float)), names, names, False)
    binary = np.isin(values, (0, 1)).all(axis=0)
    return FeatureSet("x", np.arange(len(values)), [block], binary, [], **more)


def test_the_inner_folds_choose_by_gmean_and_the_filters_apply(monkeypatch):
    monkeypatch.setattr(tuning, "MOST_CONTINUOUS", 2)
    positive, noise = np.arange(60) < 12, np.random.default_rng(0).normal(size=(2, 60))
    level = noise[0] + 0.8 * positive
    columns = [positive, np.arange(60) == 20, np.ones(60), level, 2 * level, noise[1]]
    features = features_of(np.column_stack(columns), screened=True)
    grid = grids.Grid(
        "balanced-forest", [(least, {"n_estimators": 20}) for least in (50, 3)], {}, 3
    )
    filters = tuning.Filters(features.binary, features.screened)
    fit = tuning.tuned_fit(
        filters, grid, Examples(features.fixed[0].matrix, positive, np.arange(60))
    )
    assert (fit.choice, fit.columns.tolist()) in ((1, [0, 3]), (1, [0, 4]))


def test_the_full_grid_is_the_papers_and_every_choice_can_be_fitted():
    features, full = features_of(np.tile(np.eye(4), (5, 1))), Settings(grid="full")
    choices = {model: grids.grid_for(model, features, full).choices for model in MODELS}
    assert [len(found) for found in choices.values()] == [36, 6, 6, 3]
    examples = Examples(features.fixed[0].matrix, np.arange(20) % 4 == 0, np.arange(20))
    for model, found in choices.items():
        for _, own in found[: len(found) // 3]:
            small = own | {size: 9 for size in ("n_estimators", "iterations") if size in own}
            assert grids.fit_model(model, examples, small).margins(examples.matrix).argmax() == 0


def test_the_usual_consensus_does_not_depend_on_results():
    assert usual_pairs(TYPES, MODELS) == [("go", "balanced-forest"), ("pathdip", "catboost")]
    assert usual_pairs(["kegg", "go"], MODELS[:3]) == [("go", MODELS[0]), ("kegg", "xgboost")]
    assert usual_pairs(["kegg"], ["xgboost"]) == [("kegg", "xgboost")]


def test_own_sets_and_what_is_not_loaded_or_installed(world, cli, monkeypatch):
    world.load("genes", write(world.path.parent / "some.txt", *range(1, 101)))
    done = cli(world, "study", STUDY, "--labels", "known", status=2)
    assert "load genage-models" in done.stderr
    world.drop("net")
    monkeypatch.setitem(sys.modules, "catboost", None)
    result = world.study(STUDY, labels="known", universe="some", **FEW)
    assert set(result.summary()["skipped"]) == {*TYPES[1:], "catboost"}
    assert (
        "Skipped kegg-influence. Its source is not loaded: `load kgml FILE`." in result.conclusions
    )
    assert any("can't keep paralogs together" in text for text in result.conclusions)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"types": "keg"}, "Did you mean 'kegg'"),
        ({"types": ""}, "Bad value for 'types'"),
        ({"models": "svm"}, "no model of this study"),
        ({"grid": "huge"}, "Bad value for 'grid'"),
        ({"source": "go"}, "TYPE=LAYER"),
        ({"source": "kegg=nothing"}, "no source for kegg"),
        ({"consensus": "go:xgboost", "types": "kegg"}, "TYPE:MODEL"),
        ({"name": "A b"}, "can't name a run"),
        ({"signature": "nothing"}, "no human gene set"),
        ({"folds": 11}, "Too few groups"),
        ({"types": "go", "exclude_words": "process"}, "'go' can't be run"),
    ],
)
def test_refusals_change_nothing(copy, options, cause):
    before = (copy.path / "manifest.json").read_text()
    with pytest.raises(GerographError, match=cause):
        copy.study(STUDY, **options)
    assert (copy.path / "manifest.json").read_text() == before


def test_a_users_set_is_never_replaced(copy):
    copy.load("genes", write(copy.path.parent / "own.txt", 1, 2), name="dr-study-labels")
    with pytest.raises(GerographError, match="would replace your set"):
        copy.study(STUDY)
