"""From the tables of drug targets and of DrugAge to what `--drugs` shows."""

import pandas as pd
import pytest
from projected import members, projected
from small_world import write

from gerograph import GerographError
from gerograph.features.leak_check import find_leak
from gerograph.store.projection.drug_names import drug_ids

DRUGCENTRAL = [
    "DRUG_NAME\tSTRUCT_ID\tGENE\tSWISSPROT\tMOA\tACTION_TYPE\tORGANISM",
    "sirolimus\t1\tG31|G32\tA_HUMAN|B_HUMAN\t1\tINHIBITOR\tHomo sapiens",
    "aaa\t2\tG31\tA_HUMAN\t\t\tHomo sapiens",
    "aaa\t2\tG33\tC_HUMAN\t\t\tHomo sapiens",
    "metformin\t3\tG31\tA_HUMAN\t1\tACTIVATOR\tHomo sapiens",
    "sodium sulfate\t4\tG35\tE_HUMAN\t1\t\tHomo sapiens",
    "ratty\t5\tG34\tD_RAT\t1\tAGONIST\tRattus norvegicus",
    "microbial\t6\tG34\tD_ECOLI\t1\tINHIBITOR\t",
    "nothing\t7\t\t\t1\t\tHomo sapiens",
]
DRUGAGE = [
    "compound_name,species,avg_lifespan_change_percent,avg_lifespan_significance,pubmed_id",
    *("Rapamycin,Mus musculus,10,S,1", "Rapamycin,Mus musculus,30,S,2"),
    *("Rapamycin,Mus musculus,-2,NS,3", "Metformin hydrochloride,Drosophila melanogaster,-9,S,4"),
    "Sodium tartrate,Mus musculus,50,S,5",
]


def test_drugs_reach_top_and_neighbourhood(world, tmp_path):
    world.train("known", repeats=1)
    with pytest.raises(GerographError, match="load drug-targets"):
        world.top(drugs=True)
    links, labels = world.load("drug-targets", write(tmp_path / "dc.tsv", *DRUGCENTRAL))
    assert (links.read, links.dropped) == (9, {"other species": 2, "no gene": 1})
    assert members(world, labels.name) == {31, 32, 35}
    world.load("drugage", write(tmp_path / "drugage.csv", *DRUGAGE))
    drugs = world.top(count=300, drugs=True).set_index("symbol")["drugs"]
    assert drugs["G31"] == (
        "metformin (activator, dc, lifespan in drugage: fly -9% [1 test, 1 significantly shorter])"
        "; sirolimus (inhibitor, dc, lifespan in drugage: mouse +10% [3 tests, 2 significantly "
        "longer]); aaa (off-target, dc)"
    )
    assert drugs["G34"] == "none in the loaded sources"
    assert drugs["G35"] == "sodium sulfate (dc)"
    around = world.neighbourhood("G31", drugs=True).genes.set_index("symbol")
    assert around["drugs"]["G31"] == drugs["G31"]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Promethazine-HCl", "promethazine", True),
        ("Doxylamine succinate", "doxylamine", True),
        ("N-acetyl cysteine", "acetylcysteine", True),
        ("Dehydroepiandrosterone sulfate", "prasterone", False),
        ("Diethyl maleate", "diethyl succinate", False),
        ("Zinc sulfate", "zinc", False),
    ],
)
def test_a_salt_is_its_drug_but_an_ester_is_not(one, other, same):
    assert (drug_ids(pd.Series([one, other])).nunique() == 1) == same


def test_any_table_with_named_columns(workspace, tmp_path):
    path = write(tmp_path / "own.csv", "what,hits", 'X,"7; 8"', "X,7")
    with pytest.raises(GerographError, match="a header with the columns 'drug name'"):
        workspace.load("drug-targets", path)
    workspace.load("drug-targets", path, column=["what", "hits"])
    assert [row["end"] for row in projected(workspace, "TARGETS", "own")] == [
        *("NCBIGene:7", "NCBIGene:8")
    ]


def test_hgnc_numbers_are_not_taken_for_entrez_ids(workspace, tmp_path):
    with pytest.raises(GerographError, match="'HGNC:7'"):
        workspace.load("drug-targets", write(tmp_path / "own.csv", "drug,HGNC id", "X,7", "Y,8"))


@pytest.mark.parametrize("link", ["TARGETS", "DESCRIBES"])
def test_a_feature_query_cannot_read_targets(link):
    assert find_leak(f"MATCH (g:Gene)<-[:{link}]-(d) RETURN g.id AS gene, d.id AS feature", [])


def test_the_publishers_files(workspace, shared_data):
    folder = shared_data / "signalling/drugs"
    _, genes = workspace.load("drug-targets", folder / "drugcentral_targets_entrez.tsv.gz")
    assert (genes.read, genes.kept) == (2991, 600)
    for name, rows in (("drugage.csv.gz", 3265), ("drugage_build2.csv", 1316)):
        assert workspace.load("drugage", shared_data / "dr/hagr" / name)[0].kept == rows
    targets = folder / "gtopdb_targets_and_families.csv.gz"
    with pytest.raises(GerographError, match="Load it as a gene set"):
        workspace.load("drug-targets", targets)
    assert workspace.load("genes", targets, column="Human Entrez Gene")[0].kept > 3000
