"""Users' gene lists, as pasted and as saved."""

import datetime
import shutil

import pytest
from openpyxl import Workbook
from projected import members
from small_world import GENE_INFO_HEADER, gene_row, write

from gerograph import GerographError, Workspace

TP53, SIRT1, ATM, FOXO3 = 7157, 23411, 472, 2309
FOUR = {TP53, SIRT1, ATM, FOXO3}
HUMAN_GENES = [
    gene_row(TP53, "TP53", "p53", "Ensembl:ENSG00000141510"),
    gene_row(SIRT1, "SIRT1", "SIR2L1"),
    gene_row(ATM, "ATM"),
    gene_row(FOXO3, "FOXO3", "FOXO3A"),
    gene_row(4735, "SEPTIN2", "SEPT2"),
    gene_row(55016, "MARCHF1", "MARCH1"),
    gene_row(64757, "MTARC1", "MARC1"),
    gene_row(6418, "SET"),
    # Ordinary words and marks are aliases, and small numbers are ids.
    gene_row(11170, "FAM107B", "HITS"),
    gene_row(8792, "TNFRSF11A", "RANK"),
    gene_row(7504, "XK", "NA"),
    gene_row(11280, "SCN11A", "NaN"),
    *(gene_row(number, f"G{number}") for number in (*range(1, 60), 157, 411, 2024)),
]


