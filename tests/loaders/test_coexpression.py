import pytest
from dataset_world import edges, ensembl, file_of, load, with_genes

from gerograph import GerographError
from gerograph.loaders import coexpression

SCORES = ("1,0.9,0.2,-0.8", "0.9,1,0.5,NA", "0.2,0.5,1,0.1", "-0.8,NA,0.1,1")
SQUARE = [
    line.replace(",", "\t")
    for line in (
        ",".join(["Ensemble", *map(ensembl, range(1, 5))]),
        *(f"{ensembl(gene)},{row}" for gene, row in enumerate(SCORES, 1)),
    )
]
WEB = (
    '"Ensembl ID","Gene Symbol","Pearson Correlation","Gene Biotype","Chromosome","Annotation"',
    f'"{ensembl(1)}","G1",1,"protein_coding","1","itself"',
    f'"{ensembl(3)}","G3",0.4,"protein_coding","X","a, b"',
    f'"{ensembl(999)}","G2",0.7,"protein_coding","2",""',
)


@pytest.fixture
def genes(workspace):
    return with_genes(workspace)


def test_a_square_matrix_in_batches(genes, monkeypatch):
    monkeypatch.setattr(coexpression, "_CELLS_AT_ONCE", 12)
    for options, expected in (
        ({"partners": 1}, {(1, 2): 0.9, (2, 3): 0.5, (3, 4): 0.1}),
        ({"min_score": 0.5}, {(1, 2): 0.9, (2, 3): 0.5}),
        ({"gene": "G1"}, {(1, 2): 0.9, (1, 3): 0.2}),
        ({}, {(1, 2): 0.9, (1, 3): 0.2, (2, 3): 0.5, (3, 4): 0.1}),
    ):
        summary = load(genes, "coexpression", *SQUARE, **options)
        assert edges(genes) == expected
        assert summary.kept == len(expected)
    assert summary.dropped == {
        "self-loop": 4,
        "no correlation": 2,
        "weaker partner": 2,
        "repeated": 4,
    }


def test_the_web_sites_list(genes):
    load(genes, "coexpression", *WEB, gene="G1")
    assert edges(genes) == {(1, 2): 0.7, (1, 3): 0.4}
    load(genes, "coexpression", *WEB, gene="G1", partners=1)
    assert edges(genes) == {(1, 2): 0.7}


def test_a_file_named_after_its_gene(genes):
    lines = (ensembl(5), f"{ensembl(2)}\t0.6", f"{ensembl(3)}\t0.3")
    genes.load("coexpression", file_of(genes, f"{ensembl(5)}.txt", *lines), name="data")
    assert edges(genes) == {(2, 5): 0.6, (3, 5): 0.3}


def test_refusals(genes):
    for lines, options, cause in (
        (WEB, {}, "--gene"),
        (SQUARE[:-1], {}, "cut off"),
        ([*SQUARE[:-1], SQUARE[-1][:-2]], {}, "line 5: the row has 4 of the 5"),
        ([line.replace("0.5", "5") for line in SQUARE], {}, "line 3: 5 is not a correlation"),
        ([line.replace("0.5", "x") for line in SQUARE], {}, "line 3: 'x' is not a correlation"),
        (SQUARE, {"min_score": 700}, "from -1 to 1"),
        (SQUARE, {"min_score": 0.95}, "no rows are left"),
        (SQUARE, {"gene": "G9"}, "no column for G9"),
        (("a,b,score", "G1,G2,0.5"), {}, "--edge-kind coexpression"),
    ):
        with pytest.raises(GerographError, match=cause):
            load(genes, "coexpression", *lines, **options)
