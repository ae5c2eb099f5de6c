import pytest
from network_files import edges, load, with_genes

from gerograph import GerographError


@pytest.fixture
def genes(tmp_path):
    return with_genes(tmp_path)


@pytest.mark.parametrize(
    "lines",
    [
        ["G1 G2", "G2 G3", "G4 G3"],
        ["\ufeffGene A;Gene B\r", "g1;g2\r", "g2;g3\r", ";\r", "g4;g3\r"],
        ["My network", "", "left\tright", "G1\tG2", "G2\tG3", "G4\tG3"],
        ["G1 PP G2", "G2 PP G3", "G4 PP G3"],
        ["0,1,2", "1,2,3", "2,4,3"],
        [",left,right", "1,G1,G2", "2,G2,G3", "3,G4,G3"],
        ["strength,right,left", "9,G2,G1", "7,G3,G2", "20,G3,G4"],
    ],
    ids=["spaces", "windows", "title", "sif", "numbered ids", "numbered", "numbers first"],
)
def test_the_ends_are_found(genes, lines):
    assert load(genes, "edges", *lines).read == 3
    assert edges(genes, "weight") == [(1, 2, None), (2, 3, None), (3, 4, None)]


def test_a_pair_keeps_its_largest_weight_and_every_row_is_counted(genes):
    layer = load(genes, "edges", "G1 G2 NA", "G2 G1 0.5", "G1 G2 0.9", "G3 G3 1", "G1 X9 1")
    assert edges(genes, "weight", "kind") == [(1, 2, 0.9, "unspecified")]
    assert layer.dropped == {"repeated": 2, "self-loop": 1, "unmapped": 1}


def test_min_score_keeps_its_bound(genes):
    layer = load(genes, "edges", "from;to;score", "1;2;0,5", "2;3;0,49", "3;4;", min_score=0.5)
    assert edges(genes, "weight") == [(1, 2, 0.5)]
    assert layer.dropped == {"below --min-score 0.5": 1, "no score": 1}


@pytest.mark.parametrize(
    ("lines", "options", "cause"),
    [
        (["G1 G2"], {"min_score": 1}, "needs scores.*--weight"),
        (["G1 G2 0.1"], {"min_score": 1}, "no rows are left"),
        (["G1,9", "G2,7", "G3,20"], {}, "only one holds names of genes"),
        (["gene1,gene2", "G1,1", "G2,2"], {}, "every row names one gene twice"),
        (["G1\tG2\ttaxid:9606"], {}, "in the format 'mitab'"),
        (["G1 G2", "G2 G3 G4", "G3 G4"], {}, r"line 2: the row has further genes \(G4\)"),
        (["G1 pp G2 G3 G4", "G2 pp G3", "G3 pp G4"], {}, "line 1: the row has further genes"),
        (["G1,G2,G3", "G4,G5,G6"], {}, "more than two columns"),
        (["G1 G2 1.5", "G2 G3 2.5", "G3 G4 high"], {}, "line 3: 'high' is not a weight"),
    ],
)
def test_refusals(genes, lines, options, cause):
    with pytest.raises(GerographError, match=cause):
        load(genes, "edges", *lines, **options)


def test_wormnet_with_and_without_scores(genes):
    assert load(genes, "wormnet", "F1.1\tF1.2").species == "worm"
    assert edges(genes, "kind", "weight") == [(101, 102, "functional", None)]
    load(genes, "wormnet", "F1.1\tF1.2\t1.5", "F1.3\tF1.2\t4.25", min_score=2)
    assert edges(genes, "kind", "weight") == [(102, 103, "functional", 4.25)]
    with pytest.raises(GerographError, match="worm data, not human"):
        load(genes, "wormnet", "F1.1\tF1.2", species="human")


def test_hprd(genes):
    row = "{}\t00001\tNP_1.1\t{}\t00002\tNP_2.1\tin vivo\t1".format
    layer = load(genes, "hprd", row("G1", "G2"), row("G2", "G3"), row("-", "G2"))
    assert edges(genes, "kind") == [(1, 2, "physical"), (2, 3, "physical")]
    assert (layer.restricted, layer.dropped) == (True, {"unmapped": 1})
