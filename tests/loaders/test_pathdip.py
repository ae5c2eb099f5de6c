import pytest
from network_files import load, pathways, with_genes

from gerograph import GerographError


@pytest.fixture
def genes(tmp_path):
    return with_genes(tmp_path)


MATRIX = ["Sources,ONE,TWO", "Gene \\ Pathway,Repair,Repair", "G1,y,", "G2,y,y", "G3,,"]
TABLE = [
    "UniProt\tGene Symbol\tEntrez Gene\tPathway Source\tPathway Name",
    *("P1\tG1\t1\tONE\tRepair", "P2\tG2\t\tONE\tRepair", "P2\tG2\t2\tTWO\tRepair"),
]


@pytest.mark.parametrize("lines", [MATRIX, TABLE], ids=["matrix", "table"])
def test_databases_that_share_a_title_stay_apart(genes, lines):
    assert load(genes, "pathdip", *lines).read == 3
    assert pathways(genes) == {"ONE: Repair": {1, 2}, "TWO: Repair": {2}}


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([*MATRIX, "G4,0.3,"], "line 6: '0.3' is not y or empty"),
        ([*MATRIX, "G4,y"], "line 6: the row has 2 cells"),
        (MATRIX[:2], "no rows"),
        (["G1,G2"], "not in the format"),
    ],
)
def test_refusals(genes, lines, cause):
    with pytest.raises(GerographError, match=cause):
        load(genes, "pathdip", *lines)
