from types import SimpleNamespace

import numpy as np
import pytest

from gerograph.studies import cache
from gerograph.studies.cache import cached


@pytest.fixture
def bench(tmp_path):
    return SimpleNamespace(folder=SimpleNamespace(path=tmp_path))


def test_a_part_is_computed_once_for_each_key_and_code(bench, monkeypatch):
    assert cached(bench, ["a", 1], lambda: {"x": [1.5], "names": ["p"]})["x"] == [1.5]
    again = cached(bench, ["a", 1], lambda: {"x": [9]})
    assert (again["x"].tolist(), again["names"].tolist()) == ([1.5], ["p"])
    assert cached(bench, ["a", 2], lambda: {"x": [9]})["x"] == [9]
    monkeypatch.setattr(cache, "_code_version", lambda: "later")
    assert cached(bench, ["a", 1], lambda: {"x": [7]})["x"] == [7]


@pytest.mark.parametrize("damage", ["cut", "flipped", "pickled"])
def test_a_damaged_or_pickled_part_is_computed_again(bench, tmp_path, damage):
    cached(bench, ["a"], lambda: {"x": np.zeros(1000)})
    [path] = (tmp_path / "cache").iterdir()
    whole = path.read_bytes()
    if damage == "pickled":
        np.savez(path, x=np.array([{}], object))
    else:
        path.write_bytes(whole[:4000] + (b"\1" + whole[4001:] if damage == "flipped" else b""))
    assert cached(bench, ["a"], lambda: {"x": [2]})["x"].tolist() == [2]


def test_a_failed_part_leaves_nothing(bench, tmp_path):
    with pytest.raises(ValueError, match="Object arrays"):
        cached(bench, ["a"], lambda: {"x": np.array([{}], object)})
    assert not list((tmp_path / "cache").iterdir())
