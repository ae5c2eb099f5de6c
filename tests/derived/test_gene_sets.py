import shutil

import pandas as pd
import pytest
from graph_rows import projection_of
from small_world import members, write

from gerograph import GerographError, Workspace


@pytest.fixture(scope="module")
def _folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sets")
    workspace = Workspace(folder / "workspace")
    for name, species, genes in [
        ("a", "human", [1, 2, 3]), ("b", "human", [2, 3, 4]), ("c", "human", [3, 9]),
        ("long", "worm", [11, 12, 19]), ("long", "fly", [21]), ("long", "human", [8]),
        ("long", "yeast", [31]),
    ]:  # fmt: skip
        workspace.load("genes", write(folder / f"{name}.txt", *genes), species=species)
    worm = write(folder / "worm.csv", "human,worm", "1,11", "2,11", "3,12", "4,13")
    workspace.load("orthologs", worm)
    fly = write(folder / "fly.csv", "fly,human", "21,3", "21,5")
    workspace.load("orthologs", fly, restricted=True)
    return workspace.path


@pytest.fixture
def loaded(_folder, tmp_path):
    with Workspace(shutil.copytree(_folder, tmp_path / "copy")) as copy:
        yield copy


def layer_of(workspace, name):
    return projection_of(workspace).manifest.find(name)


def sources(workspace, name):
    def number(gene):
        return int(gene.removeprefix("NCBIGene:"))

    rows = projection_of(workspace).table(layer_of(workspace, name), "MEMBER_OF").to_pylist()
    return {number(row["start"]): sorted(map(number, row["sources"] or [])) for row in rows}


@pytest.mark.parametrize(
    ("operation", "genes", "dropped"),
    [
        ("union", {1, 2, 3, 4, 9}, {}),
        ("intersection", {3}, {"not in every set": 4}),
        ("difference", {1}, {"in another set": 2}),
    ],
)
def test_set_operations(loaded, operation, genes, dropped):
    (layer,) = loaded.sets(operation, "a", "b", "c", name="new")
    assert sources(loaded, "new") == {gene: [] for gene in genes}
    assert (layer.kept, layer.dropped, layer.stale) == (len(genes), dropped, False)


def test_a_name_stands_for_every_species_but_the_target(loaded, caplog):
    (layer,) = loaded.sets("orthologs", "long", name="new")
    assert sources(loaded, "new") == {1: [11], 2: [11], 3: [12, 21], 5: [21]}
    assert (layer.species, layer.kept, layer.dropped["no ortholog"]) == ("human", 4, 2)
    assert layer.restricted
    assert "No orthologs join yeast to human" in caplog.text


@pytest.mark.parametrize("option", ["species", "source"])
def test_one_species_or_one_source(loaded, option):
    (layer,) = loaded.sets("orthologs", "long", name="new", **{option: "worm"})
    assert sources(loaded, "new") == {1: [11], 2: [11], 3: [12]}
    assert not layer.restricted


def test_only_the_target_species_is_reached(loaded, tmp_path):
    group = ("1\t6239\t11\tw\t9\tNP_1.1", "1\t9606\t7\tH\t9\tNP_2.1", "1\t10090\t41\tM\t9\tNP_3.1")
    loaded.load("orthologs", write(tmp_path / "groups.txt", *group))
    loaded.sets("orthologs", "long", species="worm", to="mouse", name="new")
    assert sources(loaded, "new") == {41: [11]}


def test_sources_survive_later_steps(loaded):
    loaded.sets("orthologs", "long", species="worm", name="w")
    loaded.sets("orthologs", "long", species="fly", name="f")
    for operation, sets, expected in [
        ("union", ["f", "c"], {3: [21], 5: [21], 9: []}),
        ("intersection", ["w", "f"], {3: [12, 21]}),
        ("difference", ["w", "f"], {1: [11], 2: [11]}),
    ]:
        loaded.sets(operation, *sets, name="new")
        assert sources(loaded, "new") == expected
    loaded.sets("orthologs", "w", to="fly", name="back")
    assert sources(loaded, "back") == {21: [3, 12]}


def test_a_changed_input_makes_a_set_and_its_descendants_stale(loaded, tmp_path):
    def stale():
        return {layer.name for layer in loaded.layers() if layer.stale}

    loaded.sets("orthologs", "long", species="worm", name="child")
    loaded.sets("union", "child", "a", name="grandchild")
    before = layer_of(loaded, "child").origin.fingerprint
    loaded.drop("fly")
    assert not stale()
    loaded.load("orthologs", write(tmp_path / "worm.csv", "human,worm", "6,11"))
    assert stale() == {"child", "grandchild"}
    loaded.sets("orthologs", "long", species="worm", name="child")
    assert stale() == {"grandchild"}
    assert layer_of(loaded, "child").origin.fingerprint != before


