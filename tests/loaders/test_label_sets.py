"""GenAge, GenAge models, GenDR and the cancer lists."""

import zipfile

import pandas as pd
import pytest
from projected import members, projected
from small_world import GENE_INFO_HEADER, gene_row, write

from gerograph import GerographError
from gerograph.loaders.contents import Tally
from gerograph.loaders.gene_sets import gene_set
from gerograph.store.change import changing
from gerograph.store.folder import Folder
from gerograph.store.manifest import Origin

MODELS_HEADER = "GenAge ID,symbol,name,organism,entrez gene id,lifespan effect,longevity influence"
GENAGE = [
    "GenAge ID,symbol,name,entrez gene id,why",
    '1,OLD,a,1,"x,y"',
    "2,G2,b,,x",
    "3,G9,c,3.0,x",
]


def by_name(layers, species):
    return {layer.name: layer for layer in layers if layer.species == species}


@pytest.fixture
def models(workspace, tmp_path):
    worms = [gene_row(n, f"w-{n}", taxon=6239) for n in range(1, 12)]
    workspace.load("gene-info", write(tmp_path / "worm", GENE_INFO_HEADER, *worms))
    rows = [
        ("w-1", 1, "Increase", "Anti-Longevity"),
        ("w-2", 2, "Increase", "Pro-Longevity"),  # by overexpression
        ("w-3", 3, "Increase", "Anti-Longevity"),
        ("w-3", "", "Decrease", "Pro-Longevity"),
        ("w-4", 4, "Increase and Decrease", "Unclear"),
        *((f"w-{n}", n, "Decrease", "Unannotated") for n in range(5, 12)),
    ]
    lines = [f"1,{s},x,Caenorhabditis elegans,{e},{effect},{way}" for s, e, effect, way in rows]
    others = ["2,Igf1r,x,Mus musculus,16001,,Anti-Longevity", "3,InR,x,Drosophila melanogaster,,,"]
    return write(tmp_path / "models.csv", MODELS_HEADER, *lines, *others)


def test_genage_joins_on_the_entrez_id_and_then_the_symbol(world, tmp_path):
    with zipfile.ZipFile(archive := tmp_path / "human_genes.zip", "w") as zipped:
        zipped.writestr("genage_human.csv", "\r\n".join(GENAGE))
        zipped.writestr("release.html", "<html></html>")
    world.load("genage", archive)
    assert members(world, "genage") == {1, 2, 3}


def test_the_hagr_tables_are_not_taken_for_each_other(workspace, models, tmp_path):
    human = write(tmp_path / "human.csv", *GENAGE)
    for format, path, options, cause in [
        ("genage", models, {}, "model organisms"),
        ("genage", human, {"species": "worm"}, "human data, not worm"),
        ("genage-models", human, {}, "not in the format"),
        ("gendr", models, {}, "not in the format"),
        ("cancer", human, {}, "not in the format"),
        ("genage-models", models, {"species": "rat"}, "no rat rows"),
    ]:
        with pytest.raises(GerographError, match=cause):
            workspace.load(format, path, **options)


def test_direction_is_judged_after_resolving(workspace, models):
    layers = by_name(workspace.load("genage-models", models), "worm")
    assert members(workspace, "genage-models", "worm") == set(range(1, 12))
    assert members(workspace, "genage-models-anti", "worm") == {1}
    assert members(workspace, "genage-models-pro", "worm") == {2}
    assert layers["genage-models-anti"].dropped["both effects"] == 2
    assert layers["genage-models-anti"].kept == 1


def test_a_minor_species_that_does_not_map_fails_only_when_asked_for(workspace, models, caplog):
    workspace.load("genage-models", models)
    assert members(workspace, "genage-models-anti", "mouse") == {16001}
    assert "only 0 of 1 rows name fly genes" in caplog.text
    with pytest.raises(GerographError, match="only 0 of 1 rows name fly genes"):
        workspace.load("genage-models", models, species="fly")


def test_gendr_leaves_out_its_junk_line_and_padding(workspace, tmp_path):
    lines = [
        "GenDR ID,gene symbol,species,entrez gene id,gene name,,",
        "1,SIR2,Saccharomyces cerevisiae,851520,a,,",
        "ster,a;Drosophila melanogaster,b;Drosophila melanogaster,c;Drosophila melanogaster,d,e,f",
        "2,daf-16,Caenorhabditis elegans,172981,b,,",
    ]
    layers = workspace.load("gendr", write(tmp_path / "dr.csv", *lines))
    assert [layer.dropped for layer in layers] == [{"junk line": 1, "other species": 1}] * 2
    assert members(workspace, "gendr", "yeast") == {851520}


def test_gendrs_signature_goes_up_and_down(workspace, tmp_path):
    lines = ["gene_symbol,entrez_id,overexp,underexp", "A,11,9,1", "B,12,0,10", "C,13,2,2"]
    workspace.load("gendr", write(tmp_path / "signature.csv", *lines))
    assert members(workspace, "gendr-up", "mouse") == {11}
    assert members(workspace, "gendr-down", "mouse") == {12}


def test_cancer_lists_are_restricted_and_credited(world, tmp_path):
    oncokb = ["Hugo Symbol\tEntrez Gene ID\tVogelstein", "G1\t1\tYes", "G2\t-2\tNo"]
    census = ["Gene Symbol,Entrez GeneId,Tier,Role in Cancer", "G3,,1,TSG", "G4,4,2,"]
    layers = world.load("cancer", write(tmp_path / "oncokb.tsv", *oncokb))
    layers += world.load("cancer", write(tmp_path / "cgc.csv", *census), where="Tier=1")
    assert {layer.name: members(world, layer.name) for layer in layers} == {
        "oncokb": {1, 2},
        "oncokb-vogelstein": {1},
        "cgc": {3},
    }
    assert [layer.source[:6] for layer in layers] == ["OncoKB", "OncoKB", "COSMIC"]
    assert all(layer.restricted and layer.licence for layer in layers)


def test_members_keep_their_distinct_sources(workspace):
    rows = pd.DataFrame({"gene": ["1", "1", "1", "2"], "source": ["b", "a", "b", ""]})
    with changing(Folder(workspace.path)) as change:
        change.put(gene_set(9606, rows, Tally(4)), "derived", Origin("sets"))
    found = projected(workspace, "MEMBER_OF", "derived")
    assert [row["sources"] for row in found] == [["a", "b"], None]


def test_the_published_files(workspace, shared_data):
    hagr, human = shared_data / "dr/hagr", shared_data / "human"
    for name in ("human_genes.zip", "genage_human.build19.csv"):
        assert workspace.load("genage", human / "aging" / name)[0].kept == 307
    dr = workspace.load("gendr", hagr / "gendr_manipulations.csv")
    expected = {"yeast": 112, "worm": 62, "fly": 27, "mouse": 7, "fission-yeast": 6}
    assert {layer.species: layer.kept for layer in dr} == expected
    assert sum(x.kept for x in workspace.load("gendr", hagr / "gendr_expression.csv")) == 173
    for name, rows in (("genage_models_build19.csv", 2152), ("genage_models.csv.gz", 2205)):
        assert {layer.read for layer in workspace.load("genage-models", hagr / name)} == {rows}
    daf_2, daf_16 = 175410, 172981
    assert daf_2 in members(workspace, "genage-models-anti", "worm")
    assert daf_16 in members(workspace, "genage-models-pro", "worm")
    assert workspace.load("cancer", human / "cancer/cancerGeneList.tsv")[1].kept == 125
    assert workspace.load("cancer", human / "cancer/cancer_gene_census.csv")[0].kept == 723 - 4