@pytest.fixture(scope="module")
def _tables(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    fly = [gene_row(39571, "nan", taxon=7227), gene_row(42549, "InR", taxon=7227)]
    with Workspace(folder / "workspace") as workspace:
        workspace.load("gene-info", write(folder / "human", GENE_INFO_HEADER, *HUMAN_GENES))
        workspace.load("gene-info", write(folder / "fly", GENE_INFO_HEADER, *fly))
    return folder / "workspace"


@pytest.fixture
def genes(_tables, tmp_path):
    with Workspace(shutil.copytree(_tables, tmp_path / "workspace")) as copy:
        yield copy


def loaded(workspace, content, **options):
    """The Entrez ids of a text, or of a workbook with these rows."""
    if isinstance(content, str):
        path = workspace.path.parent / "hits.txt"
        path.write_text(content, encoding="utf-8")
    else:
        book = Workbook()
        for row in content:
            book.active.append(row)
        book.save(path := workspace.path.parent / "hits.xlsx")
    layer = workspace.load("genes", path, **options)[0]
    found = members(workspace, layer.name)
    assert layer.kept == len(found)
    return found


@pytest.mark.parametrize(
    "text",
    [
        "TP53\nSIRT1\nATM\nFOXO3",
        "gene\ntp53\nsirt1\natm\nfoxo3\n",
        "hits\nTP53\nSIRT1\nATM\nFOXO3\n",
        "Top 50 hits, 2024\n\nTP53\nSIRT1\nATM\nFOXO3\n",
        "Set 1\nTP53\nSIRT1\nSet 2\nATM\nFOXO3\n4 genes\n",
        "2024\ngene\nTP53\nSIRT1\nATM\nFOXO3\n",
        "Gene list\nsymbol\nTP53\nSIRT1\nATM\nFOXO3\n",
        "TP53\nNA\nSIRT1\nnan\nATM\n#N/A\nFOXO3\nNaN\n",
        "ENSG00000141510.18\nSIR2L1\n472.0\nNCBIGene:2309\n",
        "7157\n23411\n472\n2309\n",
        '"7,157"\n"23,411"\n472\n"2,309"\n',
        "7157,0\n23411,0\n472,0\n2309,0\n",
        "1. TP53\n2. SIRT1\n3. ATM\n4. FOXO3\n",
        "My list\n1 TP53\n2 SIRT1\n3 ATM\n4 FOXO3\n",
        "TP53\nSIRT1\t12\nATM\nFOXO3\n",
        "- TP53\n- SIRT1\n- ATM\n- FOXO3\n",
        "TP53,\nSIRT1,\nATM,\nFOXO3\n",
        "TP53 (tumor protein p53)\nSIRT1 (sirtuin 1)\nATM (a kinase)\nFOXO3 (forkhead box 3)\n",
        "TP53,SIRT1,ATM,FOXO3",
        "TP53; SIRT1; ATM; FOXO3;\n",
        "TP53 SIRT1 ATM FOXO3 UNKNOWN\n",
        "7157, 23411, 472, 2309\n",
        "7157 23411 472 2309\n",
        "TP53, 23411, ATM,\nFOXO3\n",
        "gene\nTP53, SIRT1, ATM, FOXO3\n",
        "Gene,TP53,SIRT1,ATM,FOXO3\n",
        "Genes: TP53, SIRT1, ATM and FOXO3.\n",
        "Top 50 genes\nTP53 SIRT1 ATM FOXO3\n",
        "Screen 12, day 3, 2024\nTP53, SIRT1, ATM, FOXO3\n",
        "['TP53', 'SIRT1', 'ATM', 'FOXO3']\n",
        'hits <- c("TP53", "SIRT1", "ATM", "FOXO3")\n',
        "1. TP53, 2. SIRT1, 3. ATM, 4. FOXO3\n",
    ],
)
def test_a_pasted_list_gives_its_genes_and_no_others(genes, text):
    assert loaded(genes, text) == FOUR


@pytest.mark.parametrize(
    "text",
    [
        "count,gene\n12,TP53\n7,SIRT1\n30,ATM\n2,FOXO3\n",
        "12,TP53\n7,SIRT1\n30,ATM\n2,FOXO3\n",
        "rank\thits\n1\tTP53\n2\tSIRT1\n3\tATM\n4\tFOXO3\n",
        "TP53\nSIRT1\t7\nATM\t30\nFOXO3\t2\n",
        "TP53\t\nSIRT1\t7\nATM\t30\nFOXO3\t2\n",
        "TP53\t12\nSIRT1\tNA\nATM\t30\t5\nFOXO3\t2\n",
        "TP53\t12\nSIRT1\t7\nATM\t30\nFOXO3\t2\nTotal\t51\n",
        "7157\t0.5\n23411\t0.1\n472\t0.2\n2309\t0.3\n",
        "NA\tnone\n7157\ta b\n23411\ta b\n472\ta b\n2309\ta b\n",
        "Entry\tGene names\n7157\tTP53 p53\nSIRT1\ta b\nATM\ta b\nFOXO3\ta b\n",
        "7157\ttumor protein\n23411\tsirtuin 1\n472\ta kinase\n2309\tforkhead box\n",
        "thing;note;n\nTP53;a, b;0,5\nSIRT1;a, b;1,5\nATM;a, b;1\nFOXO3;a, b;2,5\n",
        "1,TP53,a;b\n2,SIRT1,a;b\n3,ATM,a;b\n4,FOXO3,a;b\n",
        "1;TP53;0,5\n2;SIRT1;0,25\n3;ATM;1,5\n4;FOXO3;2,5\n",
        "TP53\t2 024\nSIRT1\t2 024\nATM\t12\nFOXO3\t2 024\n",
        "```\ngene,n\nTP53,1\nSIRT1,2\nATM,3\nFOXO3,4\n```\n",
        ",0\n0,TP53\n1,SIRT1\n2,ATM\n3,FOXO3\n",
        '"","x"\n"1","TP53"\n"2","SIRT1"\n"3","ATM"\n"4","FOXO3"\n',
        '"x"\n"1" "TP53"\n"2" "SIRT1"\n"3" "ATM"\n"4" "FOXO3"\n',
        "gene\tn\n1\tTP53\t9\n2\tSIRT1\t8\n3\tATM\t7\n4\tFOXO3\t6\n",
        "baseMean\tlfc\nTP53\t12\t1.5\nSIRT1\t7\t2\nATM\t30\t3\nFOXO3\t2\t4\n",
        "Genes,,\nrank,name,n\n1,TP53,9\n2,SIRT1,8\n3,ATM,7\n4,FOXO3,6\n",
        "entrez;symbol\n7157.0;TP53\n;SIRT1\n472.0;NA\nNA;FOXO3\nNA;NA\n",
        "gene name,symbol\ntumor protein,TP53\nsirtuin 1,SIRT1\na kinase,ATM\nforkhead,FOXO3\n",
    ],
)
def test_a_table_gives_its_column_of_genes(genes, text):
    assert loaded(genes, text) == FOUR


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("daf-2\t12\nage-1\t7\neat-2\t30\nclk-1\t2\n", "may not be Entrez ids"),
        ("12\tdaf-2\n7\tage-1\n30\teat-2\n2\tclk-1\n", "may not be Entrez ids"),
        ("1\tdaf-2\n2\tage-1\n3\teat-2\n4\tclk-1\n", "only 0 of 4 rows name human genes"),
        ("1 daf-2\n2 age-1\n3 eat-2\n4 clk-1\n", "only 0 of 4 rows name human genes"),
        ("liver,12\nliver,7\nskin,30\n", "counts or ranks"),
        ("1\t12\n2\t7\n3\t30\n", "counts or ranks"),
        ("count,ratio\n12,0.5\n7,0.1\n30,0.2\n", "counts or ranks"),
        ("7157\t12\n23411\t7\n472\t30\n", "more than one column"),
        ("up\tdown\nTP53\tSIRT1\nATM\tFOXO3\nSET\n", "more than one column could be meant: up"),
        ("7,157\n23,411\n472\n", "line 1: '7,157' could be one Entrez id or several"),
        ("TP53\nSIRT1\ngene\nATM\nFOXO3\n", "line 1: 'TP53' is a gene, but stands above"),
        ("InR\nnan\n", "add --species fly"),
        ("<!DOCTYPE html><html>404</html>", "web page"),
        ("gene\n", "no rows"),
        ("# nothing\n", "no rows"),
    ],
)
def test_a_doubtful_file_is_refused_with_the_cause(genes, text, cause):
    with pytest.raises(GerographError, match=cause):
        loaded(genes, text)


