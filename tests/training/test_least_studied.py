import numpy as np
import pytest
from sklearn.metrics import roc_auc_score
from small_world import write

from gerograph import GerographError
from gerograph.ml import penalty_choice


def test_it_trains_above_the_cut_and_tests_below_it(world, monkeypatch):
    seen, fit = [], penalty_choice.fit
    monkeypatch.setattr(penalty_choice, "fit", lambda given: seen.append(given) or fit(given))
    run = world.train("known", test_on="least-studied", repeats=1)
    split, scores = run.summary()["split"], run.scores()
    is_tested = scores["study_depth"] <= split["most_depth_tested"]
    tested, trained = scores[is_tested], scores[~is_tested]

    assert (len(scores), scores["known"].sum()) == (300, 30)
    assert 5 <= tested["known"].sum() == run.summary()["positives"] <= 15
    assert run.metrics["auroc"] == pytest.approx(roc_auc_score(tested["known"], tested["score"]))
    assert run.baselines["publications"]["auroc"] == pytest.approx(
        roc_auc_score(tested["known"], tested["study_depth"])
    )
    assert split["trained"]["positives"] == trained["known"].sum()
    # Each gene is its own group. A well-studied one trains four of the five models.
    uses = np.bincount(np.concatenate([given.groups for given in seen]), minlength=300)
    assert uses.tolist() == (4 * ~is_tested[scores["gene"].sort_values().index]).tolist()


def test_the_output_shows_the_split(world, cli):
    output = cli(world, "train", "--labels", "known", "--test-on", "least-studied").stdout
    assert "least-studied genes, with at most" in output


def test_sets_that_can_not_be_split_are_refused(world, tmp_path):
    scores = world.train("known", repeats=1).scores()
    for symbols, message in (
        (scores.query("study_depth == 3")["symbol"], "each has 3 papers"),
        (scores.query("known")["symbol"][:11], "Too few genes"),
    ):
        world.load("genes", write(tmp_path / "some.txt", *symbols))
        with pytest.raises(GerographError, match=message):
            world.train("some", test_on="least-studied")
