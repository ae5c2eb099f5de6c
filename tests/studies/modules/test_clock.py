import json

import numpy as np
import pytest
from module_world import AGES, expression, load_expression

from gerograph import GerographError


def test_the_clock_is_the_one_that_the_study_tested(studied):
    result, workspace = studied
    predicted = workspace.clock("modules", expression="second")
    tested = result.tables["predictions"].query("dataset == 'second'")["predicted"]
    assert "predicted_age" not in predicted  # another platform gives only an order
    assert np.corrcoef(predicted["relative_age"], tested)[0, 1] == pytest.approx(1)
    assert np.corrcoef(predicted["relative_age"], AGES)[0, 1] > 0.9


def test_a_saved_clock_tells_the_ages_of_new_samples(own, cli, tmp_path):
    ages = np.array([4.0, 4, 5, 5, 6, 6])  # all young: standardising them would be far out
    values = expression(7, ages)
    values[:16, 4], values[:, 5] = np.nan, 20
    load_expression(own, "new", values, None)
    own.clock("modules", save=tmp_path / "clock.json")
    own.drop("modules")
    found = cli(own, "clock", tmp_path / "clock.json", "--expression", "new", "--json")
    predicted = [sample["predicted_age"] for sample in found["samples"]]
    assert np.mean(predicted[:4]) == pytest.approx(4.5, abs=2)
    assert predicted[5] is None
    saved = json.loads((tmp_path / "clock.json").read_text())
    terms = [
        g["weight"] * (values[int(g["symbol"][1:]) - 1, 0] - g["mean"]) / g["sd"]
        for g in saved["genes"]
    ]
    assert predicted[0] == pytest.approx(saved["intercept"] + sum(terms))
    assert predicted[4] is None


def test_samples_that_lack_the_genes_are_refused(own):
    load_expression(own, "few", expression(3)[:4], None)
    with pytest.raises(GerographError, match="of the clock's genes"):
        own.clock("modules", expression="few")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[:50], "Invalid JSON"),
        (lambda text: "[]", "not a saved clock"),
        (lambda text: text.replace("clock-1", "clock-9"), "format"),
        (lambda text: text.replace('"sd": ', '"sd": -'), "genes.0.sd"),
        (lambda text: text.replace('"NCBIGene:2"', '"NCBIGene:1"'), "a gene twice"),
    ],
)
def test_a_damaged_clock_is_refused(studied, tmp_path, spoil, message):
    file = tmp_path / "clock.json"
    studied[1].clock("modules", save=file)
    file.write_text(spoil(file.read_text()))
    with pytest.raises(GerographError, match=message):
        studied[1].clock(file, expression="second")
