import logging
import shutil

import numpy as np
import pytest
from dataset_world import load, matrix_lines, with_genes
from scipy import stats

from gerograph import GerographError, Workspace
from gerograph.derived.age_weights import computed_age_weights, read_age_weights
from gerograph.network.graphs import undirected
from gerograph.network.netwalk import netwalk

AGES = [60, 20, 30, 20, 40, 50, 70, 80]
PAIRS = [(1, 2), (1, 3), (1, 4), (2, 3), (4, 5), (5, 6), (6, 7), (7, 8), (8, 2)]
UNMEASURED = [(1, 30), (30, 31)]


def logs(seed):
    """G2 rises with age, and G3 falls."""
    values = np.random.default_rng(seed).normal(8, 0.05, (9, len(AGES)))
    values[1:3] += np.outer([1, -1], AGES) / 20
    return values.round(4)


def load_expression(workspace, values, ages=AGES, **options):
    samples = ["sample,age", *(f"s{n},{age}" for n, age in enumerate(ages))]
    return load(workspace, "expression", *matrix_lines(values), samples=samples, **options)


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    workspace = with_genes(Workspace(tmp_path_factory.mktemp("ages") / "workspace"))
    load(workspace, "edges", *(f"G{a}\tG{b}" for a, b in PAIRS + UNMEASURED), name="net")
    for seed, name in enumerate(("second", "first")):
        load_expression(workspace, logs(seed), name=name, scale="log2")
        workspace.weigh("net", name, name=f"by-{name}")
    return workspace


@pytest.fixture
def aged(made, tmp_path):
    with Workspace(shutil.copytree(made.path, tmp_path / "workspace")) as copy:
        yield copy


def expected_weights(linear, ages=AGES):
    levels = np.column_stack([linear[:8, np.equal(ages, a)].mean(axis=1) for a in np.unique(ages)])
    weights = netwalk(undirected(8, *(np.transpose(PAIRS) - 1)), levels)
    return dict(zip(sorted(tuple(sorted(pair)) for pair in PAIRS), weights, strict=True))


def stored(workspace, name):
    found = workspace.neighbourhood("G1", hops=3, max_partners=0, trend=True, weights=name)
    rows = found.interactions.dropna(subset="weights").to_dict("records")
    ends = [tuple(sorted(int(row[end][9:]) for end in ("gene", "partner"))) for row in rows]
    return found.ages, dict(zip(ends, rows, strict=True))


def test_weights_follow_linear_means_by_age_and_trends_are_spearmans(made):
    ages, rows = stored(made, "by-first")
    expected = expected_weights(2 ** logs(1))
    assert ages == sorted(set(AGES))
    assert rows.keys() == expected.keys()
    for pair, row in rows.items():
        assert row["weights"] == pytest.approx(expected[pair])
        assert row["trend"] == pytest.approx(stats.spearmanr(ages, expected[pair]).statistic)
    perfect = [row["trend_fdr"] for row in rows.values() if abs(row["trend"]) > 0.999]
    assert perfect == pytest.approx([2 / 5040 * len(rows) / len(perfect)] * len(perfect))
    [layer] = [x for x in made.layers() if x.name == "by-first"]
    assert (layer.read, layer.kept) == (len(PAIRS) + 2, len(PAIRS))


def test_the_graph_gives_back_what_was_computed(made):
    with made._engines.graph() as graph:
        read = read_age_weights(graph, graph.manifest.find("by-first"))
        computed = computed_age_weights(graph, read.network, read.expression)
        assert read.genes.equals(computed.genes)
        for name in ("weights", "levels", "ages"):
            assert np.array_equal(getattr(read, name), getattr(computed, name))
    assert (read.normalised.min(), read.normalised.max()) == pytest.approx((0.01, 1))