@pytest.mark.parametrize("entry", ["TP53\n", "TP53,", "TP53\t1\n"])
def test_a_list_past_the_limit_is_refused(genes, entry):
    with pytest.raises(GerographError, match="at most 1,000,000 entries"):
        loaded(genes, entry * 1_000_002)


def test_a_column_can_be_chosen_and_rows_filtered(genes):
    text = "up\tdown\tday\nTP53\tSIRT1\t1.0\nATM\tFOXO3\t2.0\n"
    assert loaded(genes, text, column="down") == {SIRT1, FOXO3}
    assert loaded(genes, text, column="1", where="Day=2") == {ATM}
    assert loaded(genes, "up\tdown\nTP53\tSIRT1\nATM\tFOXO3\n", column="all") == FOUR


def test_a_first_gene_that_is_a_word_is_kept(genes):
    assert loaded(genes, "SET\nTP53\n") == {6418, TP53}
    assert loaded(genes, "SET\t5\nTP53\t7\nATM\t9\n") == {6418, TP53, ATM}


def test_the_fly_gene_nan_survives(genes):
    assert loaded(genes, "nan\nInR\n", species="fly") == {39571, 42549}


def test_dates_are_recovered_where_one_gene_fits_and_otherwise_named(genes, caplog):
    assert loaded(genes, "TP53\n2-Sep\n1-Mar\n") == {TP53, 4735}
    assert "'1-Mar'" in caplog.text
    rows = [["Table 2"], [], ["n", "Gene"], [12, datetime.date(2024, 9, 2)], [7, 7157.0]]
    assert loaded(genes, rows) == {TP53, 4735}


def test_a_workbook_with_a_title_and_a_margin(genes):
    rows = [[None, "Genes"], [], *([None, n, g] for n, g in enumerate(["TP53", "ATM", "SET"], 1))]
    assert loaded(genes, rows) == {TP53, ATM, 6418}


def test_a_background_includes_the_hits(genes, tmp_path):
    background = write(tmp_path / "screened.txt", "SIRT1", "ATM", "FOXO3")
    assert loaded(genes, "TP53\nATM\n", background=str(background)) == {TP53, ATM}
    assert members(genes, "hits-background") == FOUR


def test_a_results_table_can_be_its_own_background(genes, tmp_path):
    text = "bait,prey,hit\nSET,TP53,yes\nSET,SIRT1,no\nSET,ATM,no\nSET,FOXO3,no\n"
    options = {"column": "prey", "where": "hit=yes", "background": str(tmp_path / "hits.txt")}
    assert loaded(genes, text, **options) == {TP53}
    assert members(genes, "hits-background") == FOUR


def test_a_background_of_another_species_is_named(genes, tmp_path):
    background = write(tmp_path / "screened.txt", "daf-2", "age-1")
    with pytest.raises(GerographError, match=r"screened\.txt, line 1: 'daf-2' is not a human gene"):
        loaded(genes, "TP53\nATM\nSIRT1\n", background=str(background))


def test_training_ranks_only_the_background(world):
    folder = world.path.parent
    background = write(folder / "screened.txt", *(f"G{g}" for g in range(20, 121)))
    world.load("genes", folder / "known.txt", name="hits", background=str(background))
    ranked = world.train(labels="hits", repeats=1).top(1000)
    assert set(ranked["symbol"]) == {f"G{g}" for g in range(31, 121)}


@pytest.mark.parametrize(
    ("lines", "options"),
    [
        (["HGNC id", "1", "2", "3"], {}),
        (["HGNC id,note", "1,x", "2,y", "3.0,z"], {"column": "HGNC id"}),
        (["HGNC id,HGNC symbol", "1,TP53", "2,ATM", "3,SIRT1"], {}),
    ],
)
def test_bare_numbers_of_another_database_are_not_entrez_ids(workspace, tmp_path, lines, options):
    numbered = enumerate(((TP53, "TP53"), (ATM, "ATM"), (SIRT1, "SIRT1")), 1)
    rows = [gene_row(gene, symbol, xrefs=f"HGNC:HGNC:{n}") for n, (gene, symbol) in numbered]
    rows += [gene_row(number, f"G{number}") for number in (1, 2, 3)]
    workspace.load("gene-info", write(tmp_path / "gene_info", GENE_INFO_HEADER, *rows))
    workspace.load("genes", write(tmp_path / "hits.csv", *lines), **options)
    assert set(workspace.gene_set("hits")["symbol"]) == {"TP53", "ATM", "SIRT1"}
    for title in ("MGI ID", "OMIM", "PubMed ID"):
        with pytest.raises(GerographError, match=r"only 0 of \d rows"):
            workspace.load("genes", write(tmp_path / "other.csv", title, "1", "2", "3"))
