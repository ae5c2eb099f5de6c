import pandas as pd
import pytest

from gerograph.report.drivers import Drivers

FEATURES = [
    ("go", "GO:1", "repair"),
    ("go", "GO:2", "transport"),
    ("go", "(the rest)", "all others together"),
    ("go size", "go size", "size of its go row"),
    ("adjacency:net", "a", "A"),
    ("intercept", "(intercept)", "intercept"),
]
SCORES = pd.DataFrame(
    {"gene": list("abcd"), "known": [True, False, False, False], "judged": [True] * 3 + [False]}
)


class StoredRun:
    def __init__(self, cells):
        self.table = {
            "features": pd.DataFrame(FEATURES, columns=["block", "feature", "title"]),
            "contributions": pd.DataFrame(cells, columns=["row", "feature", "contribution"]),
        }.get


@pytest.fixture
def drivers():
    rows = [
        {0: 1.0, 1: -0.5, 2: 3.0, 3: 6.0, 4: 0.25, 5: -9.0},
        {0: 0.4, 3: 2.0, 4: 0.1, 5: -9.0},
        {3: 4.0, 5: -9.0},
        {1: 7.75, 5: -9.0},  # not judged
    ]
    cells = [(row, *cell) for row, found in enumerate(rows) for cell in found.items()]
    return Drivers(StoredRun(cells), SCORES)


def test_top_features_compare_known_genes_with_the_other_judged_ones(drivers):
    assert drivers.top_features(5).to_numpy().tolist() == [
        ["repair", "GO", pytest.approx(1 - 0.4 / 2)],
        ["partner A", "net", pytest.approx(0.25 - 0.1 / 2)],
    ]


def test_blocks_include_the_remainders_and_keep_counts_apart(drivers):
    assert drivers.blocks()[["title", "is_count", "gap"]].to_numpy().tolist() == [
        ["GO terms", False, pytest.approx(3.3)],
        ["GO terms: how many", True, pytest.approx(3)],
        ["Partners in net", False, pytest.approx(0.2)],
    ]


def test_a_genes_drivers_are_named_features_that_raise_its_score(drivers):
    found = drivers.of_genes(["b", "a"], 3)

    assert found["b"].largest == [("repair", "GO", 0.4), ("partner A", "net", 0.1)]
    assert found["a"].largest[1:] == [("known genes among its partners", "net", 0.25)]
    assert (found["a"].from_counts, found["a"].from_features) == pytest.approx((6 - 3, 3.75 - 3))


def test_a_model_without_contributions_has_no_drivers():
    assert not Drivers(StoredRun([(0, 0, 0.0), (0, 5, -9.0)]), SCORES)
