import pytest
from graph_rows import graph_rows
from small_world import GENE_INFO_HEADER, gene_row, write

from gerograph import GerographError

OMA = "OMAid_1,EntrezGene_1,OMAid_2,EntrezGene_2,RelType,OmaGroup"
ALLIANCE = (
    "# Alliance Database Version: 8.1.0",
    "Gene1ID\tGene1Symbol\tGene1SpeciesTaxonID\tGene2ID\tGene2Symbol\tGene2SpeciesTaxonID",
    "HGNC:1\t?\tNCBITaxon:9606\tWB:WBGene00000011\t?\tNCBITaxon:6239",
    "WB:WBGene00000011\t?\tNCBITaxon:6239\tHGNC:1\t?\tNCBITaxon:9606",
    "HGNC:2\t?\tNCBITaxon:9606\tWB:WBGene00000012\t?\tNCBITaxon:6239",
    "HGNC:2\t?\tNCBITaxon:9606\tMGI:21\tB\tNCBITaxon:10090",
)
HOMOLOGENE = (
    *("1\t9606\t1\tH1\t9\tNP_1.1", "1\t9606\t2\tH2\t9\tNP_2.1", "1\t6239\t11\tw11\t9\tNP_3.1"),
    *("1\t10090\t21\tAbc1\t9\tXP_4.1", "1\t9598\t31\tH1\t9\tXP_5.1", "2\t9606\t3\tH3\t9\tNP_6.1"),
    "3\t10090\t22\tAlone\t9\tNP_7.1",
)


@pytest.fixture
def load(workspace, tmp_path):
    """Human genes 1 to 3 and worm genes 11 to 13 have gene tables."""
    rows = [gene_row(n, f"H{n}", xrefs=f"HGNC:HGNC:{n}|Ensembl:ENSG{n:011}") for n in (1, 2, 3)]
    rows += [gene_row(n, f"w{n}", xrefs=f"WormBase:WBGene{n:08}", taxon=6239) for n in (11, 12, 13)]
    for species in ("human", "worm"):
        genes = write(tmp_path / "genes", GENE_INFO_HEADER, *rows)
        workspace.load("gene-info", genes, species=species)
    return lambda lines, **options: workspace.load(
        "orthologs", write(tmp_path / "pairs.txt", *lines), **options
    )[0]


def pairs(workspace):
    return sorted(
        tuple(sorted(ends)) for ends in graph_rows(workspace, "ORTHOLOG_OF", "start", "end")
    )


@pytest.mark.parametrize(
    ("lines", "dropped"),
    [
        (
            [OMA, "HUMAN00001,1,CAEEL00001,11,1:1,5", "HUMAN00002,2.0,CAEEL00002,12,m:n,",
             "HUMAN00003,,CAEEL00003,13,1:n,"],
            {"no gene id": 1},
        ),
        (
            ["Homo sapiens,Caenorhabditis Elegans,Relations,ID", "1,11,01:01,", "2,12,n:m,7",
             "2,12,n:m,8", "HUMAN00003,13,n:1,", "999,13,n:1,"],
            {"no gene id": 1, "repeated": 1, "unmapped": 1},
        ),
        (["WBGene00000011\tENSG00000000001\t1:m\t", "WBGene00000012\tENSG00000000002\t1:1\t5"], {}),
        (["11\t1\t01:01:00\t", "12\t2\t1:many\t"], {}),
        (["worm;human", "w11;H1", "w12;h2"], {}),
        (ALLIANCE, {"repeated": 1, "no gene table": 1}),
        (
            ["#tax_id\tGeneID\trelationship\tOther_tax_id\tOther_GeneID",
             "9606\t1\tOrtholog\t6239\t11", "9606\t2\tOrtholog\t6239\t12",
             "9606\t2\tOrtholog\t9598\t31", "9606\t3\tRelated\t6239\t13"],
            {"other species": 1, "not orthologs": 1},
        ),
        (
            ["Species\tSymbol\tEntrez ID\tModel Organism\tModel Organism Symbol"
             "\tModel Organism Entrez ID",
             "Homo sapiens\tH1\t1\tCaenorhabditis elegans\tw11\t11\t",
             "Homo sapiens\tH2\t2\tCaenorhabditis elegans\tw12\t\t"],
            {},
        ),
    ],
    ids=["oma", "ezoma", "old oma", "by gene tables", "by header", "alliance", "ncbi", "hagr"],
)  # fmt: skip
def test_layouts_of_pairs(workspace, load, lines, dropped):
    layer = load(lines)
    assert (layer.species, layer.kept, layer.dropped) == (None, 2, dropped)
    assert pairs(workspace) == [(1, 11), (2, 12)]
    assert graph_rows(workspace, "ORTHOLOG_OF", "source") == [("pairs",)] * 2


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [(1, 11), (1, 21), (2, 11), (2, 21), (11, 21)]),
        ({"species": "worm"}, [(1, 11), (2, 11), (11, 21)]),
        ({"species": "human", "to": 9598}, [(1, 31), (2, 31)]),
    ],
)
def test_a_group_pairs_genes_of_different_species(workspace, load, options, expected):
    assert load(HOMOLOGENE, **options).read == 7
    assert pairs(workspace) == expected


