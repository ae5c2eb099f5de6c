import numpy as np
import openpyxl
import pandas as pd
import pytest
from small_world import gaf_row, go, term, write

from gerograph import GerographError
from gerograph.explore.study_depth import depth_bins, depth_corrected, percentile_within, set_test


@pytest.fixture
def trained(world):
    world.train("known", repeats=3)
    return world


def load_set(world, name, symbols):
    world.load("genes", write(world.path.parent / "set.txt", *symbols), name=name)


def test_among_keeps_known_genes_and_tests_the_set(trained):
    load_set(trained, "hits", [f"G{n}" for n in (*range(28, 42), 200)])
    load_set(trained, "duds", [f"G{n}" for n in range(100, 140)])
    hits = trained.top(among="hits")
    assert (len(hits), hits["known"].sum()) == (15, 3)
    assert hits["score"].is_monotonic_decreasing
    test = hits.attrs["set_test"]
    assert (test["all"]["genes"], test["new"]["genes"]) == (15, 12)
    assert test["all"]["mean_percentile"] == pytest.approx(hits["depth_percentile"].mean())
    assert test["new"]["p_value"] < 1e-3
    load_set(trained, "everything", [f"G{n}" for n in range(1, 301)])
    whole = trained.top(among="everything").attrs["set_test"]
    assert [whole[part]["mean_percentile"] for part in ("all", "new")] == pytest.approx([50, 50])
    assert trained.top(among="duds").attrs["set_test"]["new"]["p_value"] > 0.05


def test_exclude_flag_and_other_sets(trained):
    first, second, third = trained.top(count=3)["symbol"]
    load_set(trained, "tested", [first])
    load_set(trained, "essential", [second])
    found = trained.top(count=2, exclude="tested", flag="essential")
    assert found[["symbol", "essential", "other_sets"]].to_numpy().tolist() == [
        [second, True, ["essential"]],
        [third, False, []],
    ]


def test_the_rank_range_is_that_of_single_repeats(world):
    alone = world.train("known", repeats=1).scores().set_index("gene")
    assert alone["best_rank"].equals(alone["rank"])
    assert alone["worst_rank"].equals(alone["rank"])
    several = world.train("known", repeats=3).scores().set_index("gene").loc[alone.index]
    assert alone["rank"].between(several["best_rank"], several["worst_rank"]).all()
    assert (several["best_rank"] < several["worst_rank"]).mean() > 0.9


def test_max_per_pathway_takes_the_best_that_fit(trained):
    lines = (trained.path.parent / "paths.gmt").read_text().splitlines()
    pathways = [set(line.split("\t")[2:]) for line in lines]
    expected = []
    for symbol in trained.top(count=270)["symbol"]:
        if all(len(p.intersection(expected)) < 2 for p in pathways if symbol in p):
            expected.append(symbol)
    found = trained.top(max_per_group=2, group_by="pathway")["symbol"].tolist()
    assert found == expected[:20] != trained.top()["symbol"].tolist()


def test_a_complex_counts_as_a_group(trained):
    a, b, c = trained.top(count=3)["symbol"]
    obo, gaf = (trained.path.parent / name for name in ("go.obo", "go.gaf"))
    more = [term(32991, "protein-containing complex"), term(99, "ribosome", f"is_a: {go(32991)}")]
    trained.load("obo", write(obo, obo.read_text(), *more))
    rows = [gaf_row(a, go(99)), gaf_row(b, go(99)), gaf_row(a, go(32991)), gaf_row(c, go(32991))]
    trained.load("gaf", write(gaf, gaf.read_text(), *rows))
    assert trained.top(count=2, max_per_group=1, group_by="complex")["symbol"].tolist() == [a, c]


def test_genes_with_much_the_same_partners_count_as_a_group(trained, tmp_path):
    a, b, c = trained.top(count=3)["symbol"]
    shared = [f"{gene}\tG{n}" for gene in (a, b) for n in range(200, 240)]
    trained.load("edges", write(tmp_path / "machine.tsv", *shared))
    assert trained.top(count=2, max_per_group=1, group_by="partners")["symbol"].tolist() == [a, c]


