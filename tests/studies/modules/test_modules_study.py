from contextlib import contextmanager
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from module_world import AGES, GENES, QUICK, expression, load_expression
from projected import projected
from scipy import stats
from small_world import go

from gerograph import GerographError
from gerograph.features.leak_check import find_leak
from gerograph.layer_kinds import Kind
from gerograph.network.modules.significance import Design
from gerograph.studies.findings import Bench
from gerograph.studies.modules import Settings, pools, prediction
from gerograph.studies.modules.inputs import read_inputs
from gerograph.studies.modules.pools import f_test, may_be_chance
from gerograph.studies.modules.samples import Samples
from gerograph.studies.modules.searching import Searcher

RISING, FALLING = ({f"G{g}" for g in range(start, start + 8)} for start in (1, 9))


@contextmanager
def prepared(workspace, **options):
    settings = Settings.checked(**QUICK | options)
    with workspace._engines.graph() as graph:
        inputs = read_inputs(graph, settings)
        yield inputs, Searcher(Bench(graph, workspace._folder, None), inputs.adjacency, settings)


def test_the_planted_modules_come_first(studied):
    modules = studied[0].tables["modules"]
    for module in modules.head(2).itertuples():
        clique = RISING if module.trend > 0 else FALLING
        assert len(clique & set(module.genes)) / len(clique | set(module.genes)) >= 0.6
        activity = stats.zscore(expression(1), axis=1)[[int(g[1:]) - 1 for g in module.genes]]
        assert module.trend == pytest.approx(stats.spearmanr(activity.mean(axis=0), AGES)[0])
        assert module.score == pytest.approx(abs(module.trend) + 5 * module.modularity)
    assert sorted(np.sign(modules["trend"].head(2))) == [-1, 1]
    assert set(modules["redundant_with"].dropna()) == {"M1", "M2"}


def test_overlap_and_longevity_are_hypergeometric(studied):
    row = studied[0].tables["overlap"].iloc[0]
    assert row.in_both >= 8
    assert row.jaccard == row.in_both / (row.in_training + row.in_test - row.in_both)
    expected = stats.hypergeom.sf(row.in_both - 1, GENES, row.in_training, row.in_test)
    assert row.p == pytest.approx(expected)
    members = {gene for genes in studied[0].tables["modules"]["genes"] for gene in genes}
    hits = len(members & {"G1", "G2", "G9", "G50"})
    row = studied[0].tables["longevity"].set_index(["dataset", "among"]).loc["first"].loc["members"]
    assert (row.genes, row.hits) == (len(members), hits)
    assert row.p == pytest.approx(stats.hypergeom.sf(hits - 1, GENES, 4, len(members)))


def test_modules_of_noisy_genes_beat_single_genes(studied):
    table = studied[0].tables["comparison"].query("chosen == 'significant' and against == 'genes'")
    pairs = table.query("features == 2 and metric == 'scc'")
    assert pairs["modular_is"].tolist() == ["better"] * 2
    assert (pairs["modular"] > 0.85).all()
    errors = table.query("features == 2 and metric == 'mse'").iloc[0]
    assert (errors.modular_is, errors.difference < 0) == ("better", True)


def test_the_graph_has_the_modules_and_only_new_functions(studied):
    result, workspace = studied

    def rows(kind):
        return pd.DataFrame(projected(workspace, kind, "modules", Kind.MODULES))

    nodes, table = rows("Module").set_index("name"), result.tables["modules"].set_index("name")
    assert nodes["score"].to_dict() == table["score"].to_dict()
    assert (
        rows("IN_MODULE")["end"].value_counts().to_dict() == nodes.set_index("id")["size"].to_dict()
    )
    inferred = rows("INFERRED_FUNCTION")
    assert inferred[["start", "end"]].to_numpy().tolist() == [["NCBIGene:1", go(2)]]
    assert {*nodes["evidence"], *inferred["evidence"], *rows("ENRICHED_FOR")["evidence"]} == {
        "inferred"
    }
    assert result.tables["new-functions"]["poorly_characterised"].tolist() == [True]


def test_enrich_tests_each_module_among_the_searched_genes(studied):
    result, workspace = studied
    table = workspace.enrich("modules", all=True).query(f"term == '{go(2)}'").set_index("module")
    kept = result.tables["modules"].query("redundant_with.isna()").set_index("name")["genes"]
    assert set(table.index) == set(kept.index)
    for name, genes in kept.items():
        annotated = set(genes) - {"G1"}
        expected = stats.hypergeom.sf(len(annotated & RISING) - 1, GENES - 1, 7, len(annotated))
        assert table["p"][name] == pytest.approx(expected)


def test_enrich_says_when_the_modules_are_stale(own, caplog):
    load_expression(own, "first", expression(5))
    own.enrich("modules")
    assert "'modules' is stale" in caplog.text


@pytest.mark.parametrize(("passed", "doubted"), [(0, True), (20, True), (49, True), (51, False)])
def test_a_few_times_the_seeds_that_chance_passes_are_doubted(passed, doubted):
    variant = SimpleNamespace(significant=range(passed), seeds=range(5000))
    assert may_be_chance(variant, Settings()) is doubted


