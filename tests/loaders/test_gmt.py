import pytest
from projected import members, projected
from small_world import write

from gerograph import GerographError
from gerograph.loaders.gmt import MOST_LABEL_SETS


def pathways(world, *lines, **options):
    world.load("gmt", write(world.path.parent / "mine.gmt", *lines), **options)
    found = {node["id"]: (node["name"], set()) for node in projected(world, "Pathway", "mine")}
    for edge in projected(world, "IN_PATHWAY", "mine"):
        found[edge["end"]][1].add(int(edge["start"].partition(":")[2]))
    return found


def label_sets(world, *lines, **options):
    layers = world.load("gmt", write(world.path.parent / "mine.gmt", *lines), as_="sets", **options)
    return {layer.name: members(world, layer.name) for layer in layers}


@pytest.mark.parametrize(
    "lines",
    [
        ["A\tna\tG1\tG2\t\t", "", "B\t\tG3\tG4"],
        ["A\tG1\tG2", "B\tG3\tG4"],
        ["A\t2\tG1\tG2", "B\t2\tG3\tG4"],
        ["A\t2\t1\t2", "B\t2\t3\t4"],
        ["My sets", "A,text,G1,G2", "B,text,G3,G4"],
    ],
)
def test_padding_blank_lines_and_descriptions(world, lines):
    assert list(pathways(world, *lines).values()) == [("A", {1, 2}), ("B", {3, 4})]


def test_repeated_names_stay_apart(world):
    lines = ["A\tna\tG1", "A\tna\tG2"]
    assert [genes for _, genes in pathways(world, *lines).values()] == [{1}, {2}]
    assert label_sets(world, *lines) == {"A": {1}, "A-2": {2}}


def test_publishers_ids_and_only(world):
    lines = ["Repair\tR-HSA-7\tG1", "Growth%WikiPathways_20201010%WP4%Homo sapiens\turl\t2"]
    assert pathways(world, *lines, only="r-hsa-7") == {"REACT:R-HSA-7": ("Repair", {1})}
    assert pathways(world, lines[1]) == {"WIKIPATHWAYS:WP4": ("Growth", {2})}
    assert label_sets(world, *lines, only="growth", name="mine") == {"mine": {2}}
    assert label_sets(world, *lines, name="my") == {"my-Repair": {1}, "my-Growth": {2}}
    with pytest.raises(GerographError, match="Did you mean 'Repair'"):
        label_sets(world, *lines, only="Repai")


def test_a_set_that_maps_badly_is_named_and_fails_only_alone(world, caplog):
    lines = ["Good\tna\tG1\tG2\tG3\tG4", "Viral\tna\tgag\tpol\tG5"]
    assert label_sets(world, *lines) == {"Good": {1, 2, 3, 4}, "Viral": {5}}
    assert "Viral: only 1 of 3 rows" in caplog.text
    with pytest.raises(GerographError, match="only 1 of 3 rows"):
        label_sets(world, *lines, only="Viral")


def test_too_many_label_sets_and_other_formats_are_refused(world):
    with pytest.raises(GerographError, match="Choose with --only"):
        label_sets(world, *(f"S{n}\tna\tG1" for n in range(MOST_LABEL_SETS + 1)))
    with pytest.raises(GerographError, match="not in the format 'gmt'"):
        pathways(world, "G1\tG2", "G2\tG3")


def test_the_published_files(workspace, shared_data):
    workspace.load("gene-info", shared_data / "human/ids/Homo_sapiens.gene_info.gz")
    workspace.load("gmt", shared_data / "dr/pathways/ReactomePathways.gmt.gz", name="reactome")
    assert len(projected(workspace, "Pathway", "reactome")) == 2546
    aging = shared_data / "human/aging/msigdb_c2cgp_v2023.1_aging_sets.gmt"
    sets = {layer.name: layer.read for layer in workspace.load("gmt", aging, as_="sets")}
    assert (len(sets), sets["LU_AGING_BRAIN_UP"], sets["LU_AGING_BRAIN_DN"]) == (38, 263, 153)