def test_bare_genes_get_symbols_whichever_layer_came_first(workspace, load, tmp_path):
    workspace.load("genes", write(tmp_path / "hits.txt", "21"), species="mouse")
    assert load(HOMOLOGENE).dropped == {"other species": 1, "no ortholog": 2}
    assert graph_rows(workspace, "Gene", "id", "symbol", "taxon")[6:] == [(21, "Abc1", 10090)]


def test_a_later_gene_table_brings_in_the_rows_that_waited_for_it(workspace, load, tmp_path):
    assert load(ALLIANCE).release == "8.1.0"
    mouse = gene_row(21, "Abc1", xrefs="MGI:MGI:21", taxon=10090)
    workspace.load("gene-info", write(tmp_path / "mouse", GENE_INFO_HEADER, mouse))
    assert pairs(workspace) == [(1, 11), (2, 12), (2, 21)]


@pytest.mark.parametrize(
    ("lines", "options", "taxa"),
    [
        (["1\t41\t1:1\t"], {"to": "fly"}, [(41, 7227)]),
        (["41\t1\t1:1\t"], {"species": "human", "to": "fly"}, [(41, 7227)]),
        (["41,51"], {"species": "fly", "to": "yeast"}, [(41, 7227), (51, 559292)]),
    ],
)
def test_options_name_the_species_that_a_file_leaves_open(workspace, load, lines, options, taxa):
    load(lines, **options)
    assert graph_rows(workspace, "Gene", "id", "taxon")[6:] == taxa


def test_oma_ids_map_by_omas_own_table(workspace, load, tmp_path):
    lines = [f"CAEEL0000{n}\tENSG0000000000{n}\t1:1\t" for n in (1, 2)]
    with pytest.raises(GerographError, match="line 1: one column has only OMA's own ids"):
        load(lines)
    table = ("# OMA ID, Entrez", "CAEEL00001\t11", "CAEEL00002\t12", "CAEEL00002\t13")
    assert load(lines, mapping=write(tmp_path / "ids.txt", *table)).dropped == {"no gene id": 1}
    assert pairs(workspace) == [(1, 11)]


@pytest.mark.parametrize(
    ("lines", "options", "cause"),
    [
        (["1\t41\t1:1\t"], {}, "does not say which species"),
        (["41\t51\t1:1\t"], {"species": "fly"}, "does not say which species"),
        (["1\t2\t1:1\t"], {}, "both columns hold human"),
        (["human,worm", "1,11"], {"to": "fly"}, "holds human and worm genes, so not fly"),
        (["human,worm", "1,11"], {"species": "worm", "to": "worm"}, "different species"),
        (["human,worm", "CAEEL00001,11", "1,12"], {}, "must be of one species"),
        (["human,worm", "11,1", "12,2"], {}, "only 0 of 2 rows|no pair"),
        (["human,mouse", "1,11", "2,12"], {}, "0 of 2 rows name mouse genes"),
        (["H1\tH2", "H2\tH3"], {}, "not in the format 'orthologs'"),
        (["<html><body>Forbidden"], {}, "web page"),
        ([OMA], {}, "no rows"),
        (HOMOLOGENE, {"species": "fly"}, "has no fly genes"),
        (["n/a" + HOMOLOGENE[0][1:], *HOMOLOGENE], {}, "line 1: 'n/a' is not a HomoloGene group"),
        (HOMOLOGENE[:2], {}, "two different species"),
        ([*HOMOLOGENE, "4\t9606"], {}, "line 8: the row has 2 of"),
        (ALLIANCE, {"species": "mouse"}, "needs a gene table, and these lack one: mouse"),
    ],
)
def test_refusals(load, lines, options, cause):
    with pytest.raises(GerographError, match=cause):
        load(lines, **options)


@pytest.mark.parametrize(
    ("file", "read"),
    [
        ("homologene_worm_human.data.gz", 26_704),
        ("homologene68_five_species.tsv.gz", 60_928),
        ("genage_models_orthologs_export_build19.tsv", 1051),
    ],
)
def test_real_files(workspace, shared_data, file, read):
    assert workspace.load("orthologs", shared_data / "dr/orthologs" / file)[0].read == read
    assert (5562, 181727) in pairs(workspace) or (5563, 181727) in pairs(workspace)
    assert (181727, "aak-2", 6239) in graph_rows(workspace, "Gene", "id", "symbol", "taxon")


def test_the_real_old_export_has_no_worm_gene_ids(workspace, shared_data):
    with pytest.raises(GerographError, match="only OMA's own ids, such as 'CAEEL00001'"):
        workspace.load("orthologs", shared_data / "dr/orthologs/oma2016_CAEEL_HUMAN_pairs.tsv")
