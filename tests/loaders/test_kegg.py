import pytest
from graph_rows import graph_rows
from network_files import load, pathways, with_genes
from small_world import write

from gerograph import GerographError


@pytest.fixture
def genes(tmp_path):
    return with_genes(tmp_path)


PAIRS = [("hsa:1", "path:hsa00010"), ("hsa:2", "path:hsa00010"), ("hsa:1", "path:hsa04211")]
LINKS = ["\t".join(pair) for pair in PAIRS]
TITLES = [
    "hsa00010\tSugars - Made up - Homo sapiens (human)",
    "path:hsa04211\tLongevity, made up - Homo sapiens (human)",
]


@pytest.mark.parametrize(
    "lines",
    [
        LINKS,
        ["\t".join(reversed(pair)) for pair in PAIRS],
        ["GeneID\tPathwayID\tSymbol", *(f"{line}\tX".replace("path:", "") for line in LINKS)],
    ],
)
def test_links_take_titles_from_the_list(genes, tmp_path, lines):
    layer = load(genes, "kegg", *lines, mapping=write(tmp_path / "list", *TITLES))
    assert pathways(genes) == {"Sugars - Made up": {1, 2}, "Longevity, made up": {1}}
    assert graph_rows(genes, "Pathway", "id")[0] == ("KEGG.PATHWAY:hsa00010",)
    assert (layer.kept, layer.restricted) == (3, True)


def test_without_titles_the_aging_maps_still_stay_out_of_features(genes, caplog):
    load(genes, "kegg", *LINKS)
    assert "no title (hsa00010)" in caplog.text
    load(genes, "genes", "G1", "G2", name="known")
    (column,) = genes.features("pathways", labels="known").columns
    assert column.endswith("hsa00010")


def test_a_pathway_without_a_title_hides_no_other_layers_title(genes, tmp_path):
    load(genes, "kegg", *LINKS, name="a")
    load(genes, "kegg", *LINKS, name="b", mapping=write(tmp_path / "list", *TITLES))
    assert "Sugars - Made up" in pathways(genes)


def test_worm_links(genes):
    assert load(genes, "kegg", "path:cel04212\tcel:CELE_F1.2").species == "worm"
    assert list(pathways(genes).values()) == [{102}]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (TITLES, "titles but no genes.*--mapping file.txt"),
        (["hsa:1\thsa:2"], "not in the format"),
        (["cel:CELE_F1.2\tpath:cel00010"], "lists no 'cel' pathways"),
        (["xyz:1\tpath:xyz00010"], "--species"),
        ([*LINKS, "hsa:3\toops"], "line 4: 'oops' is not a KEGG pathway id"),
    ],
)
def test_refusals(genes, tmp_path, lines, cause):
    with pytest.raises(GerographError, match=cause):
        load(genes, "kegg", *lines, mapping=write(tmp_path / "list", *TITLES))
