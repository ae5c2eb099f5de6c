import pandas as pd
import pytest
from graph_rows import genes_named, graph_rows
from small_world import GENE_INFO_HEADER, gene_row, members, write

from gerograph import GerographError, Workspace

HGNC = (
    "hgnc_id\tsymbol\tname\tlocus_group\talias_symbol\tprev_symbol\tgene_group\tentrez_id\tuniprot_ids",
    'HGNC:5\tNEW1\tnew\tprotein-coding gene\t"AL1|AL2"\tOLD1\t"Kinases|Pumps"\t1\tP00001',
    "HGNC:6\tONLY2\tonly\tprotein-coding gene\t\t\t\t2.0\t",
    "HGNC:7\tNOID\tnone\tother\t\t\t\t\t",
)
WORMBASE = (
    "6239,WBGene00000001,new-1,A1.1,Live,protein_coding_gene",
    "6239,WBGene00000002,two-2,B2.2,Live,protein_coding_gene",
    "6239,WBGene00000003,unc-999,,Live,gene",
    "6239,WBGene00000004,,A1.1,Dead,gene",
)


@pytest.fixture
def ncbi(tmp_path):
    return write(
        tmp_path / "gene_info",
        GENE_INFO_HEADER,
        gene_row(1, "OLD1", "X|Y", "MIM:77|HGNC:HGNC:5|Ensembl:ENSG00000000001|RGD:88"),
        gene_row(9, "NEWENTRY"),
        gene_row(11, "old-1", xrefs="WormBase:WBGene00000001", taxon=6239, locus="CELE_A1.1"),
        gene_row(12, "B2.2", taxon=6239, locus="CELE_B2.2"),
        gene_row(21, "nan", taxon=7227),
    )


def test_gene_info_takes_one_species_and_its_names(workspace, ncbi):
    (layer,) = workspace.load("gene-info", ncbi)
    assert (layer.read, layer.dropped) == (5, {"other species": 3, "placeholder": 1})
    names = ("OLD1", "Y", "HGNC:5", "ENSG00000000001.2", "RGD:88")
    assert genes_named(workspace, 9606, *names, "77", "88", "5", "-") == [[1]] * 5 + [[]] * 4


def test_the_fly_gene_nan_survives(workspace, ncbi, tmp_path):
    workspace.load("gene-info", ncbi, species="fly")
    workspace.load("genes", write(tmp_path / "hits.txt", "nan"), species="fly")
    assert graph_rows(workspace, "Gene", "id", "symbol") == [(21, "nan")]
    assert members(workspace, "hits") == {21}


@pytest.mark.parametrize("step", [1, -1])
def test_ncbi_owns_a_gene_and_hgnc_fills_in(workspace, ncbi, tmp_path, step):
    for format, file in [("gene-info", ncbi), ("hgnc", write(tmp_path / "h.txt", *HGNC))][::step]:
        workspace.load(format, file)
    assert graph_rows(workspace, "Gene", "id", "symbol", "type", "groups") == [
        (1, "OLD1", "protein-coding", ["Kinases", "Pumps"]),
        (2, "ONLY2", None, None),
    ]
    assert genes_named(workspace, 9606, "NEW1", "AL2", "P00001", "NOID") == [[1], [1], [1], []]


@pytest.mark.parametrize(
    ("format", "lines", "options", "cause"),
    [
        ("gene-info", HGNC, {}, "not in the format 'gene-info'"),
        ("gene-info", [GENE_INFO_HEADER, gene_row("x", "A")], {}, "line 2: 'x' is not an Entrez"),
        ("gene-info", [GENE_INFO_HEADER, gene_row(1, "A")], {"species": "worm"}, "holds human"),
        ("hgnc", HGNC, {"species": "worm"}, "holds human data"),
        ("hgnc", ["<!DOCTYPE html><html>"], {}, "web page"),
        ("wormbase-ids", HGNC, {}, "not in the format 'wormbase-ids'"),
        ("wormbase-ids", WORMBASE, {}, "no worm gene table"),
        ("wormbase-ids", WORMBASE, {"species": "human"}, "holds worm data"),
        ("wormbase-ids", ["6239,WBGene00000002,,B2.2,Li", *WORMBASE], {}, "line 1: 'Li' is not"),
    ],
)
def test_refusals(workspace, tmp_path, format, lines, options, cause):
    with pytest.raises(GerographError, match=cause):
        workspace.load(format, write(tmp_path / "file.txt", *lines), **options)


