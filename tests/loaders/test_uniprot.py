import pytest
from graph_rows import genes_named, graph_rows
from small_world import GENE_INFO_HEADER, gene_row, write

from gerograph import GerographError

TODAY = (
    "Entry\tEntry Name\tGene Names (primary)\tProtein names\tSequence\tGeneID\tInteracts with",
    "P00001\tONE_HUMAN\tWRONG\tFirst (EC 1.1) (Other)\tMAAA\t1;\tP00002-2; P00001; Q99999",
    "P00002\tTWO_HUMAN\tB\tNa(+) pump\tMCCC\t\tP00001; PRO_0000000001 [P00004]",
    "P00003\tHIST_HUMAN\tC; D\tHistone\tMDDD\t\t",
    "P00004\tFOUR_HUMAN\t\tFourth\tMEEE\t5;\t",
    "P00005\tLOST_HUMAN\tSHARED\tLost\tMFFF\t\t",
    "P00006\tONE_MOUSE\tA\tMouse\tMGGG\t\t",
)
FASTA = (
    ">sp|P00001|ONE_HUMAN First protein OS=Homo sapiens OX=9606 GN=A PE=1 SV=1",
    *("MAAA", "CC", ""),
    ">sp|P00001-2|ONE_HUMAN Isoform 2 of First OS=Homo sapiens OX=9606 GN=A",
    "MA",
    ">tr|A0A000AAA1|A0A000AAA1_HUMAN No gene OS=Homo sapiens OX=9606 PE=4 SV=1",
    "MK",
)
FLAT = (
    "ID   ONE_HUMAN               Reviewed;          12 AA.",
    "AC   P00001; Q00001;",
    "DE   RecName: Full=First {ECO:0000305};",
    "DE   AltName: Full=Other;",
    "GN   Name=A {ECO:0000312|HGNC:HGNC:1}; Synonyms=B;",
    "OX   NCBI_TaxID=9606;",
    "CC   -!- INTERACTION:",
    "CC       P00001; P00002-3: B; NbExp=3; IntAct=EBI-1, EBI-2;",
    "CC       PRO_0000000009; PRO_0000000001 [P00003]: C; NbExp=3; IntAct=EBI-1, EBI-3;",
    "CC       P00001; P99999: D; Xeno; NbExp=2; IntAct=EBI-1, EBI-4;",
    "SQ   SEQUENCE   12 AA;  1 MW;  0 CRC64;",
    "     MAAAAAAAAA CC",
    "//",
)


@pytest.fixture
def load(workspace, tmp_path):
    rows = (gene_row(n, symbol, "SHARED") for n, symbol in enumerate("ABCDE", 1))
    workspace.load("gene-info", write(tmp_path / "genes", GENE_INFO_HEADER, *rows))
    return lambda lines, **options: workspace.load(
        "uniprot", write(tmp_path / "proteins.txt", *lines), **options
    )


def encoded(workspace):
    return [
        (gene, protein[-1]) for gene, protein in graph_rows(workspace, "ENCODES", "start", "end")
    ]


def test_a_table_gives_proteins_names_and_a_network(workspace, load):
    proteins, network = load(TODAY)
    assert (proteins.read, proteins.dropped) == (6, {"other species": 1})
    assert graph_rows(workspace, "Protein", "id", "entry_name", "name", "sequence")[:2] == [
        ("UniProtKB:P00001", "ONE_HUMAN", "First", "MAAA"),
        ("UniProtKB:P00002", "TWO_HUMAN", "Na(+) pump", "MCCC"),
    ]
    assert encoded(workspace) == [(1, "1"), (2, "2"), (3, "3"), (4, "3"), (5, "4")]
    assert genes_named(workspace, 9606, "two_human", "P00003", "P00005") == [[2], [3, 4], []]
    assert (network.name, network.read) == ("uniprot-interactions", 5)
    assert network.dropped == {"unmapped": 1, "self-loop": 1, "repeated": 1}
    assert graph_rows(workspace, "INTERACTS_WITH", "start", "end", "kind") == [
        (1, 2, "physical"),
        (2, 5, "physical"),
    ]


