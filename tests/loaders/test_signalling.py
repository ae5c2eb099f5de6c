import pytest
from network_files import with_genes
from projected import projected
from small_world import write

from gerograph import GerographError


@pytest.fixture
def genes(tmp_path):
    return with_genes(tmp_path)


def edges(workspace, type_name="REGULATES", name="net"):
    return {
        (*(int(row[end].partition(":")[2]) for end in ("start", "end")), row.get("sign"))
        for row in projected(workspace, type_name, name)
    }


@pytest.mark.parametrize(
    "lines",
    [
        ["My network", "G1 activates G2 G3", "G9", "G3 -| G1", "G2 pd G4", "G5 pp G4"],
        [
            *("Title,16-Jan-14,,,", "1,G1,2,Sep-02,Pos", "1,G1,3,G3,Pos", "3,G3,1,G1,Neg"),
            *("2,G2,4,G4,?", "5,G5,4,G4,Phy"),
        ],
        [
            *("Target;Source;Sign", "G2;G1;1", "G3;G1;+", "G1;G3;-1", "G4;G2;", "G4;G5;binding"),
        ],
        [
            "source\ttarget\tis_directed\tis_stimulation\tis_inhibition",
            *("G1\tG2\tTrue\tTrue\tFalse", "G1\tG3\t1\t1\t0", "G3\tG1\t1\t0\t1"),
            *("G2\tG4\t1\t1\t1", "G5\tG4\t0\t0\t0"),
        ],
        [
            "ENTITYA;TYPEA;IDA;ENTITYB;TYPEB;IDB;EFFECT;TAX_ID",
            "G1;protein;P1;G2;protein;P2;up-regulates activity;10090",
            "G1;protein;P1;G3;protein;P3;up-regulates;9606",
            "G3;protein;P3;G1;protein;P1;down-regulates quantity by repression;9606",
            "G2;protein;P2;G4;protein;P4;unknown;-1",
            "G5;protein;P5;G4;protein;P4;form complex;9606",
            "G6;chemical;CID:7;G4;protein;P4;down-regulates;9606",
        ],
        [
            f"G{a}\tprotein\tP{a}\tUNIPROT\tG{b}\tprotein\tP{b}\tUNIPROT\t{effect}\t\t9606\t"
            for a, b, effect in (
                *((1, 2, "up-regulates"), (1, 3, "up-regulates"), (3, 1, "down-regulates")),
                *((2, 4, "unknown"), (5, 4, "form complex")),
            )
        ],
        [
            *("G2 activated_by G1", "G3 is-induced-by G1", "G1 inhibited_by G3"),
            *("G4 regulated_by G2", "G5 binds G4"),
        ],
        ["from,to,type", "G2,G1,<-", "G1,G3,|->", "G2,G4,?", "G5,G4,-"],
        [
            *("TF,target,mor,source", "G1,G2,0.5,G9", "G1,G3,1.00E+00,G9", "G3,G1,-0.5,G9"),
            *("G2,G4,0.00,G9", "G5,G4,binds,G9"),
        ],
    ],
    ids=["sif", "wang", "table", "omnipath", "signor", "service", "passive", "arrows", "numbers"],
)
def test_each_layout_gives_the_same_graph(genes, tmp_path, lines):
    directed, physical = genes.load("signalling", write(tmp_path / "net.txt", *lines))
    assert (directed.kept, physical.kept, directed.read) == (4, 1, physical.read)
    assert edges(genes) == {(1, 2, 1), (1, 3, 1), (3, 1, -1), (2, 4, 0)}
    assert edges(genes, "INTERACTS_WITH", "net-physical") == {(4, 5, None)}


def test_a_viral_protein_in_signor_is_not_a_human_gene(genes, tmp_path):
    rows = [f"{name};protein;P0DTC6;G2;protein;P2;up-regulates" for name in ("G1", "G3", "6")]
    header = "ENTITYA;TYPEA;IDA;ENTITYB;TYPEB;IDB;EFFECT"
    genes.load("signalling", write(tmp_path / "net.csv", header, *rows))
    assert edges(genes) == {(1, 2, 1), (3, 2, 1)}


def test_named_columns_and_unknown_words(genes, tmp_path, caplog):
    rows = "G1,G2,promotes degradation", "G2,G3,inhibits"
    path = write(tmp_path / "net.csv", "kinase,substrate,what", *rows)
    genes.load("signalling", path, column=["kinase", "substrate", "what"])
    assert edges(genes) == {(1, 2, 0), (2, 3, -1)}
    assert "with no sign: 'promotes degradation'" in caplog.text


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["G1\tG2", "G2\tG3"], "not in the format 'signalling'"),
        (["G1 pp G2", "G2 pp G3"], "Load it as `edges`"),
        (["G1 activates G2", "G2 activates"], "line 2: a line of SIF needs"),
        (["G1\tpd\tG2", "G2\tpd\tG3", "G3 pd G4"], "line 3: the lines of SIF mix tabs"),
        (["G1 activates G2 5", "G2 activates G3 7"], "line 1: '5' is not a gene"),
    ],
)
def test_what_is_not_a_signalling_network_is_refused(genes, tmp_path, lines, message):
    with pytest.raises(GerographError, match=message):
        genes.load("signalling", write(tmp_path / "net.txt", *lines))


def test_the_wang_network(workspace, shared_data):
    path = shared_data / "signalling/networks/HumanSignalingNet_v6.csv.gz"
    directed, physical = workspace.load("signalling", path, name="net")
    assert (directed.read, directed.dropped["undirected"]) == (62_937, 21_579)
    assert directed.dropped["self-loop"] + physical.dropped["self-loop"] == 500
    genes = [projected(workspace, "Gene", name) for name in ("net", "net-physical")]
    assert len({row["id"] for rows in genes for row in rows}) == 6306
