import re

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from small_world import write

from gerograph import GerographError
from gerograph.ml.fitting import Examples
from gerograph.ml.staged_xgboost import fit_stumps
from gerograph.studies.protein_classifier.additive import additive_table
from gerograph.studies.protein_classifier.algorithms import NearestNeighbours
from gerograph.studies.protein_classifier.measures import of_calls


@pytest.fixture
def authors(shared_data):
    return shared_data / "human" / "kerepesi"


def test_the_authors_table_gives_the_papers_auroc_and_their_model(workspace, cli, authors):
    found = cli(
        *(workspace, "study", "protein-classifier", "--repeats", 2, "--json"),
        *("--table", authors / "Final_32_features.csv.gz"),
        *("--table-labels", authors / "aging_labels.csv.gz"),
    )
    assert (found["proteins"], found["positives"], found["layers"]) == (20183, 304, [])
    assert found["paper"]["xgboost"]["auroc"] == pytest.approx(0.9322, abs=0.005)
    assert found["paper"]["svm"]["auroc"] == pytest.approx(0.9321, abs=0.005)

    dump = (authors / "Final_32_features.csv_Trees-n_est50-max_d1.txt").read_text()
    stumps = re.findall(r"\[(GO:\d+)<.*\s+1:leaf=(\S+)\s+2:leaf=(\S+)", dump)
    theirs = pd.Series([float(yes) - float(no) for _, no, yes in stumps], [s[0] for s in stumps])
    additive = pd.read_csv(f"{found['folder']}/additive.tsv", sep="\t").query("when == 'yes'")
    ours = additive.set_index("feature")["score"].to_dict()
    assert ours == pytest.approx(theirs.groupby(level=0).sum().to_dict(), abs=0.001)


def test_the_papers_counts_give_the_papers_measures():
    called = np.repeat([True, True, False, False], [141, 162, 163, 19717])
    positive = np.repeat([True, False, True, False], [141, 162, 163, 19717])
    found, nothing = of_calls(np.array([called, called & False]), positive).to_dict("records")
    published = {"precision": 0.46535, "recall": 0.46382, "accuracy": 0.9839, "f1": 0.46458}
    published |= {"mcc": 0.45641, "fall_out": 0.00815, "tp": 141, "fp": 162, "fn": 163, "tn": 19717}
    assert found == pytest.approx(published, abs=1e-5)
    assert (nothing["precision"], nothing["f1"], nothing["mcc"]) == (1, 0, 0)


def test_the_additive_table_adds_up_to_the_models_margin():
    rng = np.random.default_rng(0)
    cells = np.column_stack([rng.random(900) < 0.3, rng.poisson(3, 900)]).astype(float)
    positive = 2 * cells[:, 0] + cells[:, 1] + rng.normal(size=900) > 6
    stumps = fit_stumps(Examples(sparse.csr_array(cells), positive, np.arange(900)))
    total = np.zeros(900)
    for row in additive_table(stumps, cells, positive).itertuples():
        words = {"always": "0 to inf", "yes": "1"}.get(row.when, row.when)
        bounds = [float(x) for x in words.replace(" or more", " to inf").split(" to ")]
        holds = (cells[:, row.column] >= bounds[0]) & (cells[:, row.column] <= bounds[-1])
        assert (row.known, row.others) == ((holds & positive).sum(), (holds & ~positive).sum())
        total[holds] += row.score
    assert total == pytest.approx(stumps.margins(sparse.csr_array(cells)), abs=1e-4)


def test_nearest_neighbours_agree_with_scikit_learn_where_nothing_ties():
    from sklearn.neighbors import KNeighborsClassifier

    rng = np.random.default_rng(0)
    cells, positive = rng.normal(size=(120, 4)), rng.random(80) < 0.4
    ours = NearestNeighbours(Examples(sparse.csr_array(cells[:80]), positive, np.arange(80)))
    peer = KNeighborsClassifier().fit(cells[:80], positive).predict_proba(cells[80:])[:, 1]
    assert ours.margins(sparse.csr_array(cells[80:])) == pytest.approx(peer)


@pytest.mark.parametrize(
    ("last_row", "last_labels", "options", "message"),
    [
        ("1,x", ["p,0"], {}, r"table.csv.*line 32.*'x' is not a number"),
        ("1,2", ["p,2"], {}, r"labels.csv.*line 32.*'2' is not 0 or 1"),
        ("1,2", [], {}, "it has 30 rows, and the table has 31"),
        ("1,2", ["p,0"], {"folds": 10}, "10 folds need 20 rows of each label"),
        ("1,2", ["p,0"], {"union": True}, "leave out --union"),
        ("1,2", ["p,0"], {"table_labels": None}, "go together"),
    ],
)
def test_bad_tables_are_refused(world, tmp_path, last_row, last_labels, options, message):
    table = write(tmp_path / "table.csv", "a,b", *(f"{n},1" for n in range(30)), last_row)
    rows = [f"p{n},{n % 2}" for n in range(30)]
    labels = write(tmp_path / "labels.csv", "id,aging", *rows, *last_labels)
    with pytest.raises(GerographError, match=message):
        world.study("protein-classifier", **{"table": table, "table_labels": labels} | options)