def test_the_legacy_table_goes_by_the_first_name(workspace, load):
    header = "Entry\tEntry name\tStatus\tGene names\tInteracts with"
    rows = ["P00001\t\treviewed\tA B; C E\tItself", "P00002\t\t\tB\t", "P00004\t\t\tD\tP00002"]
    _, network = load([header, *rows])
    assert encoded(workspace) == [(1, "1"), (2, "2"), (3, "1"), (4, "4")]
    assert network.kept == 1


def test_an_accession_keeps_the_gene_that_hgnc_gives_it(workspace, load, tmp_path):
    load(["Entry\tGeneID", "P00001\t1;2;"])
    assert genes_named(workspace, 9606, "P00001") == [[1, 2]]
    hgnc = write(
        tmp_path / "h.tsv", "hgnc_id\tsymbol\tentrez_id\tuniprot_ids", "HGNC:1\tB\t2\tP00001"
    )
    workspace.load("hgnc", hgnc)
    assert encoded(workspace) == [(2, "1")]


def test_fasta(workspace, load):
    (layer,) = load(FASTA)
    assert (layer.kept, layer.dropped) == (2, {"isoform": 1})
    assert graph_rows(workspace, "Protein", "id", "name", "sequence", "taxon") == [
        ("UniProtKB:A0A000AAA1", "No gene", "MK", 9606),
        ("UniProtKB:P00001", "First protein", "MAAACC", 9606),
    ]
    assert encoded(workspace) == [(1, "1")]


def test_the_flat_file(workspace, load):
    _, network = load(FLAT)
    assert graph_rows(workspace, "Protein", "name", "sequence") == [("First", "MAAAAAAAAACC")]
    assert genes_named(workspace, 9606, "Q00001") == [[1]]
    assert graph_rows(workspace, "INTERACTS_WITH", "start", "end") == [(1, 2), (1, 3)]
    assert network.dropped == {"other species": 1}


def test_a_species_without_a_gene_table_gets_bare_genes(workspace, load):
    (layer,) = load(["Entry\tEntry Name\tGeneID", "P00001\tX_PANTR\t700;"], species=9598)
    assert layer.species == "9598"
    assert encoded(workspace) == [(700, "1")]


@pytest.mark.parametrize(
    ("lines", "options", "cause"),
    [
        ([GENE_INFO_HEADER, gene_row(1, "A")], {}, "not in the format 'uniprot'"),
        ([">NP_000537.3 p53", "MEEP"], {}, "line 1: .* is not a UniProt header"),
        (FASTA[:-1], {}, "line 7: the entry has no sequence"),
        ([*FASTA, "<p>Error</p>"], {}, "not a protein sequence"),
        (FLAT[:-1], {}, "line 1: the entry is not whole"),
        (FASTA, {"species": "worm"}, "holds human data"),
        (["Entry\tEntry Name", "P00001\tX_PANTR"], {}, "'PANTR' is not known"),
        (["Entry\tEntry Name", "TP53\tX_HUMAN"], {}, "line 2: 'TP53' is not a UniProt accession"),
        (["Entry\tEntry Name", "P00001\tX_HUMAN"], {}, "0 of 1 proteins could be tied"),
    ],
)
def test_refusals(load, lines, options, cause):
    with pytest.raises(GerographError, match=cause):
        load(lines, **options)


@pytest.mark.parametrize(
    ("file", "counts"),
    [
        ("uniprot_sprot_human.2025-10.fasta.gz", [20_420]),
        ("uniprot_human_reviewed.legacy.tab.gz", [20_431]),
        ("uniprot_sprot_human.excerpt.dat.gz", [14, 960]),
    ],
)
def test_real_files(workspace, shared_data, file, counts):
    workspace.load("gene-info", shared_data / "human/ids/Homo_sapiens.gene_info.gz")
    layers = workspace.load("uniprot", shared_data / "human/ids" / file)
    assert [layer.read for layer in layers] == counts
    assert layers[0].kept == counts[0]
    assert len(graph_rows(workspace, "ENCODES", "end")) > 0.97 * counts[0]
    assert genes_named(workspace, 9606, "P55212", "CASP6_HUMAN") == [[839], [839]]
