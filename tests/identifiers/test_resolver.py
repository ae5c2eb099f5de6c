import pandas as pd
import pyarrow as pa
import pytest

from gerograph import GerographError
from gerograph.identifiers import Resolver, Tier

STABLE, APPROVED, SYMBOL, ALIAS = Tier


def resolver(*names, taxon=9606):
    """`names` are (text, tier, gene) and perhaps the number of a table."""
    ids = [(str(gene), STABLE, gene) for gene in {name[2] for name in names}]
    columns = ("text", "tier", "gene", "table")
    rows = [dict(zip(columns, (*name, 0), strict=False)) for name in (*names, *ids)]
    return Resolver(taxon, pa.Table.from_pylist(rows))


def resolved(resolver, *texts):
    result = resolver.resolve(pd.Series(texts, dtype="str"))
    genes = result["gene"].str.removeprefix("NCBIGene:").fillna(result["problem"])
    return [int(gene) if gene.isdecimal() else gene for gene in genes]


HUMAN = resolver(
    ("TP53", APPROVED, 7157), ("p53", ALIAS, 7157), ("ENSG00000141510", STABLE, 7157),
    ("P04637", STABLE, 7157), ("HGNC:11998", STABLE, 7157), ("P53_HUMAN", STABLE, 7157),
    ("ATM", APPROVED, 472), ("BIG", APPROVED, 472000), ("NKX2-1", APPROVED, 7080),
    ("SEPTIN6", APPROVED, 23157), ("SEPT6", ALIAS, 23157),
    ("MARCHF1", APPROVED, 55016), ("MARCH1", ALIAS, 55016),
    ("MTARC1", APPROVED, 64757), ("MARC1", ALIAS, 64757),
    ("XK", APPROVED, 7504), ("NA", ALIAS, 7504), ("SCN11A", APPROVED, 11280), ("NaN", ALIAS, 11280),
)  # fmt: skip


@pytest.mark.parametrize(
    "text",
    [
        *("7157", "7157.0", "7157,00", "007157", "7,157", "NCBIGene:7157", "hsa:7157"),
        *("ENSG00000141510", "ensg00000141510.18", "Ensembl:ENSG00000141510.1"),
        *("P04637", "P04637-2", "P04637-PRO_0000185703", "UniProtKB:P04637", "p53_human"),
        *("sp|P04637|P53_HUMAN", "HGNC:11998", "HGNC:HGNC:11998"),
        *("TP53", "tp53", "Tp53", "P53", " TP53\u00a0", "\u201cTP53\u201d", "TP\u200b53"),
    ],
)
def test_spellings_of_one_gene(text):
    assert resolved(HUMAN, text) == [7157]


@pytest.mark.parametrize(
    "text",
    ["", "TP5", "TP53X", "TP53.1", "7157.5", "-7157", "11998", "7158", "472.000", "TP53 ATM"],
)
def test_what_is_only_close_is_not_guessed(text):
    assert resolved(HUMAN, text) == ["unmapped"]


def test_a_word_processors_dash():
    assert resolved(HUMAN, "NKX2\u20131") == [7080]


@pytest.mark.parametrize("surest", list(Tier))
def test_the_surest_tier_wins(surest):
    names = resolver(*(("X1", tier, 10 + tier) for tier in Tier if tier >= surest))
    assert resolved(names, "X1") == resolved(names, "x1") == [10 + surest]


def test_a_name_of_two_genes_is_ambiguous():
    names = resolver(("A", APPROVED, 1), ("B", APPROVED, 2), ("OLD", ALIAS, 1), ("OLD", ALIAS, 2))
    assert resolved(names, "OLD", "old", "A") == ["ambiguous", "ambiguous", 1]
    with pytest.raises(GerographError, match=r"'OLD' could be A \(1\), B \(2\)"):
        names.one("OLD")


def test_an_unknown_name_comes_with_the_nearest():
    assert HUMAN.one("p53") == "NCBIGene:7157"
    with pytest.raises(GerographError, match="Did you mean 'TP53'"):
        HUMAN.one("TP533")


def test_case_tells_fly_genes_apart():
    fly = resolver(("Dl", APPROVED, 1), ("dl", APPROVED, 2), taxon=7227)
    assert resolved(fly, "Dl", "dl", "DL") == [1, 2, "ambiguous"]