def test_some_of_the_training_samples_cannot_be_the_test(own):
    with prepared(own) as (inputs, _):
        values = inputs.train.values.sort_index(key=lambda x: x.str[9:].astype(int)).to_numpy()
    load_expression(own, "part", np.c_[2 * values[:, :2], expression(9)[:, 2:]])
    with pytest.raises(GerographError, match=r"the very samples.*: s0, s1\."):
        own.study("modules", test="part", **QUICK)


def test_a_doubt_about_chance_travels_with_the_modules(own, caplog, monkeypatch, tmp_path):
    monkeypatch.setattr(pools, "TIMES_CHANCE", 1000)
    own.study("modules", **QUICK)
    caplog.clear()
    own.enrich("modules")
    own.export("tsv", tmp_path / "out")
    assert "may be chance" in caplog.text
    assert "may be chance" in (tmp_path / "out" / "provenance.json").read_text()


def test_features_do_not_read_what_was_inferred(own):
    before = own.features("go", "adjacency")
    own.drop("modules")
    after = own.features("go", "adjacency")
    pd.testing.assert_frame_equal(before.to_frame(), after.to_frame())
    assert find_leak("MATCH (g:Gene)-[:INFERRED_FUNCTION]->(t) RETURN g.id, t.id", [])


def test_a_fold_knows_nothing_of_its_held_out_samples(studied):
    with prepared(studied[1], folds=3) as (inputs, searcher):
        train = inputs.train
        split = next(prediction._folds(train, searcher))
        spoiled = train.values.copy()
        spoiled.loc[:, split.held_out] *= -3
        other = next(prediction._folds(Samples(train.layer, spoiled, train.design), searcher))
    assert set(AGES[split.held_out]) == set(AGES)
    np.testing.assert_array_equal(split.train.z, other.train.z)
    for name, pool in split.pools.items():
        assert [*map(list, pool.features)] == [*map(list, other.pools[name].features)]


def test_noise_gives_no_modules_and_no_clock_that_works(own):
    ages = np.repeat(np.arange(20.0, 80, 5), 2)  # each donor twice, with the same values
    donors = np.random.default_rng(0).normal(size=(GENES, 12))
    load_expression(own, "noise", np.repeat(donors, 2, axis=1), ages)
    options = {"expression": "noise", "folds": 3, "age_permutations": 999, "age_p": 0.0011}
    result = own.study("modules", **QUICK | options)
    assert result.tables["modules"].empty
    assert "no module is significant" in " ".join(result.conclusions)
    assert result.tables["accuracy"].query("metric == 'scc'")["median"].max() < 0.3
    assert projected(own, "Module", "modules", Kind.MODULES) == []


def test_gaps_and_constant_genes_are_left_out(own):
    values, ages = expression(1), AGES.astype(object)
    values[19] = 0.1
    values[29, :2] = np.nan  # half of one age
    values[39, [0, 4, 8]] = np.nan  # a quarter of three ages
    ages[-1] = "NA"
    load_expression(own, "gappy", values, ages)
    with prepared(own, expression="gappy") as (inputs, _):
        assert inputs.symbols.isin(["G20", "G30"]).sum() == 0
        assert inputs.train.z[inputs.symbols.get_loc("G40"), [0, 4, 8]].tolist() == [0, 0, 0]
        assert inputs.left_out == [
            "Left out of 'gappy': samples with no age or no values (1); genes with over 30% of "
            "the values missing at some age (1); constant genes (1)."
        ]


def test_the_f_test_equals_scipy():
    values = pd.DataFrame(expression(1))
    among_ages = stats.f_oneway(*(values.loc[:, age == AGES] for age in set(AGES)), axis=1).pvalue
    replicated = Samples(None, values, Design(AGES, np.arange(24)))
    np.testing.assert_allclose(f_test(replicated), among_ages, rtol=1e-6)
    donors = values.to_numpy().reshape(GENES, 6, 4).mean(axis=2)
    linear = [stats.linregress(np.unique(AGES), row).pvalue for row in donors]
    grouped = Samples(None, values, Design(AGES, np.arange(24) // 4))
    np.testing.assert_allclose(f_test(grouped), linear, rtol=1e-6)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"same_age": "together", "age_p": 0.001, "age_permutations": 1000}, "only 720 orders"),
        ({"age_permutations": 100}, "none could pass 0.006"),
        ({"test": "first"}, "the very samples"),
        ({"folds": 25}, "24 independent samples"),
        ({"folds": 1}, "at least 2"),
        ({"beta": "5,nan"}, "Bad value for 'beta"),
        ({"network": "nett"}, "Did you mean 'net'"),
        ({"name": "../x"}, "Bad value for 'name'"),
    ],
)
def test_what_cannot_work_is_refused(studied, options, message):
    with pytest.raises(GerographError, match=message):
        studied[1].study("modules", **QUICK | options)
