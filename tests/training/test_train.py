import random

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score
from small_world import gaf_row, go, write

from gerograph import GerographError
from gerograph.features.settings import DEFAULT_FAMILIES
from gerograph.training import train as training

EVERY_FAMILY = [*DEFAULT_FAMILIES, "neighbour-labels", "walk"]


def load_set(world, name, numbers, **options):
    path = write(world.path.parent / f"{name}.txt", *(f"G{n}" for n in numbers))
    world.load("genes", path, **options)


def numbers(frame):
    return set(frame["gene"].str.removeprefix("NCBIGene:").map(int))


def test_finds_the_genes_that_look_like_the_known_ones(world):
    run = world.train("known")
    best = run.top(10)
    assert numbers(best) <= set(range(31, 46))
    assert best["score"].is_monotonic_decreasing
    assert run.summary()["beats_baselines"]
    assert run.summary()["excluded"]["go_terms"] == {go(2): "aging", go(3): "telomere loss"}


def test_reported_metrics_are_those_of_the_stored_scores(world):
    run = world.train("known", repeats=1)
    scores = run.scores()
    assert (len(scores), scores["known"].sum()) == (300, 30)
    assert run.metrics["auroc"] == pytest.approx(roc_auc_score(scores["known"], scores["score"]))
    assert run.metrics["average_precision"] == pytest.approx(
        average_precision_score(scores["known"], scores["score"])
    )


def test_the_run_records_its_model(world):
    model = world.train("known", repeats=1).summary()["model"]
    assert model["block_weights"]["adjacency:net"] == 1.1
    penalties = model["inverse_penalties"]
    assert min(penalties) <= model["median_inverse_penalty"] <= max(penalties)


def test_baselines_count_what_the_files_hold(world):
    gaf = pd.read_csv(world.path.parent / "go.gaf", sep="\t", comment="!", header=None)
    edges = pd.read_csv(world.path.parent / "net.tsv", sep="\t", header=None).to_numpy()
    both_ways = pd.DataFrame(np.vstack([edges, edges[:, ::-1]]))
    counts = {
        "degree": both_ways.groupby(0)[1].nunique(),
        "annotations": gaf.groupby(2)[4].nunique(),
        "publications": gaf.groupby(2)[5].nunique(),
    }
    baselines = world.train("known", repeats=1).baselines
    for name, count in counts.items():
        scores = count.reindex([f"G{n}" for n in range(1, 301)], fill_value=0)
        assert baselines[name]["auroc"] == pytest.approx(roc_auc_score(np.arange(300) < 30, scores))


def test_the_seed_decides_the_result(world):
    first, again, other = (
        world.train("known", seed=seed, repeats=2, features=EVERY_FAMILY).scores()
        for seed in (1, 1, 2)
    )
    pd.testing.assert_frame_equal(first, again, check_exact=True)
    assert not first["score"].equals(other["score"])


def test_annotations_that_restate_the_label_change_nothing(world):
    before = world.train("known", repeats=1).scores()
    gaf = world.path.parent / "go.gaf"
    more = [gaf_row(f"G{n}", go(2), reference=f"PMID:{900 + n}") for n in range(1, 31)]
    world.load("gaf", write(gaf, *gaf.read_text().splitlines(), *more))
    after = world.train("known", repeats=1).scores()
    pd.testing.assert_frame_equal(before[["gene", "score"]], after[["gene", "score"]])
    assert world.train("known", repeats=1, exclude_words="").metrics["auroc"] > 0.999


def test_a_held_out_label_reaches_nothing_in_its_fold(world, monkeypatch):
    """The folds are held still while a gene joins the label set in the graph."""
    fixed = np.arange(300) % 5
    monkeypatch.setattr("gerograph.ml.cross_validation.assign_folds", lambda *_: fixed)
    seen = []

    def watched(scope, families, fold):
        seen.append(blocks := fold_blocks(scope, families, fold))
        return blocks

    fold_blocks = training.fold_blocks
    monkeypatch.setattr(training, "fold_blocks", watched)

    def trained():
        seen.clear()
        scores = world.train("known", repeats=1, features=EVERY_FAMILY).scores()
        features = [np.hstack([b.matrix.toarray() for b in blocks]) for blocks in seen]
        return scores.set_index("gene")["score"].sort_index(), features

    before, features_before = trained()
    load_set(world, "known", [*range(1, 31), 40])
    after, features_after = trained()
    own_fold = fixed[before.index.get_loc("NCBIGene:40")]
    for fold in range(5):
        assert np.array_equal(features_before[fold], features_after[fold]) == (fold == own_fold)
        assert before[fixed == fold].equals(after[fixed == fold]) == (fold == own_fold)


