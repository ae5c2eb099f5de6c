import numpy as np
import pytest

from gerograph.ml.evaluation import Estimate
from gerograph.training.verdict import comparison


def estimate(auroc, average_precision):
    values = np.array([auroc, average_precision, 0.5, 0.5])
    return Estimate(values, np.tile(values[:, None], 10))


@pytest.mark.parametrize(
    ("model", "words"),
    [
        ((0.95, 0.4), "beats the baselines in average precision."),
        ((0.85, 0.4), "its AUROC is below that of degree"),
        ((0.95, 0.2), "does not beat the baseline degree"),
        ((0.45, 0.4), "does not beat chance"),
    ],
)
def test_the_verdict_says_where_a_baseline_is_ahead(model, words):
    found = comparison({"model": estimate(*model), "degree": estimate(0.9, 0.3)})
    assert words in found["verdict"]


def test_a_reversed_baseline_can_be_ahead_in_auroc_too():
    fame = {"degree": estimate(0.1, 0.01), "degree (fewest first)": estimate(0.9, 0.3)}
    found = comparison({"model": estimate(0.85, 0.4), **fame})
    assert "its AUROC is below that of degree (fewest first)" in found["verdict"]
