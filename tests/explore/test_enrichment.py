import pandas as pd
import pytest
from scipy import stats
from small_world import go, write

from gerograph import GerographError


def holders(world, family):
    frame = world.features(family).to_frame()
    frame = frame.set_index("gene") if "gene" in frame else frame
    return {term: set(frame.index[frame[term] > 0]) for term in frame}


def ids(numbers):
    return {f"NCBIGene:{number}" for number in numbers}


def load_set(world, name, numbers, **options):
    file = write(world.path.parent / f"{name}.txt", *(f"G{number}" for number in numbers))
    world.load("genes", file, **options)
    return file


def test_each_term_has_fishers_p_within_the_genes_of_its_source(world):
    table = world.enrich("known", all=True).set_index("term")
    known, expected = ids(range(1, 31)), {}
    for terms in (holders(world, "go"), holders(world, "pathways")):
        universe = set().union(*terms.values())
        for term, genes in ((t, g) for t, g in terms.items() if len(g) >= 3):
            sides = (known & universe, universe - known)
            counts = [[len(side & genes), len(side - genes)] for side in sides]
            expected[term] = stats.fisher_exact(counts, alternative="greater").pvalue
    assert table["p"].to_dict() == pytest.approx(expected)
    assert table["fdr"].tolist() == pytest.approx(stats.false_discovery_control(table["p"]))
    assert table["genes"][go(3)] == sorted(f"G{g}" for g in range(1, 31))
    assert set(world.enrich("known")["term"]) == set(table.index[table["fdr"] < 0.05])


def test_elim_keeps_the_specific_term_and_drops_its_ancestors(world):
    assert {go(2), go(3), go(4)} <= set(world.enrich("known", source="go")["term"])
    found = set(world.enrich("known", source="go", method="elim")["term"])
    assert found & {go(2), go(3), go(4)} == {go(3)}


def test_a_sets_own_background_is_used_and_named(world, cli, tmp_path):
    array = write(tmp_path / "array.txt", *(f"G{g}" for g in range(1, 31)))
    load_set(world, "hits", range(1, 16), background=array)
    load_set(world, "everything", range(1, 301))
    own = cli(world, "enrich", "hits", "--json")
    assert (own["terms"], own["background_genes"]) == ([], 30)
    assert "the set's own" in own["background"]
    wide = world.enrich("hits", background="everything", out=tmp_path / "terms.tsv")
    assert go(3) in set(wide["term"])
    assert set(pd.read_csv(tmp_path / "terms.tsv", sep="\t")["background"]) == {
        "the set 'everything'"
    }


def test_a_runs_candidates_are_tested_among_the_genes_that_are_not_known(world):
    run = world.train("known", repeats=1)
    table = world.enrich("known", top=15)
    assert table.attrs["background_genes"] == 270
    assert table["term"].iloc[0] == go(5)
    assert set(table["genes"].iloc[0]) <= set(run.top(15)["symbol"])


def test_mistakes_name_their_cause(world):
    load_set(world, "others", range(100, 120))
    for options, cause in (
        ({"source": "pats"}, "Did you mean 'paths'"),
        ({"background": "others"}, "None of the genes of 'known' is in the background"),
        ({"method": "weight"}, "'classic' or 'elim'"),
        ({"top": 5}, "run"),
    ):
        with pytest.raises(GerographError, match=cause):
            world.enrich("known", **options)
