import pytest
from dataset_world import NAN, assert_values, dataset, load, with_genes

from gerograph import GerographError


@pytest.fixture
def genes(workspace):
    return with_genes(workspace)


def test_numbers_booleans_and_text(genes, caplog):
    rows = ("1,G1,kinase,TRUE,n,", ",G2,other,false,Y,", "0,G3,7,NA,y,")
    load(genes, "table", "size,symbol,class,essential,hit,empty", *rows)
    assert dataset(genes)["columns"] == ["size", "essential", "hit"]
    assert_values(genes, {1: [1, 1, 0], 2: [NAN, 0, 1], 3: [0, NAN, 1]})
    assert "left out: class, empty" in caplog.text


def test_the_gene_column_is_found(genes):
    for lines, options in (
        ((",count", "G5,2", "G9,3"), {}),
        (("count", "G5,2", "G9,3"), {}),
        (("My screen", "count,locus", "2,G5", "3,G9"), {}),
        ((",locus,count", "1,G5,2", "2,G9,3"), {}),
        (("entrez,symbol,count", "5.0,G5,2", ",G9,3"), {}),
        (("id,count", "5,2", "9,3"), {}),
        (("bait,prey,count", "G1,G5,2", "G2,G9,3"), {"column": "prey"}),
        (("gene,sex,count", "G5,f,2", "G5,m,7", "G9,f,3"), {"where": "sex=m", "name": "other"}),
    ):
        load(genes, "table", *lines, **options)
        assert dataset(genes)["columns"] == ["count"], lines
        assert_values(genes, {5: [2], 9: [3]})


def test_a_genes_rows_give_what_they_agree_on(genes):
    rows = ("G1,1,2,NA", "G2,0,0,0", "OLD1,1,3,4", "G3,1,1,1", "G3,1,1,1")
    assert load(genes, "table", "gene,a,b,c", *rows).dropped == {"repeated": 2}
    assert_values(genes, {1: [1, NAN, 4], 2: [0, 0, 0], 3: [1, 1, 1]})


def test_bad_tables_are_refused(genes):
    for lines, cause in (
        (("gene,a", "G1,1", "G2,2", "G3,high"), "line 4: 'high' is not a number"),
        (("gene,a", "G1,12%", "G2,5%"), "line 2: '12%' is not a number"),
        (("gene,a", "G1,yes", "G2,no", "G3,maybe"), "line 4: 'maybe' is neither"),
        (("gene,a", 'G1,"1,234"'), "decimals or thousands"),
        (("gene,a", "G1,x", "G2,z"), "no column of numbers"),
        (("gene,a", "G1,1", "G1,2", "G2,3", "G2,4"), "--where"),
        (("a,b", "1.0,0.0", "1.0,1.0", "2.0,1.0"), "no column is seen to hold genes"),
        (("bait,prey,a", "G1,G2,1", "G3,G4,1"), "--column"),
        (("G1,1", "G2,2"), "header"),
    ):
        with pytest.raises(GerographError, match=cause):
            load(genes, "table", *lines)


def test_real_tables(workspace, shared_data):
    workspace.load("gene-info", shared_data / "human/ids/Homo_sapiens.gene_info.gz")
    for file, rows, columns in (
        ("PathDip.csv.gz", 986, 1640),
        ("KeggPaths.csv.gz", 799, 312),
        ("KeggGenes.csv.gz", 799, 1770),
        ("PPImeasuresDataset.csv", 846, 18),
        ("GtexDataset.csv.gz", 1111, 54),
    ):
        (summary,) = workspace.load("table", shared_data / "dr/paper2022" / file, name="data")
        assert (summary.read, len(dataset(workspace)["columns"])) == (rows, columns)
        assert summary.kept > 0.97 * rows
    assert summary.dropped["repeated"] == 1