def test_bins_zeros_and_an_unstated_linear_scale(aged):
    linear = (2 ** logs(3)).round()
    linear[4, 0] = 0
    load_expression(aged, linear, name="counts")
    aged.weigh("net", "counts", bins=3)
    ages, rows = stored(aged, "counts")
    binned = [55, 27.5, 27.5, 27.5, 27.5, 55, 75, 75]
    assert ages == [27.5, 55, 75]
    assert rows[4, 5]["weights"] == pytest.approx(expected_weights(linear, binned)[4, 5])
    aged.weigh("net", "counts")
    assert np.isfinite(stored(aged, "counts")[1][4, 5]["weights"]).all()


@pytest.mark.parametrize(
    ("values", "ages", "options", "cause"),
    [
        (logs(0) - 7, AGES, {}, "scale of 'data' is not stated.*--scale log2"),
        (logs(0), [20, 80] * 4, {"scale": "log2"}, "too few ages: 2"),
        (logs(0)[:1], AGES, {"scale": "log2"}, "do not overlap"),
    ],
)
def test_unusable_expression_is_refused_with_the_cause(aged, values, ages, options, cause):
    load_expression(aged, values, ages, **options)
    with pytest.raises(GerographError, match=cause):
        aged.weigh("net", "data")


def test_what_would_not_fit_or_has_no_ages_is_refused(aged, monkeypatch):
    load(aged, "expression", *matrix_lines(logs(0)), scale="log2")
    with pytest.raises(GerographError, match="have no ages"):
        aged.weigh("net", "data")
    monkeypatch.setattr("gerograph.derived.age_weights._BYTES_PER_WEIGHT", 1e15)
    with pytest.raises(GerographError, match=r"GB of memory.*--bins"):
        aged.weigh("net", "first")


def test_an_age_puts_the_heaviest_first_and_the_unmeasured_last(made, tmp_path):
    expected = expected_weights(2 ** logs(1))
    for age, place in ((21, 0), (80, -1)):
        genes = made.neighbourhood("G1", age=age, out=tmp_path / "x.svg").genes.set_index("symbol")
        assert genes.index.tolist() == ["G1", "G2", "G4", "G3", "G30"]
        assert genes["age_weight"]["G2"] == pytest.approx(expected[1, 2][place])
        assert genes["expression"].tolist() == ["measured"] * 4 + ["not measured"]
        assert np.isnan(genes["age_weight"]["G30"])
    assert "not measured" in (tmp_path / "x.svg").read_text()
    with pytest.raises(GerographError, match="covers the ages 20 to 80, not 5"):
        made.neighbourhood("G1", age=5)


def test_a_second_data_set_replicates_or_contradicts(aged):
    load_expression(aged, logs(5), [100 - age for age in AGES], name="reversed", scale="log2")
    aged.weigh("net", "reversed")
    for second, verdict in (("second", "replicated"), ("net-reversed", "opposite")):
        found = aged.neighbourhood("G1", weights="first", replicate=second).genes
        verdicts = found.set_index("symbol")["replication"]
        assert verdicts[["G2", "G3", "G30"]].tolist() == [verdict, verdict, "not measured"]
    with pytest.raises(GerographError, match="same expression data"):
        aged.neighbourhood("G1", weights="first", replicate="first")


def test_an_unmeasured_gene_says_so(aged, cli, caplog):
    with caplog.at_level(logging.WARNING):
        aged.neighbourhood("G30", trend=True)
    assert "G30 was not measured in 'first'" in caplog.text
    load(aged, "genes", *(f"G{g}" for g in range(1, 13)), name="known")
    aged.train("known", repeats=1)
    assert "G30 was not measured in 'second'" in cli(aged, "explain", "G30").stdout
    weights = aged.explain("G1").age_weights
    assert set(weights["symbol"][weights["name"] == "by-first"]) == {"G2", "G3", "G4"}


def test_both_engines_give_the_same_weights(aged, neo4j_uri):
    with Workspace(aged.path, neo4j=neo4j_uri) as served:
        served.weigh("net", "first", name="served")
        assert repr(stored(served, "served")) == repr(stored(aged, "by-first"))