def test_families_and_orthologs(trained, tmp_path):
    a, b, c, d = trained.top(count=4)["symbol"]
    rows = [f"HGNC:{s[1:]}\t{s}\t{s[1:]}\tKinases" for s in (a, "G1", "G2")]
    trained.load("hgnc", write(tmp_path / "h.tsv", "hgnc_id\tsymbol\tentrez_id\tgene_group", *rows))
    genes = [(9606, s[1:], s) for s in (b, c)] + [(6239, 9001, "daf-2")]
    rows = [f"1\t{taxon}\t{entrez}\t{symbol}\t1\tNP_1.1" for taxon, entrez, symbol in genes]
    trained.load("orthologs", write(tmp_path / "homologene.data", *rows))

    found = trained.top(count=4, orthologs="worm")
    assert found["known_relatives"].tolist() == [["G1", "G2"], [], [], []]
    none = "none in the loaded sources"
    assert found["worm_orthologs"].tolist() == [none, *["daf-2 (homologene)"] * 2, none]
    assert trained.top(count=3, max_per_group=1, group_by="family")["symbol"].tolist() == [a, b, d]


def famous_and_obscure(seed=0, size=3000):
    rng = np.random.default_rng(seed)
    depth = np.floor(rng.lognormal(1.5, 1, size))
    margin = 2 * np.log1p(depth) + rng.normal(size=size)
    return rng, depth, margin, depth_bins(depth, margin > np.quantile(margin, 0.95))


def test_the_correction_removes_the_advantage_of_fame():
    _, depth, margin, bins = famous_and_obscure()
    studied = depth > np.median(depth)
    assert np.corrcoef(margin[studied], np.log1p(depth[studied]))[0, 1] > 0.7
    corrected = depth_corrected(margin, depth, bins)
    assert corrected[studied] == pytest.approx((margin - 2 * np.log1p(depth))[studied], abs=0.6)
    assert corrected[depth == 0].mean() < -2


def test_the_set_test_agrees_with_drawing_matched_sets():
    rng, depth, margin, bins = famous_and_obscure(1)
    percentile = percentile_within(margin, bins)
    for _ in range(4):
        chosen = rng.choice(len(depth), 25, replace=False, p=(depth + 1) / (depth + 1).sum())
        inside = np.isin(np.arange(len(depth)), chosen)
        totals = sum(
            rng.permuted(np.tile(percentile[bins == b], (2000, 1)), axis=1)[:, :count].sum(axis=1)
            for b, count in enumerate(np.bincount(bins[inside]))
        )
        drawn = (totals >= percentile[inside].sum()).mean()
        assert set_test(percentile, bins, inside)["p_value"] == pytest.approx(drawn, abs=0.04)


def test_a_name_like_a_formula_stays_text_in_saved_lists(trained, tmp_path):
    name = '=HYPERLINK("x")'
    load_set(trained, name, trained.top(count=1)["symbol"])
    for suffix in ("csv", "xlsx"):
        trained.top(count=1, flag=name, out=tmp_path / f"top.{suffix}")
    saved = pd.read_csv(tmp_path / "top.csv")
    assert (saved["other_sets"][0], saved.columns[-1]) == (f"'{name}", f"'{name}")
    cells = [c for row in openpyxl.load_workbook(tmp_path / "top.xlsx").active for c in row]
    assert [cell.data_type for cell in cells if cell.value == name] == ["s", "s"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"order": "corected"}, "Did you mean 'corrected'"),
        ({"among": "knwn"}, "Did you mean 'known'"),
        ({"max_per_group": 1, "group_by": "familly"}, "Did you mean 'family'"),
        ({"orthologs": "wrom"}, "Did you mean 'worm'"),
        ({"count": 0}, "'count'"),
        ({"n": 3}, "no option 'n'"),
    ],
)
def test_mistakes_are_named(trained, options, message):
    with pytest.raises(GerographError, match=message):
        trained.top(**options)