def test_an_exact_alias_counts_only_in_a_list_that_kept_its_case():
    names = resolver(
        ("CAP", APPROVED, 1), ("cap", ALIAS, 2), ("ATM", APPROVED, 3), ("SRC", APPROVED, 4)
    )
    assert resolved(names, "cap", "ATM", "SRC") == [2, 3, 4]
    assert resolved(names, "cap", "atm", "src") == [1, 3, 4]


def test_a_second_table_settles_a_shared_stable_id_but_not_an_alias():
    shared = [
        (text, tier, gene) for text, tier in [("E1", STABLE), ("OLD", ALIAS)] for gene in (1, 2)
    ]
    assert resolved(resolver(*shared), "E1") == ["ambiguous"]
    both = resolver(*shared, ("E1", STABLE, 2, 1), ("OLD", ALIAS, 2, 1))
    assert resolved(both, "E1", "OLD") == [2, "ambiguous"]
    assert resolved(resolver(("E1", STABLE, 1), ("E1", STABLE, 2, 1)), "E1") == ["ambiguous"]


@pytest.mark.parametrize(
    "date", ["6-Sep", "06-SEP", "Sep-06", "6. Sep", "6-Sep-24", "2024-09-06 00:00:00", "9/6/2024"]
)
def test_a_date_is_recovered_where_one_gene_fits(date):
    assert resolved(HUMAN, date) == [23157]


def test_other_dates_are_named():
    assert resolved(HUMAN, "1-Mar", "9-Jan") == ["ambiguous", "unmapped"]
    assert HUMAN.candidates(["1-Mar"]) == {"1-Mar": {55016, 64757}}


def test_nan_is_a_fly_gene_but_an_empty_cell_is_no_human_one():
    assert resolved(resolver(("nan", APPROVED, 39571), taxon=7227), "nan", "NaN") == [
        39571,
        "unmapped",
    ]
    assert resolved(HUMAN, "NA", "NaN", "nan", "XK") == [*["unmapped"] * 3, 7504]


def test_a_worm_isoform_stands_for_its_gene():
    names = [("F14B4.2", STABLE, 1), ("F14B4.21", STABLE, 2), ("2L52.1", STABLE, 3)]
    forms = ["F14B4.2a", "F14B4.2b.1", "F14B4.2.1", "6239.F14B4.2a.1", "CELE_F14B4.2a"]
    worm = resolver(*names, taxon=6239)
    assert resolved(worm, *forms) == [1] * 5
    assert resolved(worm, "F14B4.21a", "2L52.1a", "F14B4.22") == [2, 3, "unmapped"]
    assert resolved(resolver(*names), "F14B4.2a") == ["unmapped"]


def test_the_fallback_is_tried_only_where_the_first_fails():
    first, second = (pd.Series(x, [5, 5, 9]) for x in (["472", "1", "1"], ["TP53", "TP53", "?"]))
    result = HUMAN.resolve(first, second).fillna("")
    assert result.to_numpy().tolist() == [
        ["NCBIGene:472", ""],
        ["NCBIGene:7157", ""],
        ["", "unmapped"],
    ]
    assert result.index.tolist() == [5, 5, 9]


def test_without_a_gene_table_only_entrez_ids_map():
    texts = ("1234.0", "NCBIGene:5", "0", "Sirt1", "9" * 30)
    assert resolved(Resolver(10090, None), *texts) == [1234, 5, *["unmapped"] * 3]


def test_a_dates_serial_number_is_recovered_among_symbols_only():
    # 45541 is 2024-09-06, and 45352 is 2024-03-01.
    assert resolved(HUMAN, "TP53", "ATM", "45541", "45352") == [7157, 472, 23157, "ambiguous"]
    assert resolved(HUMAN, "7157", "472", "45541") == [7157, 472, "unmapped"]
    fly = resolver(("nan", APPROVED, 39571), ("Sep6", APPROVED, 1), taxon=7227)
    assert resolved(fly, "nan", "45541") == [39571, "unmapped"]


@pytest.mark.parametrize("date", ["2007-09-01", "01.09.2007", "39326"])
def test_the_first_of_a_month_may_hold_the_symbols_number_in_its_year(date):
    septins = resolver(("SEPT1", ALIAS, 1731), ("SEPT7", ALIAS, 989))
    assert septins.candidates([date, "SEPT1"])[date] == {1731, 989}
    assert resolved(septins, "2024-09-01") == [1731]
