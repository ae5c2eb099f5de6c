"""Input that once gave a traceback, and a short run of the fuzzer that found it."""

from contextlib import suppress

import pytest
from fuzz import RECIPE, Fuzzer

from gerograph import GerographError
from gerograph.loaders.formats import FORMATS
from gerograph.recipes.recipe import read_recipe

DIGITS = "9" * 5000


@pytest.fixture(scope="module")
def fuzzer(tmp_path_factory):
    return Fuzzer(tmp_path_factory.mktemp("fuzz"))


def test_every_format_has_a_sample_that_loads_and_survives_damage(fuzzer):
    assert {sample.format for sample in fuzzer.samples} == FORMATS.keys()
    assert all(any(tables) for tables in fuzzer.expected.values())
    for seed in range(40):
        with suppress(GerographError):
            fuzzer.try_case(seed)


@pytest.mark.parametrize(
    ("name", "old", "new", "options", "cause"),
    [
        ("plain.tsv", "1.5", "\u0663", {}, "line 2: .* is not a number"),
        ("plain.tsv", "", "", {"column": DIGITS}, "There is no column"),
        ("matrix.gct", "6\t", f"{DIGITS}\t", {}, "numbers of rows and columns"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_odd_numbers_are_refused(fuzzer, name, old, new, options, cause):
    [sample] = (x for x in fuzzer.samples if x.name == name)
    with pytest.raises(GerographError, match=cause):
        fuzzer.graph(sample, name, sample.text.replace(old, new, 1).encode(), **options)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"n"', "[" * 2000 + "]" * 2000, "nested too deeply"),
        ("= 3", f"= {DIGITS}", "digits"),
        ('"a=b"', "3", "COLUMN=VALUE"),
        ('"a.txt"', r'"a\u0000"', "name of a file"),
        ("folds", "cls", "no option 'cls'"),
    ],
    ids=lambda value: value[:12],
)
def test_odd_recipes_are_refused(tmp_path, old, new, cause):
    (path := tmp_path / "recipe.toml").write_text(RECIPE.replace(old, new))
    with pytest.raises(GerographError, match=f"recipe.toml: .*{cause}"):
        read_recipe(path)


def test_a_file_s_name_may_start_with_a_tilde(fuzzer, monkeypatch):
    monkeypatch.chdir(fuzzer.folder)
    (fuzzer.folder / "~hits.txt").write_text("G1\nG2\n")
    hits, background = fuzzer.workspace.load("genes", "~hits.txt", background="~hits.txt")
    assert (hits.kept, background.kept) == (2, 2)
