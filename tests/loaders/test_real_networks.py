"""The publishers' own network and pathway files."""

import pandas as pd
import pytest
from graph_rows import graph_rows

from gerograph import GerographError, Workspace
from gerograph.loaders.string_scores import combined_score, discounts_homology

EXCERPTS, PATHWAYS = "human/ppi/excerpts/", "dr/pathways/"
WORM_STRING = "worm/network/Celegans-STRING-db-mapped-highconfidence.txt.gz"
HUMAN_STRING = EXCERPTS + "9606.protein.links.detailed.v12.0.excerpt.txt.gz"


@pytest.fixture(scope="module")
def genes(shared_data, tmp_path_factory):
    with Workspace(tmp_path_factory.mktemp("real") / "workspace") as workspace:
        for file in ("human/ids/Homo_sapiens", "worm/ids/Caenorhabditis_elegans"):
            workspace.load("gene-info", shared_data / f"{file}.gene_info.gz")
        yield workspace


@pytest.mark.parametrize(
    ("format", "file", "species", "read", "least_kept"),
    [
        ("biogrid", EXCERPTS + "biogrid.excerpt.tab2.txt", "human", 50, 49),
        ("biogrid", EXCERPTS + "biogrid.excerpt.tab3.txt", "human", 50, 17),
        ("mitab", EXCERPTS + "intact.10075675.mitab27.txt", "human", 3, 2),
        ("mitab", "worm/network/INTERACTION-MOL_WB.excerpt.tsv", "worm", 5, 5),
        ("string", WORM_STRING, "worm", 138_508, 68_500),
        ("wormnet", "worm/network/WormNet.v3.benchmark.txt.gz", "worm", 78_736, 78_500),
        ("hprd", "human/ppi/BINARY_PROTEIN_PROTEIN_INTERACTIONS.txt.gz", "human", 39_240, 36_500),
        ("kegg", PATHWAYS + "kegg_gene_pathway_hsa.tsv.gz", "human", 35_707, 35_600),
        ("pathdip", PATHWAYS + "pathdip4_matrix_export.csv.gz", "human", 18_548, 18_500),
    ],
)
def test_counts(genes, shared_data, format, file, species, read, least_kept):
    (layer,) = genes.load(format, shared_data / file)
    assert (layer.species, layer.read) == (species, read)
    assert layer.kept >= least_kept


def test_kgml(genes, shared_data):
    genes.load("kgml", shared_data / PATHWAYS / "kgml_hsa_2018.tar.gz")
    relations = set(graph_rows(genes, "REGULATES", "start", "end", "sign"))
    akt1, foxo3 = 207, 2309
    assert (akt1, foxo3, -1) in relations
    assert (foxo3, akt1, -1) not in relations


def test_strings_proteins_need_a_mapping(genes, shared_data):
    with pytest.raises(GerographError, match="--mapping"):
        genes.load("string", shared_data / HUMAN_STRING)


@pytest.mark.parametrize(("file", "discount"), [(WORM_STRING, True), (HUMAN_STRING, False)])
def test_the_channels_combine_to_strings_own_scores(shared_data, file, discount):
    scores = pd.read_csv(shared_data / file, sep=r"\s+").iloc[:, 2:] / 1000
    scores = scores.rename(columns={"cooccurence": "cooccurrence", "experimental": "experiments"})
    stated = scores.pop("combined_score")
    assert discounts_homology(scores, stated) == discount
    assert (combined_score(scores, discount_homology=discount) - stated).abs().max() < 0.002
