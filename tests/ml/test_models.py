"""The contract that every registered model keeps."""

import sys
from functools import cache

import numpy as np
import pytest
from scipy import sparse

from gerograph import GerographError
from gerograph.ml import balanced_forest, catboost
from gerograph.ml.blocks import Block
from gerograph.ml.contributions import Contributions
from gerograph.ml.cross_validation import Labels, cross_validate, repeated_folds
from gerograph.ml.metrics import ranking_metrics
from gerograph.ml.models import MODELS, model_named

ROWS = 400
POSITIVE = np.arange(ROWS) < 100
FITTED = [name for name in MODELS if name != "walk"]  # it fits nothing, and reads one family only
every_model = pytest.mark.parametrize("name", FITTED)


@pytest.fixture(autouse=True)
def _fewer_trees(monkeypatch):
    monkeypatch.setitem(balanced_forest.SETTINGS, "n_estimators", 20)


def block(name, cells, is_membership):
    names = [f"{name}{i}" for i in range(cells.shape[1])]
    return Block(name, sparse.csr_array(cells.astype(float)), names, names, is_membership)


def terms():
    """The first three columns are commoner among the positives."""
    chances = np.full((ROWS, 25), 0.15)
    chances[POSITIVE, :3] = 0.7
    return block("term", np.random.default_rng(0).random(chances.shape) < chances, True)


def levels(positives, others):
    noise = np.random.default_rng(1).normal(size=ROWS)
    values = np.where(POSITIVE, np.resize(positives, ROWS), np.resize(others, ROWS))
    return block("level", np.column_stack([values, noise]), False)


def held_out(name, blocks, positive=POSITIVE, of_fold=lambda fold: []):
    model = model_named(name)
    fixed = model.prepare(blocks)
    folds = repeated_folds(Labels(positive, np.ones(ROWS, bool), np.arange(ROWS)), 2, 1, 0)
    margins, contributions = np.empty(ROWS), Contributions(fixed, 1)
    for result in cross_validate(model, fixed, of_fold, folds):
        margins[result.fold.held_out] = result.margins
        contributions.add(result)
    assert np.isfinite(margins).all()
    return margins, contributions.blocks()


def auroc(margins, positive=POSITIVE):
    return ranking_metrics(margins, positive)["auroc"]


def mixed(name):
    gaps = levels([1.0, 0, np.nan, 2, -1], [0, -1.0, np.nan, 0, 1, -2])
    return held_out(name, [terms()], of_fold=lambda fold: [gaps])


once_mixed = cache(mixed)


@every_model
def test_it_learns_and_repeats_itself_without_writing_a_file(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    margins, _ = mixed(name)
    assert auroc(margins) > 0.83
    assert margins.tolist() == once_mixed(name)[0].tolist()
    assert not list(tmp_path.iterdir())


@every_model
def test_contributions_add_up_and_credit_the_true_causes_or_there_are_none(name):
    margins, blocks = once_mixed(name)
    if name == "balanced-forest":
        assert blocks == []
        return
    assert sum(b.matrix.sum(axis=1) for b in blocks) == pytest.approx(margins, abs=1e-4)
    [of_terms] = [b for b in blocks if b.name == "term"]
    assert set(np.argsort(-of_terms.matrix.sum(axis=0))[:3]) == {0, 1, 2}


@every_model
def test_shuffled_labels_give_chance(name):
    shuffled = np.random.default_rng(2).permutation(POSITIVE)
    margins, _ = held_out(name, [terms(), levels([1.0], [2.0])], shuffled)
    assert auroc(margins, shuffled) == pytest.approx(0.5, abs=0.1)


@every_model
def test_an_absent_cell_is_zero_and_a_missing_one_is_not(name):
    # Read as missing, the positives' zeros would look like a third of the others.
    margins, _ = held_out(name, [levels([0.0], [np.nan, 5.0, 5.0])])
    assert auroc(margins) > 0.95


@pytest.mark.parametrize("name", ["xgboost", "staged-xgboost", "easy-ensemble", "catboost"])
def test_zero_lies_between_the_values_below_and_above_it(name):
    margins, _ = held_out(name, [levels([0.0, 1.0], [-1.0, 2.0])])
    assert auroc(margins) > 0.99


@pytest.mark.parametrize("name", FITTED[1:])
@pytest.mark.parametrize("cells", [np.zeros((ROWS, 2)), np.ones((ROWS, 2))])
def test_features_that_say_nothing_give_the_base_rate(name, cells):
    margins, _ = held_out(name, [block("flat", cells, False)])
    assert margins == pytest.approx(np.full(ROWS, np.log(1 / 3)))


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "catboost", None)
    with pytest.raises(GerographError, match=r"pip install 'gerograph\[catboost\]'"):
        catboost.MODEL.prepare([terms()])