def test_wormbase_names_reach_layers_that_were_loaded_before(workspace, ncbi, tmp_path):
    workspace.load("gene-info", ncbi, species="worm")
    workspace.load("genes", write(tmp_path / "hits.txt", "old-1", "two-2"), species="worm")
    assert graph_rows(workspace, "MEMBER_OF", "start") == [(11,)]

    (layer,) = workspace.load("wormbase-ids", write(tmp_path / "x.WS298.geneIDs.txt", *WORMBASE))
    assert (layer.kept, layer.dropped, layer.release) == (2, {"dead": 1, "unmapped": 1}, "WS298")
    names = ("new-1", "WBGene00000002", "B2.2a", "unc-999", "WBGene00000004")
    assert genes_named(workspace, 6239, *names) == [[11], [12], [12], [], []]
    assert graph_rows(workspace, "MEMBER_OF", "start") == [(11,), (12,)]

    workspace.drop("wormbase-ids")
    assert graph_rows(workspace, "MEMBER_OF", "start") == [(11,)]


@pytest.fixture(scope="module")
def real(shared_data, tmp_path_factory):
    with Workspace(tmp_path_factory.mktemp("real")) as workspace:
        for format, file in [
            ("gene-info", "human/ids/Homo_sapiens.gene_info.gz"),
            ("hgnc", "human/ids/hgnc_complete_set.txt.gz"),
            ("gene-info", "worm/ids/Caenorhabditis_elegans.gene_info.gz"),
            ("wormbase-ids", "worm/ids/c_elegans.PRJNA13758.WS255.geneIDs.txt.gz"),
        ]:
            workspace.load(format, shared_data / file)
        yield workspace


def test_real_counts(real):
    human, hgnc, worm, wormbase = real.layers()
    assert [x.read for x in (human, hgnc, worm, wormbase)] == [108_767, 43_882, 46_729, 50_983]
    assert human.dropped["other species"] == 73
    assert (wormbase.dropped["dead"], wormbase.dropped["suppressed"]) == (2310, 353)


def test_real_names(real):
    sip1, qars, march, *others = genes_named(real, 9606, "SIP1", "QARS", "1-Mar", "6-Sep", "NA")
    assert {8487, 9169, 9839} <= set(sip1)
    assert qars == [2058, 5859]
    assert {55016, 64757} <= set(march)
    assert others == [[23157], []]
    # NCBI gives FANCC's Ensembl id to a second gene too.
    assert genes_named(real, 9606, "ENSG00000158169.13", "MT-ND5", "ND5") == [
        [2176],
        [4540],
        [4540],
    ]
    assert genes_named(real, 6239, "F14B4.2a", "hxk-1", "WBGene00008780") == [[172751]] * 3


@pytest.mark.parametrize("case", [str, str.lower])
def test_no_real_approved_symbol_goes_to_another_gene(real, shared_data, case):
    file = shared_data / "human/ids/hgnc_complete_set.txt.gz"
    table = pd.read_csv(file, sep="\t", usecols=["symbol", "entrez_id"]).dropna()
    found = genes_named(real, 9606, *map(case, table["symbol"]))
    assert all(gene in genes for gene, genes in zip(table["entrez_id"], found, strict=True))
    assert sum(len(genes) > 1 for genes in found) < 100