def test_a_meaning_is_kept_where_it_holds(loaded, tmp_path):
    models = write(
        tmp_path / "models.csv",
        "symbol,organism,entrez gene id,longevity influence",
        "x,Caenorhabditis elegans,11,Anti-Longevity",
        "y,Caenorhabditis elegans,12,Pro-Longevity",
    )
    loaded.load("genage-models", models, name="m")
    meaning = layer_of(loaded, "m-anti").details["meaning"]
    for operation, sets, expected in [
        ("union", ["m-anti", "m-pro"], None),
        ("intersection", ["long", "m-anti"], meaning),
        ("difference", ["m-anti", "m-pro"], meaning),
        ("difference", ["long", "m-anti"], None),
    ]:
        loaded.sets(operation, *sets, name="new", species="worm")
        assert layer_of(loaded, "new").details.get("meaning") == expected
    loaded.sets("orthologs", "m-anti", name="human-anti")
    assert layer_of(loaded, "human-anti").details["meaning"].startswith(f"{meaning} (going by")


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        (["unite", "a", "b"], {}, "'union', 'intersection'"),
        (["union", "a"], {}, "at least two"),
        (["union", "a", "lung"], {}, "Did you mean 'long'"),
        (["union", "a", "long"], {}, "'long' could be"),
        (["union", "a", "gene-set/worm/long"], {}, "different species"),
        (["union", "a", "b"], {"to": "worm"}, "only for `sets orthologs`"),
        (["union", "a", "b"], {"name": "a"}, "one of the sets that go in"),
        (["difference", "a", "a"], {}, "would be empty"),
        (["orthologs"], {}, "at least one"),
        (["orthologs", "a"], {}, "a human set already"),
        (["orthologs", "a"], {"to": "mouse"}, "No orthologs join human to mouse"),
        (["orthologs", "long"], {"species": "worm", "source": "fly"}, "in fly join worm to human"),
    ],
)
def test_refusals(loaded, arguments, options, cause):
    with pytest.raises(GerographError, match=cause):
        loaded.sets(*arguments, **{"name": "new"} | options)


def test_the_command(loaded, cli):
    options = ("--species", "human", "--to", "worm", "--source", "worm", "--name", "new", "--json")
    (layer,) = cli(loaded, "sets", "orthologs", "a", "b", *options)["layers"]
    assert (layer["species"], layer["kept"]) == ("worm", 3)
    assert members(loaded, "new") == {11, 12, 13}


def test_the_dietary_restriction_papers_positives(workspace, shared_data):
    dr = shared_data / "dr"
    workspace.load("gene-info", shared_data / "human/ids/Homo_sapiens.gene_info.gz")
    workspace.load("genage-models", dr / "hagr/genage_models.csv.gz")
    workspace.load("gendr", dr / "hagr/gendr_manipulations.csv")
    files = sorted(dr.glob("orthologs/ezOMA_*"))
    assert [workspace.load("orthologs", x)[0].read for x in files] == [7176, 22_906, 7416, 3207]
    assert workspace.sets("orthologs", "genage-models", name="aging")[0].kept == 1143
    assert workspace.sets("orthologs", "gendr", name="dr")[0].kept == 152
    workspace.sets("intersection", "aging", "dr", name="positives")

    aging, restricted = (
        set(pd.read_csv(dr / f"paper2022/{name}.csv")[name]) for name in ("AgeingGenes", "CrGenes")
    )
    # NCBI has since withdrawn the symbol CBSL.
    found = workspace.gene_set("positives")["symbol"].replace("LOC102724560", "CBSL")
    assert len(found) == 115
    assert set(found) == aging & restricted

    workspace.load("obo", shared_data / "human/go/go.2019-01-27.obo.gz")
    workspace.load("gaf", shared_data / "human/go/goa_human.2019-01.gaf.gz")
    run = workspace.train("positives", universe="aging", repeats=1)
    details = layer_of(workspace, "run/human/positives").details
    assert (details["genes"], details["positives"], details["positive_groups"]) == (1143, 115, 62)
    # Paralogs on both sides of a split would give over 0.8.
    assert 0.6 < details["metrics"]["auroc"] < 0.78
    assert len(run.top(5)) == 5