def test_random_labels_are_not_learned_and_the_run_says_so(world, caplog):
    aurocs = []
    for seed in range(6):
        load_set(world, "random", random.Random(seed).sample(range(1, 301), 60))
        run = world.train("random", features=EVERY_FAMILY, repeats=1)
        aurocs.append(run.metrics["auroc"])
    assert 0.43 < np.mean(aurocs) < 0.55
    assert "does not beat" in run.verdict
    run.top()
    assert run.verdict in caplog.messages


def test_groups_keep_look_alikes_from_vouching_for_each_other(world, tmp_path):
    rng = random.Random(0)
    families = [list(range(n, n + 6)) for n in range(61, 301, 6)]
    sets = ["\t".join([f"F{f[0]}", "na", *(f"G{n}" for n in f)]) for f in families]
    world.load("gmt", write(tmp_path / "families.gmt", *sets))
    load_set(world, "paralogs", [n for family in rng.sample(families, 12) for n in family])
    rows = [f"G{n},F{family[0]}" for family in families for n in family]
    groups = write(tmp_path / "groups.csv", "Gene,Family", *rows)
    assert world.train("paralogs", features="pathways").metrics["auroc"] > 0.95
    grouped = world.train("paralogs", features="pathways", groups=groups)
    assert grouped.metrics["auroc"] < 0.75
    assert grouped.summary()["positive_groups"] == 12


def test_universe_exclude_and_negatives(world):
    load_set(world, "first", range(1, 201))
    load_set(world, "odd", range(1, 301, 2))
    load_set(world, "tested", range(101, 151))
    within = world.train("known", universe="first", exclude="odd", repeats=1)
    assert numbers(within.scores()) == set(range(2, 201, 2))
    assert within.summary()["positives"] == 15

    against = world.train("known", negatives="tested", repeats=1)
    scores = against.scores()
    judged = scores[scores["known"] | scores["symbol"].isin([f"G{n}" for n in range(101, 151)])]
    assert (len(scores), against.summary()["negatives"]) == (300, 50)
    assert against.metrics["auroc"] == pytest.approx(
        roc_auc_score(judged["known"], judged["score"])
    )


def test_finding_obscure_genes_does_not_beat_the_baselines(world):
    depth = world.train("known", repeats=1).scores().set_index("symbol")["study_depth"]
    load_set(world, "obscure", [symbol[1:] for symbol in depth.index[depth == 1]])
    run = world.train("obscure", repeats=1)
    assert run.metrics["auroc"] > 0.7
    assert "publications (fewest first)" in run.verdict
    assert not run.baselines["publications"]["beaten"]


def test_staleness_passes_through_derived_sets(world, caplog):
    load_set(world, "more", range(31, 36))
    world.sets("union", "known", "more", name="both")
    world.train("both", repeats=1)
    load_set(world, "more", range(31, 34))
    assert world.info().query("stale")["kind"].tolist() == ["gene-set", "run"]
    world.train("both", repeats=1)
    assert "gene-set/human/both is stale" in caplog.text


def test_a_replaced_run_does_not_answer_for_its_successor(world):
    first = world.train("known", repeats=1)
    second = world.train("known", repeats=1, features="go")
    assert world.explain("G1", run=second).run == "known"
    with pytest.raises(GerographError, match="replaced"):
        first.top()


def test_a_run_is_stale_once_an_input_changes(world, caplog):
    world.train("known", repeats=1)
    load_set(world, "unrelated", range(50, 70))
    assert not world.info()["stale"].any()
    load_set(world, "known", range(1, 29))
    assert world.info().query("stale")["kind"].tolist() == ["run"]
    world.top("known")
    assert "is stale" in caplog.text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"labels": "knwon"}, "no gene set 'knwon'. Did you mean 'known'"),
        ({"labels": "few"}, "Too few genes to cross-validate: 4 genes of 'few'"),
        ({"labels": "known", "name": "My Run"}, "--name my_run"),
        ({"labels": "known", "model": "logistc"}, "Did you mean 'logistic'"),
        ({"labels": "known", "model": "walk", "features": "go"}, "takes no other features"),
        ({"labels": "known", "folds": 1}, "'folds'"),
        ({"labels": "known", "repeat": 2}, "Did you mean 'repeats'"),
        ({"labels": "known", "network": "nett"}, "Did you mean 'net'"),
        ({"labels": "known", "universe": "known"}, "0 other genes"),
    ],
)
def test_mistakes_get_one_plain_message(world, options, message):
    load_set(world, "few", range(1, 5))
    with pytest.raises(GerographError, match=message):
        world.train(**options)
    assert "run" not in set(world.info()["kind"])
